import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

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
