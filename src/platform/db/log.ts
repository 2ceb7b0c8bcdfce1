import { logSafe } from '../../text/terminal.js';

export function log(message: string): void {
  process.stderr.write(logSafe(`${new Date().toISOString()} ${message}\n`));
}
