import { existsSync } from 'node:fs';
import { delimiter, resolve, sep } from 'node:path';

/** Windows spells it `Path`. */
export function pathVariable(env: NodeJS.ProcessEnv): string {
  return Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
}

/** The toolkit's `which` complains on stdout of a folder that it may not read, and so spoils `--json`. */
export function findProgram(name: string): string | undefined {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => resolve(folder, file))
    .find(existsSync);
}

/** Whether `path` is `folder`, or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  return (resolve(path) + sep).startsWith(resolve(folder) + sep);
}
