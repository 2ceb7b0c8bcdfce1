// Throwaway repositories, as jobs for the CLI and for the Action.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createJiti } from 'jiti';
import { stringify } from 'yaml';

import * as airline from '../tau-airline/suite.mjs';
import { cases } from './work.mjs';

const jiti = createJiti(import.meta.url);
const { FakeGitHub, TOKEN } = await jiti.import('../../__tests__/support/github/api.ts');
const { FakeStorage } = await jiti.import('../../__tests__/support/github/storage.ts');

const bundle = (name) => fileURLToPath(new URL(`../../dist/${name}/index.js`, import.meta.url));

const root = mkdtempSync(join(tmpdir(), 'dystopic-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));
const newFolder = () => mkdtempSync(join(root, 'f-'));

export const github = await new FakeGitHub().start();
export const storage = await new FakeStorage().start();

export function git(cwd, args, input) {
  const identity = [
    '-c',
    'user.name=bench',
    '-c',
    'user.email=bench@localhost',
    '-c',
    'commit.gpgSign=false',
    '-c',
    'gc.auto=0',
  ];
  return execFileSync('git', [...identity, ...args], {
    cwd,
    input,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
}

export function commit(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === 'object' && !Buffer.isBuffer(content) ? stringify(content) : content,
    );
  }
  git(folder, ['add', '--all']);
  git(folder, ['commit', '--quiet', '--message', 'Change']);
}

export function scenarios(amount) {
  return cases(amount).map(({ name, said, wanted, banned }) => ({
    name,
    user_instruction: said,
    must_say: wanted,
    must_not_say: banned,
  }));
}

export function project(file, agent, amount, config = {}) {
  return {
    [file]: agent,
    'scenarios.yaml': scenarios(amount),
    'dystopic.yaml': {
      agent: { entrypoint_file: file },
      scenarios: 'scenarios.yaml',
      gate: { block_on_regression: true },
      ...config,
    },
  };
}

/** The 50 tasks, repeated to make up `amount`. */
export function airlineFiles(amount, config) {
  const runs = airline.readRuns();
  const tasks = airline.scenarioPerTask(runs);
  const repeated = Array.from({ length: amount }, (_, index) => ({
    ...tasks[index % tasks.length],
    name: `task-${index}`,
  }));
  return airline.repositoryFiles(runs, repeated, config);
}

/** A repository with `base` on main, and `head` on the branch that is checked out. */
export function pullRequest(base, head = { 'notes.txt': 'A harmless change.' }) {
  const folder = newFolder();
  git(folder, ['init', '--initial-branch', 'main']);
  commit(folder, base);
  git(folder, ['checkout', '-b', 'feature']);
  commit(folder, head);
  return folder;
}

/** `expected` is a pattern for the last line of the report, such as `pass — 20 trials`. */
function says(expected) {
  return (code, output) =>
    code === Number(expected.includes('blocked')) &&
    new RegExp(expected).test(output.replaceAll(',', ''));
}

/** With nothing stored, unless base is to be `stored`. */
export function cli(cwd, expected, { args = [], stored = false } = {}) {
  const review = [bundle('cli'), 'ci', 'review'];
  return {
    command: process.execPath,
    args: [...review, ...args],
    cwd,
    async before(launch) {
      rmSync(join(cwd, '.git/dystopic'), { recursive: true, force: true });
      if (stored)
        await launch({
          command: process.execPath,
          args: [...review, '--head-only', '--head', 'main'],
          cwd,
          check: (code) => code === 0,
        });
    },
    check: says(expected),
  };
}

/** As on a new runner: a checkout one commit deep, and an empty cache, unless a push to main has `stored` base. */
export function action(origin, expected, { inputs = {}, stored = false, fork = false } = {}) {
  const [workspace, temp] = [newFolder(), newFolder()];
  const [base, head] = ['main', 'feature'].map((ref) => ({
    ref,
    sha: git(origin, ['rev-parse', ref]),
  }));
  const event = {
    repository: { id: 1 },
    pull_request: { number: 1, base, head: { ...head, repo: { id: fork ? 2 : 1 } } },
  };
  writeFileSync(join(temp, 'event'), JSON.stringify(event));
  const envFor = (name, ref, { sha }) => ({
    ...Object.fromEntries(
      Object.entries({ 'github-token': TOKEN, ...inputs }).map(([key, value]) => [
        `INPUT_${key.toUpperCase()}`,
        value,
      ]),
    ),
    ...storage.envFor(ref),
    GITHUB_API_URL: github.url,
    GITHUB_REPOSITORY: 'o/r',
    GITHUB_EVENT_NAME: name,
    GITHUB_EVENT_PATH: join(temp, 'event'),
    GITHUB_REF: ref,
    GITHUB_SHA: sha,
    GITHUB_WORKSPACE: workspace,
    GITHUB_OUTPUT: join(temp, 'output'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    RUNNER_TEMP: temp,
  });
  const checkOut = ({ ref }) => {
    rmSync(workspace, { recursive: true });
    git(root, ['clone', '--depth=1', '--branch', ref, `file://${origin}`, workspace]);
    for (const file of ['output', 'summary']) writeFileSync(join(temp, file), '');
  };
  const job = { command: process.execPath, args: [bundle('action')], cwd: workspace };
  return {
    ...job,
    env: envFor('pull_request', 'refs/pull/1/merge', head),
    async before(launch) {
      storage.entries.length = 0;
      if (stored) {
        checkOut(base);
        await launch({
          ...job,
          env: envFor('push', 'refs/heads/main', base),
          check: (code) => code === 0,
        });
      }
      checkOut(head);
    },
    check: (code, output) => says(expected)(code, output) && !output.includes('Could not'),
  };
}

export function both(repository, expected, options) {
  return { cli: cli(repository, expected, options), action: action(repository, expected, options) };
}
