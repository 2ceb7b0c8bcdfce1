// The CLI's source, run in the test's own process, which saves starting Node and loading the bundle.
// Signals, terminals, `.env` and `--quiet` belong to a process: test those with `runCli`,
// and also the HTML report and workers that start ahead of need, which are left out here.
import { join } from 'node:path';
import { afterAll, jest } from '@jest/globals';
import * as prestarted from '../../src/agent/prestarted.js';
import * as lifecycle from '../../src/process/lifecycle.js';
import { letJsonWriteBigInts } from '../../src/schema/json/integers.js';
import { projectRoot } from './folders.js';
import { casesByName, cleanEnv } from './processes.js';

let runMain;
jest.unstable_mockModule('../../src/process/lifecycle.js', () => ({
  ...lifecycle,
  distFolder: () => join(projectRoot, 'dist'),
  runProgram(main, reportFailure) {
    letJsonWriteBigInts();
    runMain = () => main().catch(reportFailure);
  },
}));

jest.unstable_mockModule('../../src/agent/prestarted.js', () => ({
  ...prestarted,
  withPrestarted: (_, work) => work(),
}));
// Jest is not set up for the page's TSX.
jest.unstable_mockModule('../../src/report/html/render.js', () => ({
  renderHtml: () => 'Only the bundle writes the HTML report.',
}));

// Jest gives each file a copy of `process`, which never exits.
const exitHooks = [];
afterAll(() => exitHooks.forEach((hook) => hook()));

let isBusy = false;

/** Runs `work` while `process` has these properties. */
async function withProcess(properties, work) {
  if (isBusy) throw new Error('Calls in one process cannot overlap. Use runCli.');
  isBusy = true;
  const [before, folder] = [Object.getOwnPropertyDescriptors(process), process.cwd()];
  for (const [name, value] of Object.entries(properties))
    Object.defineProperty(process, name, { value, configurable: true, writable: true });
  try {
    return await work();
  } finally {
    for (const name of Object.keys(properties))
      if (before[name]) Object.defineProperty(process, name, before[name]);
      else delete process[name];
    process.chdir(folder);
    isBusy = false;
  }
}

// Without a HOME, it leaves this process's compile cache alone.
await withProcess({ env: {} }, () => import('../../src/cli/main.js'));

/** Like `runCli`, but one call at a time. */
export async function callCli(cwd, args, env = {}) {
  const output = { stdout: '', stderr: '' };
  const stream = (name) => ({ write: (text) => void (output[name] += text) });
  const properties = {
    argv: [process.execPath, 'dystopic', ...args],
    // `homedir()` does not see this HOME, and would lead to the developer's own settings.
    env: { ...cleanEnv, XDG_CONFIG_HOME: join(cleanEnv.HOME, '.config'), ...env },
    stdout: stream('stdout'),
    stderr: stream('stderr'),
    once: (event, hook) => event === 'exit' && exitHooks.push(hook),
  };
  const code = await withProcess(properties, () => {
    process.chdir(cwd);
    return runMain();
  });
  return { code, ...output };
}

/** Like `reviewWithCli`. */
export async function callReview(repo, args = [], env = {}) {
  const result = await callCli(repo.path, ['ci', 'review', '--json', ...args], env);
  const review = result.stdout ? JSON.parse(result.stdout) : undefined;
  return { ...result, review, cases: casesByName(review) };
}
