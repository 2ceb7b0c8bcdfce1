import { isAtLeast } from '../schema/config.js';
import type { Opinion } from '../schema/opinion.js';
import type { Finding, Review } from '../schema/review.js';
import { count, grouped, listSome } from '../text/phrases.js';
import { measureFloor } from './absolute.js';
import { findBaseProblem, findFault, reasonFor } from './faults.js';
import {
  decidingSeverity,
  defaultMaxTrials,
  gates,
  hasRival,
  isCompared,
  type Plan,
  type Results,
} from './plan.js';
import { type CaseRecord, gatingResults, passesAny, screened } from './record.js';
import type { Rounds } from './rounds.js';
import { headUsedTheTime } from './stall.js';

/** Why a review checked less than it set out to. */
export type Shortfall =
  /** Nothing that ran can be believed. */
  | { kind: 'fault'; message: string }
  /** The rest can be believed, but a green skip would let head through unchecked. */
  | { kind: 'stall'; message: string }
  | { kind: NonNullable<Review['incomplete']>; message: string };

export function findShortfall(
  rounds: Rounds,
  all: CaseRecord[],
  results: Results,
): Shortfall | undefined {
  const [trials, reviewer] = [inTrials(rounds, all, results), inReviewer(rounds)];
  return trials?.kind !== 'fault' && reviewer?.kind === 'fault' ? reviewer : (trials ?? reviewer);
}

export function ofBreakdown(how: string | undefined): Shortfall | undefined {
  if (how === undefined) return undefined;
  return {
    kind: 'stall',
    message: `Head's process keeps breaking down when it serves several trials, and base's does not. Look for state that requests share, or an error after the answer. It ${how}`,
  };
}

/** A grave change that the reviewer cannot back with a quotation may neither block nor pass. */
export function findUnrated(
  plan: Plan,
  findings: Finding[],
  unfounded: ReadonlyMap<string, Opinion>,
): Shortfall | undefined {
  const names = findings.flatMap(({ case_id: name, confirmed }) =>
    confirmed && isAtLeast(unfounded.get(name)?.severity ?? 'nit', decidingSeverity(plan))
      ? name
      : [],
  );
  if (names.length === 0) return undefined;
  return {
    kind: 'stall',
    message: `The reviewer would block ${listSome(names)}, where head's behaviour did change, but its evidence is not in the trace. Look at the change, and choose a stronger reviewer.`,
  };
}

/** Where its rating can block, a change that it did not see went unchecked. */
function inReviewer({ plan, consulted }: Rounds): Shortfall | undefined {
  if (!decidingSeverity(plan)) return undefined;
  const [broken, deferred] = [reasonFor('broken', consulted), reasonFor('deferred', consulted)];
  if (broken !== undefined)
    return { kind: 'fault', message: `Findings cannot be rated. ${broken}` };
  if (deferred !== undefined)
    return {
      kind: 'quota',
      message: `The reviewer stayed busy or out of reach, which leaves findings unrated. Re-run when it is back. ${deferred}`,
    };
  return consulted.some(({ outcome }) => outcome === 'unfinished')
    ? {
        kind: 'timeout',
        message:
          'The time budget ended with findings unrated. Re-run, with a higher timeout-minutes.',
      }
    : undefined;
}

function inTrials(
  { plan, probes, missed }: Rounds,
  all: CaseRecord[],
  { trials, elapsedMs }: Results,
): Shortfall | undefined {
  const fault = findFault(all);
  if (fault !== undefined) return { kind: 'fault', message: fault };

  const records = all.filter(gates);
  const { repeats } = plan.subject;
  const baseProblem = findBaseProblem(records);
  const isScreened = (record: CaseRecord) => screened(record.head).length >= repeats;
  // A scenario that head passes cannot have regressed, whatever became of base.
  const needsBase = (record: CaseRecord) =>
    hasRival(plan) &&
    isCompared(record) &&
    (screened(record.base).length < repeats || baseProblem !== undefined) &&
    screened(record.head).some(({ passed }) => !passed);
  const unsettled = records.filter((record) => !isScreened(record) || needsBase(record));
  if (unsettled.length === 0 && missed === 0 && measureFloor(plan, records).state !== 'open')
    return undefined;

  const [base, head] = [
    hasRival(plan) ? gatingResults(records, 'base') : [],
    gatingResults(records, 'head'),
  ];
  const left =
    unsettled.length > 0
      ? `${count(unsettled.length, 'scenario')} unchecked`
      : "head's failures unconfirmed";

  const headDeferral = reasonFor(
    'deferred',
    records.flatMap((record) =>
      reasonFor('deferred', record.base.results) === undefined ? record.head.results : [],
    ),
  );
  if (
    headDeferral !== undefined &&
    probes.length > 0 &&
    probes.every((probe) => 'trace' in probe)
  ) {
    return {
      kind: 'stall',
      message: `Head keeps reporting that its provider is busy while base gets answers, which leaves ${left}. Check how head calls its model. It said: ${headDeferral}`,
    };
  }
  const results = [...trials.values()];
  const outOfTime = results.some(({ outcome }) => outcome === 'unfinished');
  const baseDeferral = reasonFor('deferred', [...base, ...probes]);
  if (outOfTime && baseDeferral === undefined && headUsedTheTime(results, elapsedMs)) {
    return {
      kind: 'stall',
      message: `Head used up the time budget while base finished its trials, which leaves ${left}. Find what makes head slow or hang, or raise timeout-minutes.`,
    };
  }
  const deferral = baseDeferral ?? (outOfTime ? undefined : reasonFor('deferred', head));
  if (deferral !== undefined) {
    return {
      kind: 'quota',
      message: `A provider stayed busy or out of reach, which leaves ${left}. Re-run when it is back; or check its address, and that agent.pass_env has what the agent needs. It said: ${deferral}`,
    };
  }
  if (outOfTime) {
    return {
      kind: 'timeout',
      message: `The time budget ended with ${left}. Re-run, with a higher timeout-minutes or concurrency if it happens again.`,
    };
  }
  if (baseProblem !== undefined && records.every(isScreened)) {
    return {
      kind: 'base',
      message: `Head fails ${count(records.filter((record) => !passesAny([record], 'head')).length, 'scenario')}, with no base to compare with. Re-run once base works. ${baseProblem}`,
    };
  }
  return {
    kind: 'budget',
    message: `The cap of ${count(plan.maxTrials, 'trial')} was spent with ${left}. Re-run with a higher max-trials, such as ${grouped(Math.max(2 * plan.maxTrials, defaultMaxTrials(all.length, repeats)))}.`,
  };
}
