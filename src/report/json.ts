import { escapeLogCommands } from '../text/terminal.js';

/** JSON that is also safe to print in a CI log, where `##[` starts a command. */
export function renderJson(value: object): string {
  return `${escapeLogCommands(JSON.stringify(value, null, 2))}\n`;
}
