// Works out why a review checked less than it set out to, and what the user can do about it.
import { isAtLeast } from '../../schema/config/config.js';
import type { ReviewerAnswer, Opinion } from '../../schema/opinion.js';
import type { Finding, Review } from '../../schema/review.js';
import type { Outage, TrialResult } from '../../schema/trial.js';
import { count, formatNumber, listSome } from '../../text/phrases.js';
import { measureFloor } from '../plan/head-only-tiers.js';
import { findBaseProblem, findFault, reasonFor } from './faults.js';
import {
  decidingSeverity,
  defaultMaxTrials,
  isGating,
  hasDistinctBase,
  isCompared,
  type Plan,
  type Results,
} from '../plan/plan.js';
import { type CaseRecord, latestTrials, gatingResults, screened } from '../plan/record.js';
import type { Rounds } from '../plan/rounds.js';
import { headPasses, needsBase } from '../plan/screen.js';
import { headUsedTheTime } from './stall.js';

/** Why a review checked less than it set out to. */
export type Incompleteness =
  /** The trials cannot be trusted. Only a regression that they already proved still counts. */
  | { kind: 'fault'; message: string }
  /** The trials that ran can be trusted, but ending green would let head through unchecked. */
  | { kind: 'error'; message: string }
  /** Like `error`, where the cause is that head used up the time budget. */
  | { kind: 'stall'; message: string }
  | { kind: NonNullable<Review['incomplete']>; message: string };

/** A timeout or a busy provider is not the pull request's fault. */
export function mayEndGreen({ kind }: Incompleteness): boolean {
  return kind === 'timeout' || kind === 'quota';
}

export function findIncompleteness(
  rounds: Rounds,
  all: CaseRecord[],
  results: Results,
): Incompleteness[] {
  return [inTrials(rounds, all, results), inReviewer(rounds)].filter((each) => each !== undefined);
}

export function incompleteByBreakdown(how: string | undefined): Incompleteness | undefined {
  if (how === undefined) return undefined;
  return {
    kind: 'error',
    message: `Head's process keeps breaking down when it serves several trials, and base's does not. Look for state that requests share, or an error after the answer. It ${how}`,
  };
}

/** A blocking rating that the reviewer cannot back with a quotation is an error: it neither blocks nor passes. */
export function findUnrated(
  plan: Plan,
  findings: Finding[],
  unsupported: ReadonlyMap<string, Opinion>,
): Incompleteness | undefined {
  const names = findings.flatMap(({ case_id: name, confirmed }) =>
    confirmed && isAtLeast(unsupported.get(name)?.severity ?? 'nit', decidingSeverity(plan))
      ? name
      : [],
  );
  if (names.length === 0) return undefined;
  return {
    kind: 'error',
    message: `The reviewer would block ${listSome(names)}, where head's behaviour did change, but its evidence is not in the trace. Check the change yourself, and set models.reviewer to a stronger model.`,
  };
}

/** If the reviewer's ratings can block, a change that it did not rate is unchecked. */
function inReviewer({ plan, consulted }: Rounds): Incompleteness | undefined {
  if (!decidingSeverity(plan)) return undefined;
  const broken = reasonFor('broken', consulted);
  if (broken !== undefined)
    return { kind: 'fault', message: `Findings cannot be rated. ${broken}` };
  const outage = worstOutage(consulted);
  if (outage) return incompleteByOutage(outage, 'findings unrated');
  return consulted.some(({ outcome }) => outcome === 'unfinished')
    ? incompleteByTimeout('findings unrated')
    : undefined;
}

