import { existsSync } from 'node:fs';
import { delimiter, resolve, sep } from 'node:path';

/** The name of the PATH variable in `env`. Windows spells it `Path`. */
export function pathVariable(env: NodeJS.ProcessEnv): string {
  return Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
}

/**
 * Finds a program on PATH. The Actions toolkit's `which` is not used, because it reports unreadable
 * folders on stdout, which corrupts `--json` output.
 */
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
