import { renderJson } from '../report/json.js';

/** With JSON, stdout holds nothing else. */
export function print(report: string, json?: object): void {
  (json ? process.stderr : process.stdout).write(report);
  if (json) process.stdout.write(renderJson(json));
}
