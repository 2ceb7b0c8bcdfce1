import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from './processes.js';
import { Repo } from './repo.js';

export const readIn = (repo, file) => readFileSync(join(repo.path, file), 'utf8');

export function edit(repo, file, from, to) {
  const text = readIn(repo, file);
  if (text.replace(from, to) === text) throw new Error(`${file} does not hold ${from}`);
  repo.write({ [file]: text.replace(from, to) });
}

/** A repository with the starter agent committed. */
export async function scaffolded() {
  const repo = new Repo();
  await runCli(repo.path, ['odyssey', 'scaffold']);
  repo.commit();
  return repo;
}

export function breakAgent(repo, file = 'agent.mjs') {
  edit(repo, file, 'REFUND_WINDOW_DAYS = 30', 'REFUND_WINDOW_DAYS = 90');
}
