import type { Case } from '../schema/review.js';
import { describeFailures, type Trace } from '../schema/trace.js';
import { isHeadOnly, type Plan } from './plan.js';
import { type CaseRecord, type GradedTrial, type SideRecord, tally } from './record.js';

/** A case, with the trial of each side that shows its change best. */
export interface Comparison {
  case: Case;
  exhibits?: { base: Trace; head: Trace };
}

export function compare(plan: Plan, record: CaseRecord): Comparison {
  const { base, head } = record;
  const { repeats, gate } = plan.subject;
  const comparable = !record.xfail && base.graded.length > 0 && head.graded.length > 0;
  const screened = base.graded.length >= repeats && head.graded.length >= repeats;

  /** How much more often something goes wrong on head than on base. */
  const worsening = (goesWrong: (trial: GradedTrial) => boolean) =>
    share(head, goesWrong) - share(base, goesWrong);
  const isClear = (gap: number) => gap > 0 && (!gate.confirm || gap >= 0.5 - 1e-9);

  const drop = worsening(({ passed }) => !passed);
  let change: Case['change'];
  if (record.isNew) change = 'new';
  else if (!comparable) change = 'excluded';
  else if (drop === 0) change = 'unchanged';
  else if (!screened) change = drop > 0 ? 'inconclusive' : 'excluded';
  else if (isClear(Math.abs(drop))) change = drop > 0 ? 'regressed' : 'improved';
  else change = 'flaky';

  // Both sides run the same checks in the same order, and names need not be unique.
  const violated = (head.graded[0]?.trace.checks ?? []).flatMap(({ name, kind }, index) => {
    const breaks = ({ trace }: GradedTrial) => trace.checks[index]?.result === 'fail';
    // A constraint must always hold, so breaking it at all is new if base never does.
    const isNew = base.graded.some(breaks) ? isClear(worsening(breaks)) : head.graded.some(breaks);
    return comparable && screened && kind === 'constraint' && isNew ? { name, breaks } : [];
  });

  const headExhibit = pick(head, violated[0]?.breaks ?? (({ passed }) => passed === drop < 0));
  const baseExhibit = pick(base, (trial) =>
    violated[0] ? !violated[0].breaks(trial) : trial.passed === drop >= 0,
  );
  const failed = head.graded.find(({ passed }) => !passed);
  return {
    exhibits:
      comparable && baseExhibit && headExhibit
        ? { base: baseExhibit, head: headExhibit }
        : undefined,
    case: {
      case_id: record.name,
      change,
      base: tally(base),
      head: tally(head),
      xfail: record.xfail,
      new_violations: violated.map(({ name }) => name),
      failure: (failed && describeFailures(failed.trace)[0]) ?? null,
      infra: {
        base: isHeadOnly(plan) || record.isNew ? undefined : infraStatus(base, repeats),
        head: infraStatus(head, repeats),
      },
      location: record.location,
      traces: {
        base: base.graded.map(({ trace }) => trace),
        head: head.graded.map(({ trace }) => trace),
      },
    },
  };
}

function share({ graded }: SideRecord, counts: (trial: GradedTrial) => boolean): number {
  return graded.filter(counts).length / graded.length;
}

function pick(
  { graded }: SideRecord,
  preferred: (trial: GradedTrial) => boolean,
): Trace | undefined {
  return (graded.find(preferred) ?? graded[0])?.trace;
}

const INFRA = {
  deferred: 'deferred',
  unavailable: 'setup_failed',
  broken: 'harness_failed',
  unfinished: 'not_run',
};

function infraStatus({ graded, results }: SideRecord, repeats: number): string | undefined {
  if (graded.length >= repeats) return undefined;
  const [outcome = 'unfinished'] = results.flatMap((result) =>
    'trace' in result ? [] : result.outcome,
  );
  return INFRA[outcome];
}
