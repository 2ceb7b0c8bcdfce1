// Turns each scenario's trials into a result: regressed, flaky, improved and so on.
import type { Severity } from '../../schema/config/config.js';
import type { ShownTraces } from '../../schema/opinion.js';
import type { Case } from '../../schema/review.js';
import { describeFailures, type Trace } from '../../schema/trace.js';
import { isGating, isHeadOnly, type Plan } from '../plan/plan.js';
import {
  type CaseRecord,
  latestTrials,
  type GradedTrial,
  screened,
  type SideRecord,
  tally,
} from '../plan/record.js';
import { gapOf, PASSES, type Signal, talliesOf } from '../confirm/signals.js';
import type { Suspect } from '../confirm/suspect.js';

/** A scenario's result, with the trial of each side that shows its change best. */
export interface Comparison {
  record: CaseRecord;
  case: Case;
  shownTraces?: ShownTraces;
  /** The change reproduced in fresh trials. */
  confirmed: boolean;
  /** The scenario was run again, and the change did not reproduce. */
  cleared: boolean;
}

/** In a flaky suite, an improvement seen in fewer trials per side than this may well be luck. */
const TRIALS_FOR_GAIN = 3;

export function compareAll(plan: Plan, records: CaseRecord[], suspects: Suspect[]): Comparison[] {
  const byRecord = Map.groupBy(suspects, ({ record }) => record);
  const isNoisy = records.some(
    (record) => isGating(record) && (hasMixedResults(record.base) || hasMixedResults(record.head)),
  );
  return records.map((record) => compare(plan, record, byRecord.get(record) ?? [], isNoisy));
}

/** The severity that the trials prove. The reviewer cannot lower it, since an agent's words could sway that model. */
export function leastSeverity({ change, new_violations: violations }: Case): Severity {
  if (violations.length > 0) return 'critical';
  return change === 'regressed' ? 'warning' : 'nit';
}

/** `suspects` are this scenario's. `isNoisy` means that some scenario both passed and failed on one side. */
function compare(
  plan: Plan,
  record: CaseRecord,
  suspects: Suspect[],
  isNoisy: boolean,
): Comparison {
  const [base, head] = [latestTrials(record.base), latestTrials(record.head)];
  const comparable = !record.xfail && base.length > 0 && head.length > 0;
  const proven = suspects.flatMap((suspect) => [...suspect.proven]);
  const change = changeOf(record, comparable, suspects, isNoisy);

  const violated = proven.filter(({ kind }) => kind === 'constraints');
  const shown = violated[0] ?? proven[0] ?? suspects[0]?.signals[0] ?? PASSES;
  const isGain = gapOf(talliesOf(record, shown, latestTrials)) < 0;
  const failed = head.find(({ passed }) => !passed);
  const preview = latestTrials(record.preview);
  const { repeats } = plan.subject;
  return {
    record,
    confirmed: proven.length > 0,
    cleared: suspects.length > 0 && suspects.every(({ isCleared }) => isCleared),
    shownTraces: comparable
      ? { base: pick(base, shown, !isGain), head: pick(head, shown, isGain) }
      : undefined,
    case: {
      case_id: record.name,
      change,
      base: tally(base),
      head: tally(head),
      preview: preview.length > 0 ? tally(preview) : null,
      xfail: record.xfail,
      origin: record.origin,
      criteria: record.criteria,
      new_violations: [...new Set(violated.map(({ check = -1 }) => check))].map(
        (check) => record.checks[check] ?? '',
      ),
      failure: (failed && describeFailures(failed.trace)[0]) ?? null,
      infra: {
        base:
          isHeadOnly(plan) || record.origin !== 'trusted'
            ? undefined
            : infraStatus(record.base, repeats),
        head: infraStatus(record.head, repeats),
      },
      location: record.location,
      traces: { base: base.map(({ trace }) => trace), head: head.map(({ trace }) => trace) },
    },
  };
}

function hasMixedResults({ fresh }: SideRecord): boolean {
  return fresh.some(({ passed }) => passed !== fresh[0]?.passed);
}

function changeOf(
  record: CaseRecord,
  comparable: boolean,
  suspects: Suspect[],
  isNoisy: boolean,
): Case['change'] {
  if (record.origin === 'new') return 'new';
  if (!comparable) return 'excluded';
  if (suspects.some(({ isRegression }) => isRegression)) return 'regressed';
  if (suspects.some(({ inconclusive, proven }) => inconclusive && proven.size === 0))
    return 'inconclusive';

  const tallies = {
    base: tally(latestTrials(record.base)),
    head: tally(latestTrials(record.head)),
  };
  const gap = gapOf(tallies);
  if (gap === 0) return hasMixedResults(record.head) && suspects.length > 0 ? 'flaky' : 'unchanged';
  const couldBeLuck =
    isNoisy && Math.min(tallies.base.trials, tallies.head.trials) < TRIALS_FOR_GAIN;
  return gap <= -0.5 + 1e-9 &&
    !couldBeLuck &&
    suspects.every(({ signals }) => signals.every(({ kind }) => kind === 'behaviour'))
    ? 'improved'
    : 'flaky';
}

function pick(trials: GradedTrial[], { holds }: Signal, wanted: boolean): Trace {
  return ((trials.find((trial) => holds(trial) === wanted) ?? trials[0]) as GradedTrial).trace;
}

const INFRA = {
  deferred: 'deferred',
  unavailable: 'setup_failed',
  broken: 'harness_failed',
  unfinished: 'not_run',
  postponed: 'not_run',
};

function infraStatus(side: SideRecord, repeats: number): string | undefined {
  if (screened(side).length >= repeats) return undefined;
  const [outcome = 'unfinished'] = side.results.flatMap((result) =>
    'trace' in result ? [] : result.outcome,
  );
  return INFRA[outcome];
}
