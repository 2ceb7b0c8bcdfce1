import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { newFolder, projectRoot } from './folders.js';

/** Nothing else of this machine's reaches a test: no git config, key or CI variable. */
export const cleanEnv = {
  PATH: process.env.PATH,
  HOME: newFolder(),
  GIT_CONFIG_NOSYSTEM: '1',
  // Compiling the bundles is a tenth of a short run's time.
  NODE_COMPILE_CACHE: join(projectRoot, 'build', 'compiled'),
  // Windows starts nothing without it.
  SYSTEMROOT: process.env.SYSTEMROOT,
};

export function onPath(...programs) {
  return programs
    .flatMap((program) => process.env.PATH.split(delimiter).map((folder) => join(folder, program)))
    .find(existsSync);
}

export function start(command, args, { cwd, env = {} }) {
  const child = spawn(command, args, {
    cwd,
    env: { ...cleanEnv, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (chunk) => (output[name] += chunk));
  }
  return { child, finished: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

let actionNode = process.execPath;

/** Runs this file's Actions on the Node of GitHub's runner, if `ACTION_NODE` names it, as in `.ci/run`. */
export function useRunnersNode() {
  actionNode = process.env.ACTION_NODE ?? actionNode;
}

export function startBundle(name, args, options) {
  const node = name === 'action' ? actionNode : process.execPath;
  return start(node, [join(projectRoot, 'dist', name, 'index.js'), ...args], options);
}

export function runCli(cwd, args, env = {}) {
  return startBundle('cli', args, { cwd, env }).finished;
}

/** Runs `ci review --json`, and gives the review with its cases by name. */
export async function reviewWithCli(repo, args = [], env = {}) {
  const result = await runCli(repo.path, ['ci', 'review', '--json', ...args], env);
  const review = result.stdout ? JSON.parse(result.stdout) : undefined;
  return { ...result, review, cases: casesByName(review) };
}

/** Why a review blocked, or else its error, so that a failed comparison shows the cause. */
export const reasonsOf = ({ review, stderr, errors }) =>
  review?.blocking_reasons ?? stderr ?? errors;

export function casesByName(review) {
  return Object.fromEntries((review?.cases ?? []).map((each) => [each.case_id, each]));
}

export async function until(condition, seconds = 20) {
  const deadline = Date.now() + seconds * 1000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Still false after ${seconds} s: ${condition}`);
    await sleep(50);
  }
}
