import { printLines } from '../print.js';

/** Prints what a command did to the user's files, then a numbered list of next steps. */
export function printSteps(done: string[], next: string[]): void {
  const steps = next.map((step, index) => `  ${index + 1}. ${step}`);
  printLines(...done, '', 'Next:', ...steps);
}
