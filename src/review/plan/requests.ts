import type { ReviewerQuestion } from '../../schema/opinion.js';
import type { TrialResult, TrialSpec } from '../../schema/trial.js';
import { byText } from '../../text/order.js';
import { gates, hasDistinctBase, type Plan, type Results } from './plan.js';
import type { CaseRecord } from './record.js';

/** Trials to run now, or questions for the reviewer. */
export type Step = TrialSpec[] | { consultations: ReviewerQuestion[] };

/** A stretch of a review. It yields work, and carries on once that has results. */
export type Steps<Result = void> = Generator<Step, Result, void>;

export interface Asked {
  record: CaseRecord;
  spec: TrialSpec;
  /** The caller can use the result even if the judge was down. */
  acceptsUnjudged?: boolean;
  /** The latest, once it has one. */
  result?: TrialResult;
}

/** After such a result no further trial can change the verdict. */
export function endsReview(result: TrialResult): boolean {
  const { outcome, spec } = result;
  const cannotRun =
    outcome === 'unavailable' || (outcome === 'deferred' && result.cause === 'no_credit');
  return outcome === 'broken' || outcome === 'unfinished' || (cannotRun && spec.side === 'head');
}

/** The same trial, under a new id. */
export function again({ record, spec }: Asked, why: string, changes?: Partial<TrialSpec>): Asked {
  return { record, spec: { ...spec, ...changes, id: `${why}/${spec.id}` } };
}

/** Gets results from the driver. It keeps to the cap, and asks again for what a provider turned away. */
export class Requests {
  /** Later requests run nothing. */
  isStopped = false;
  /** The cap left a trial of a gating scenario unrun. */
  hitCap = false;
  /** Head got no answer in a second try, while base got an answer. */
  headAloneIsDown = false;
  private spent = 0;

  constructor(
    private readonly plan: Plan,
    private readonly results: Results,
  ) {}

  /** How many more trials the cap allows. */
  get room(): number {
    return Math.max(0, this.plan.maxTrials - this.spent);
  }

  /** Sets the `result` of each trial that gets one. */
  *ask(asked: Asked[]): Steps {
    const { trials } = this.results;
    const specs = asked.map(({ spec }) => spec);
    const affordable = specs.length <= this.room ? specs : fewer(specs, this.room);
    const missing = () => affordable.filter(({ id }) => !trials.has(id));
    while (missing().some(isNeeded)) yield missing();

    for (const each of asked) {
      const result = (each.result = trials.get(each.spec.id));
      if (isGraded(result)) this.spent++;
      if (result ? endsReview(result) : isNeeded(each.spec)) this.isStopped = true;
      if (!result && isNeeded(each.spec) && gates(each.record)) this.hitCap = true;
    }
  }

  /** Tries again what was deferred on head alone, for as long as head gets some answers. */
  *retryOnHead(asked: Asked[], probeOf: (record: CaseRecord) => Asked): Steps {
    if (!hasDistinctBase(this.plan)) return;
    let onlyBaseAnswered = false;
    for (let tries = 1; !this.isStopped && !wasInterrupted(asked); tries++) {
      const stuck = stuckOnHead(asked);
      if (!stuck) return;
      // Base may have finished before an outage began, so both are retried before head is blamed.
      const [probe, retried] = [probeOf(stuck.record), deferred(asked)];
      const why = `retry-${tries}`;
      yield* this.retry(retried, why, {}, [probe]);
      if (retried.some(({ spec, result }) => spec.side === 'head' && isGraded(result))) {
        onlyBaseAnswered = false;
        continue;
      }
      const onHead = stuckOnHead(asked)?.result;
      if (onlyBaseAnswered || !onHead?.spec.id.startsWith(`${why}/`)) break;
      if (!probe.result || !isGraded(probe.result)) break;
      onlyBaseAnswered = true;
      // If base answered after head gave up, the outage may just have ended, so head gets one more try.
      if (probe.result.endedMs <= onHead.endedMs) break;
    }
    if (onlyBaseAnswered && stuckOnHead(asked)) this.headAloneIsDown = true;
  }

  /** Gives what a busy provider turned away all the time there is. */
  *waitFor(asked: Asked[]): Steps {
    const busy = deferred(asked).filter(({ result }) => isBusy(result));
    if (!this.isStopped && !this.headAloneIsDown) yield* this.retry(busy, 'wait', { waits: true });
  }

  private *retry(
    asked: Asked[],
    why: string,
    changes: Partial<TrialSpec>,
    beside: Asked[] = [],
  ): Steps {
    const retries = asked.map((each) => again(each, why, changes));
    yield* this.ask([...beside, ...retries]);
    asked.forEach((each, index) => {
      const result = retries[index]?.result;
      // If time ended first, the outage is still why the trial is missing.
      if (result && result.outcome !== 'unfinished') each.result = result;
    });
  }
}

export function isBusy(result: TrialResult | undefined): boolean {
  return result?.outcome === 'deferred' && result.cause === 'busy';
}

/** Whether the driver stopped the round early, to leave time for confirming failures. */
export function wasInterrupted(asked: Asked[]): boolean {
  return asked.some(({ result }) => result?.outcome === 'postponed');
}

function isGraded(result: TrialResult | undefined): boolean {
  return result !== undefined && 'trace' in result;
}

function deferred(asked: Asked[]): Asked[] {
  return asked.filter(({ record, result }) => gates(record) && result?.outcome === 'deferred');
}

/** A deferred trial of a scenario in which base has none. */
function stuckOnHead(asked: Asked[]): Asked | undefined {
  const all = deferred(asked);
  const onBase = new Set(all.flatMap(({ record, spec }) => (spec.side === 'base' ? record : [])));
  return all.find(({ record }) => !onBase.has(record));
}

function isNeeded({ phase }: TrialSpec): boolean {
  return phase !== 'standby';
}

/** Chooses by name, so that what the cap leaves out does not hang on the order of the suite. */
function fewer(specs: TrialSpec[], most: number): TrialSpec[] {
  const ranked = specs.toSorted(byText((spec) => `${isNeeded(spec) ? 0 : 1}${spec.scenario}`));
  const chosen = new Set(ranked.slice(0, most));
  return specs.filter((spec) => chosen.has(spec));
}
