import { readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';

/** What was read from `.env`. */
export const dotenv: Record<string, string> = {};

/**
 * Reads `.env` in the current folder. Only `DYSTOPIC_*` variables are copied to `process.env`, and
 * only if the shell has not set them.
 */
export function loadDotenv(): void {
  // `.env` may be a folder, such as a Python virtual environment.
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return;
  Object.assign(dotenv, parseEnv(new TextDecoder().decode(readFileSync('.env'))));
  for (const [name, value] of Object.entries(dotenv))
    if (name.startsWith('DYSTOPIC_')) process.env[name] ||= value;
}
