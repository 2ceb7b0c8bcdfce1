// Reviews in this process. The repository, the loaders, the store and the planner are real, but a
// function stands in for each side's agent, and no handler or custom scorer runs.
import { join } from 'node:path';
import { mergeBase } from '../../src/git/history.js';
import { Repository } from '../../src/git/repository.js';
import { resolveRequest } from '../../src/harness/resolve.js';
import { versionReader } from '../../src/harness/trust/versions.js';
import { scoreText } from '../../src/host/scorers/text.js';
import { planReview } from '../../src/review/plan/plan.js';
import { Capacity } from '../../src/review/run/capacity.js';
import { drive } from '../../src/review/run/drive.js';
import { sideIdentifier } from '../../src/review/run/run.js';
import { StoredResults } from '../../src/review/run/stored-results.js';
import { checkId, checksOf, scorerName } from '../../src/schema/harness.js';
import { memo } from '../../src/schema/memo.js';
import { describeFailure } from '../../src/schema/preflight.js';
import { noModelTokens } from '../../src/schema/review.js';
import { isPass } from '../../src/schema/trace.js';
import { ResultStore } from '../../src/store/result-store.js';
import { newFolder, projectRoot } from './folders.js';
import { graded } from './planning.js';
import { casesByName, cleanEnv } from './processes.js';

/** A stand-in gets the instruction, and those that its process has had before. */
export const echoes = (said) => `echo ${said}`;

export const failsTwo = (said) => (said === 'two' ? 'no idea' : echoes(said));

/** Loads the branch `head` against main. `accept` is who has accepted its changes to the harness. */
export async function requestOf(repo, options = {}) {
  const { head = 'feature', headOnly = false, accept, suite = 'default', scenarios } = options;
  const { repository, path } = await Repository.around(join(repo.path, 'dystopic.yaml'), {
    inherited: cleanEnv,
  });
  const [commit, trusted] = [repo.sha(head), repo.sha('main')];
  const comparison = headOnly
    ? undefined
    : { trusted, mergeBase: await mergeBase(repository, trusted, commit), queued: false };
  return resolveRequest({
    repository,
    read: versionReader(repository, path),
    commits: { head: commit, comparison },
    acceptance: () => accept,
    suite,
    scenarios,
    origin: { repo: null, pr_number: null, branch: null },
  });
}

/** What a user is told if the review cannot start. */
export function refusalOf(repo, options = {}) {
  return requestOf(repo, options).then(() => 'It was not refused.', describeFailure);
}

/** `base` and `head` are the stand-ins. Reviews with the same `store` folder share their results. */
export async function reviewRequest(request, options = {}) {
  const { base = echoes, head = echoes, store = newFolder(), env = {}, fresh = false } = options;
  const identify = sideIdentifier({ dist: join(projectRoot, 'dist'), env });
  const stored = new StoredResults(request, new ResultStore(store), identify, fresh);
  const finished = await drive(
    planReview(request, 'id', stored, options.maxTrials),
    { capacity: new Capacity(32), openRunner: () => runnerOf(request, { base, head }) },
    new AbortController().signal,
  );
  stored.remember(finished);
  return { review: finished.review, cases: casesByName(finished.review) };
}

export async function reviewWithStandIns(repo, standIns = {}, options = {}) {
  return reviewRequest(await requestOf(repo, options), standIns);
}

function runnerOf(request, standIns) {
  const processes = new Map();
  async function run({ id, side, phase, round, copy, scenario: name }) {
    const each = request.cases.find(({ scenario }) => scenario.name === name);
    const scenario = (side === 'base' && each.original) || each.scenario;
    const ofHead = phase === 'preview' ? 'proposed' : each.origin === 'trusted' ? 'head' : 'own';
    const version = side === 'base' ? side : ofHead;
    const heard = memo(processes, phase === 'alone' ? id : `${version} ${round} ${copy}`, () => []);
    const trace = traceOf(request[version].harness, scenario, () => standIns[side](name, heard));
    heard.push(name);
    return { outcome: isPass(trace) ? 'pass' : 'fail', trace };
  }
  return { run, modelTokens: noModelTokens(), settingUp: [] };
}

function traceOf(harness, scenario, answer) {
  let reply, error;
  try {
    reply = answer();
  } catch ({ message }) {
    error = `threw ${message}`;
  }
  const checks = checksOf(harness, scenario).map((scorer) => {
    const kind = scenario.scorers.includes(scorer) ? 'scorer' : 'constraint';
    const check = { id: checkId(scorer), name: scorerName(scorer), type: scorer.type, kind };
    if (error) return { ...check, result: 'not_run' };
    const reason = scorer.type === 'custom' ? undefined : scoreText(scorer, [reply]);
    return { ...check, result: reason === undefined ? 'pass' : 'fail', reason };
  });
  return graded({ turns: [{ user: scenario.name, reply }], checks, agent_error: error }).trace;
}
