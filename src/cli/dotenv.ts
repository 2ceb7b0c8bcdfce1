import { readFileSync, statSync } from 'node:fs';

/** What was read from `.env`. */
export const dotenv: Record<string, string> = {};

/** Reads `.env` in the current folder. Our own settings apply at once; the shell's win. */
export async function loadDotenv(): Promise<void> {
  // Some people give that name to a virtual environment.
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return;
  const { parse } = await import('dotenv');
  Object.assign(dotenv, parse(new TextDecoder().decode(readFileSync('.env'))));
  for (const [name, value] of Object.entries(dotenv))
    if (name.startsWith('DYSTOPIC_')) process.env[name] ||= value;
}
