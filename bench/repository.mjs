// A throwaway repository, reviewed with the CLI.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const cli = fileURLToPath(new URL('../dist/cli/index.js', import.meta.url));
export const cwd = mkdtempSync(join(tmpdir(), 'dystopic-bench-'));
process.on('exit', () => rmSync(cwd, { recursive: true, force: true }));

function run(command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, {
    cwd,
    maxBuffer: Infinity,
    encoding: 'utf8',
  });
  // A review that blocks exits 1, and still prints its JSON.
  if (status !== 0 && !stdout) throw new Error(stderr);
  return stdout;
}

run('git', 'init');

export function commit(files) {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  run('git', 'add', '.');
  run(
    'git',
    '-c',
    'user.name=bench',
    '-c',
    'user.email=bench@localhost',
    'commit',
    '--no-gpg-sign',
    '-m',
    'Benchmark',
  );
  return run('git', 'rev-parse', 'HEAD').trim();
}

export function review(...flags) {
  return JSON.parse(run(process.execPath, cli, 'ci', 'review', '--fresh', '--json', ...flags));
}
