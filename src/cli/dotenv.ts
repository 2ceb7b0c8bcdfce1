import { readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';

/** What was read from `.env`. */
export const dotenv: Record<string, string> = {};

/** Reads `.env` in the current folder. Our own settings apply at once; the shell's win. */
export function loadDotenv(): void {
  // Some people give that name to a virtual environment.
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return;
  Object.assign(dotenv, parseEnv(new TextDecoder().decode(readFileSync('.env'))));
  for (const [name, value] of Object.entries(dotenv))
    if (name.startsWith('DYSTOPIC_')) process.env[name] ||= value;
}