/** Errors are checked first, so that a cause that may end green never hides one. */
function inTrials(
  { plan, requests, missed }: Rounds,
  all: CaseRecord[],
  { trials, elapsedMs }: Results,
): Incompleteness | undefined {
  const fault = findFault(plan, all);
  if (fault !== undefined) return { kind: 'fault', message: fault };

  const records = all.filter(isGating);
  const { repeats } = plan.subject;
  const baseProblem = hasDistinctBase(plan) ? findBaseProblem(records) : undefined;
  const needingBase = hasDistinctBase(plan)
    ? records.filter(
        (record) =>
          isCompared(record) && (baseProblem ? !headPasses(plan, record) : needsBase(plan, record)),
      )
    : [];
  const unchecked = new Set([
    ...records.filter(({ head }) => screened(head).length < repeats),
    ...needingBase.filter(({ base }) => screened(base).length < repeats || baseProblem),
  ]);
  if (unchecked.size === 0 && missed === 0 && measureFloor(plan, records).state !== 'open')
    return undefined;
  const left =
    unchecked.size > 0
      ? `${count(unchecked.size, 'scenario')} unchecked`
      : "head's failures unconfirmed";

  const failing = needingBase.filter(({ head }) =>
    latestTrials(head).some(({ passed }) => !passed),
  );
  if (baseProblem !== undefined && failing.length > 0)
    return {
      kind: 'base',
      message: `Head fails ${count(failing.length, 'scenario')}, with no base to compare with. Fix those, or re-run once base works. ${baseProblem}`,
    };
  if (requests.hitCap)
    return {
      kind: 'budget',
      message: `The cap of ${count(plan.maxTrials, 'trial')} was spent with ${left}. Re-run with a higher max-trials, such as ${formatNumber(Math.max(2 * plan.maxTrials, defaultMaxTrials(all.length, repeats)))}.`,
    };

  const onBase = gatingResults(missed > 0 && hasDistinctBase(plan) ? records : needingBase, 'base');
  const outage = worstOutage([...gatingResults(records, 'head'), ...onBase]);
  if (outage && outage.cause !== 'busy') return incompleteByOutage(outage, left);
  if (outage && requests.headAloneIsDown)
    return {
      kind: 'error',
      message: `Head keeps reporting that its provider is busy while base gets answers, which leaves ${left}. Check how head calls its model. It said: ${outage.reason}`,
    };
  const results = [...trials.values()];
  const isOutOfTime = results.some(({ outcome }) => outcome === 'unfinished');
  if (isOutOfTime && !worstOutage(onBase) && headUsedTheTime(results, elapsedMs))
    return {
      kind: 'stall',
      message: `Head used up the time budget while base finished its trials, which leaves ${left}. Find what makes head slow or hang, or raise timeout-minutes.`,
    };
  if (outage) return incompleteByOutage(outage, left);
  if (isOutOfTime || results.some(({ outcome }) => outcome === 'postponed'))
    return incompleteByTimeout(left);
  return {
    kind: 'error',
    message: `The review stopped with ${left}. ${baseProblem ?? 'Re-run it.'}`,
  };
}

/** The outage that most needs a person's attention. */
function worstOutage(results: (TrialResult | ReviewerAnswer)[]): Outage | undefined {
  const outages = results.filter((result) => 'cause' in result);
  return (
    outages.find(({ cause }) => cause === 'no_credit') ??
    outages.find(({ cause }) => cause === 'unreachable') ??
    outages[0]
  );
}

export function incompleteByOutage({ cause, reason }: Outage, left: string): Incompleteness {
  const [what, advice] = {
    busy: ['A provider stayed busy', 'Re-run when it is back.'],
    unreachable: [
      'A provider gave no answer in several tries',
      'Check its address, and that agent.pass_env has what the agent needs.',
    ],
    no_credit: [
      'The account at a provider has no credit',
      'Add credit or raise its spending limit, then re-run.',
    ],
  }[cause];
  return {
    kind: cause === 'busy' ? 'quota' : 'error',
    message: `${String(what)}, which leaves ${left}. ${String(advice)} It said: ${reason}`,
  };
}

function incompleteByTimeout(left: string): Incompleteness {
  return {
    kind: 'timeout',
    message: `The time budget ended with ${left}. Re-run, with a higher timeout-minutes or concurrency if it happens again.`,
  };
}
