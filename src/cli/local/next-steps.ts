import { printLines } from '../print.js';

/** What a command did to the user's files, and what they do next. */
export function printSteps(done: string[], next: string[]): void {
  const steps = next.map((step, index) => `  ${index + 1}. ${step}`);
  printLines(...done, '', 'Next:', ...steps);
}
