// A whole review with no process and no git: the real loader, planner, trials, tools, scorers and
// model client. Tests of handlers, custom scorers, the proxy, the launcher or stored results need
// `reviewWithCli`.
import { join } from 'node:path';
import { resolveRequest } from '../../../src/harness/resolve.js';
import { grade } from '../../../src/host/scorers/grade.js';
import { Session } from '../../../src/host/session.js';
import { Supervisor } from '../../../src/host/supervisor.js';
import { responseOf } from '../../../src/host/tools/answer.js';
import { Toolbox } from '../../../src/host/tools/toolbox.js';
import { HarnessError } from '../../../src/host/client.js';
import { planReview } from '../../../src/review/plan/plan.js';
import { Capacity } from '../../../src/review/run/capacity.js';
import { drive } from '../../../src/review/run/drive.js';
import { ACCEPTED_BY_FLAG } from '../../../src/schema/review.js';
import { TrialRunner } from '../../../src/trial/runner.js';
import { CALLER, calling } from '../calls.js';
import { project } from '../fixtures.js';
import { newFolder } from '../folders.js';
import { versionOf } from './in-memory.js';
import { casesByName } from '../processes.js';

const [BASE, HEAD] = ['b', 'c'].map((digit) => digit.repeat(40));
const NOTHING_STORED = { recall: () => ({}), equalSides: false };
const asSent = (value) => value && JSON.parse(JSON.stringify(value));

/** Stands for the host's process. Each trial's session is added to `sessions`. */
async function startHost({ tools, world, ledger, constraints, runTimeoutS }, sessions) {
  const setup = { tools, world, ledger, constraints, timeLimitS: runTimeoutS };
  const supervisor = new Supervisor(join(newFolder(), 'activity'), setup);
  const toolbox = await Toolbox.load(setup, supervisor);
  const callbacks = new Map();
  const outageOf = async ({ token }) => {
    const session = sessions.get(token);
    await session.settled;
    return session.outage && { outage: session.outage };
  };
  const api = {
    open(trial) {
      sessions.set(trial.token, new Session(trial, world, toolbox, callbacks.get(trial.token)));
    },
    nextTurn: ({ token }) => void sessions.get(token).turn++,
    grade: async ({ token, turns, agentError }) =>
      (await outageOf({ token })) ??
      grade({ setup, supervisor, toolbox }, sessions.get(token), turns, agentError),
    discard: outageOf,
  };
  const call = (method, params) =>
    Promise.try(api[method], params).then(asSent, ({ message }) => {
      throw new HarnessError(message);
    });
  return { callbacks, call };
}

/** Stands for the launcher. The agent gets `callTool` and nothing else. */
async function startAgent(code, sessions) {
  const { run } = await import(`data:text/javascript;base64,${Buffer.from(code).toBase64()}`);
  const startSession = async ({ runToken }) => {
    const callTool = async (name, args = {}) =>
      asSent(responseOf(await sessions.get(runToken).call(name, asSent(args))));
    const ask = (task) =>
      run(task, { callTool }).then(
        (reply) => ({ kind: 'reply', reply }),
        (error) => ({ kind: 'failed', message: `threw ${error}` }),
      );
    return { ask, end: () => '' };
  };
  return { startSession };
}

/** The real runner, but for its three members that deal with processes. */
function openRunner(request, commits, env, halted) {
  const sessions = new Map();
  const machine = { env, scratch: { root: newFolder() } };
  return Object.assign(new TrialRunner(request, machine, halted), {
    ports: { guard: (_, { start }) => start() },
    setUp: async (_, { commit }) => ({
      start: () => startAgent(commits[commit]['agent.mjs'], sessions),
    }),
    hostOf: ({ harness }) => startHost(harness, sessions),
  });
}

/** Reviews a pull request that makes `changes` to `files`. With no changes, head runs alone. */
export async function reviewInProcess(files, changes, options = {}) {
  const { env = {}, accept, repeats, timeoutMinutes, concurrency = 32 } = options;
  const commits = { [BASE]: files, [HEAD]: { ...files, ...changes } };
  const versions = {};
  const request = await resolveRequest({
    read: (commit) => (versions[commit] ??= versionOf(commits[commit], commit)),
    commits: { head: HEAD, comparison: changes && { trusted: BASE, mergeBase: BASE } },
    acceptance: () => (accept ? ACCEPTED_BY_FLAG : undefined),
    suite: 'default',
    repeats,
    origin: { repo: null, pr_number: null, branch: null },
  });
  // The client imports this at its first call, which would be within the time budget.
  if (env.OPENAI_BASE_URL) await import('../../../src/model/sdk.js');
  const finished = await drive(
    planReview(request, 'id', NOTHING_STORED),
    {
      timeoutMinutes,
      capacity: new Capacity(concurrency),
      openRunner: (halted) => openRunner(request, commits, env, halted),
    },
    new AbortController().signal,
  );
  const review = asSent(finished.review);
  return { review, cases: casesByName(review) };
}

export function headInProcess(files, options) {
  return reviewInProcess(files, undefined, options);
}

/** As `traceOfCalls`. */
export async function traceInProcess(harness, calls, { scenario, env, files } = {}) {
  const scenarios = [calling('calls', calls, scenario)];
  const { review } = await headInProcess(
    project({ ...harness, scenarios }, { 'agent.mjs': CALLER, ...files }),
    { env },
  );
  const trace = review.cases[0].traces.head[0];
  if (!trace) throw new Error(review.error);
  return { ...trace, responses: trace.tool_calls.map(({ response }) => response), review };
}
