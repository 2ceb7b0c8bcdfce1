import type { ReviewerQuestion } from '../../schema/opinion.js';
import type { TrialResult, TrialSpec } from '../../schema/trial.js';
import { byText } from '../../text/order.js';
import { isGating, hasDistinctBase, type Plan, type Results } from './plan.js';
import type { CaseRecord } from './record.js';

/** Trials to run now, or questions for the reviewer. */
export type Step = TrialSpec[] | { consultations: ReviewerQuestion[] };

/** A part of a review. It yields work, and continues once that work has results. */
export type Steps<Result = void> = Generator<Step, Result, void>;

export interface RequestedTrial {
  record: CaseRecord;
  spec: TrialSpec;
  /** The caller can use the result even if the judge was down. */
  acceptsUnjudged?: boolean;
  /** The result of the latest attempt, once there is one. */
  result?: TrialResult;
}

/** Whether the review must stop, because no further trial could change the verdict. */
export function endsReview(result: TrialResult): boolean {
  const { outcome, spec } = result;
  const cannotRun =
    outcome === 'unavailable' || (outcome === 'deferred' && result.cause === 'no_credit');
  return outcome === 'broken' || outcome === 'unfinished' || (cannotRun && spec.side === 'head');
}

/** The same trial, under a new id. */
export function retryOf(
  { record, spec }: RequestedTrial,
  why: string,
  changes?: Partial<TrialSpec>,
): RequestedTrial {
  return { record, spec: { ...spec, ...changes, id: `${why}/${spec.id}` } };
}

/**
 * Gets results from the driver. It enforces `max-trials`, and retries trials that a provider
 * deferred.
 */
export class Requests {
  /** Once set, no further trial is run. */
  isStopped = false;
  /** `max-trials` left a trial of a gating scenario unrun. */
  hitCap = false;
  /** Head's trials were still deferred on a retry, while base got an answer. */
  headAloneIsDown = false;
  private spent = 0;

  constructor(
    private readonly plan: Plan,
    private readonly results: Results,
  ) {}

  /** How many more trials `max-trials` allows. */
  get trialsLeft(): number {
    return Math.max(0, this.plan.maxTrials - this.spent);
  }

  /** Sets the `result` of each trial that gets one. */
  *ask(requested: RequestedTrial[]): Steps {
    const { trials } = this.results;
    const specs = requested.map(({ spec }) => spec);
    const affordable = specs.length <= this.trialsLeft ? specs : withinCap(specs, this.trialsLeft);
    const missing = () => affordable.filter(({ id }) => !trials.has(id));
    while (missing().some(isNeeded)) yield missing();

    for (const each of requested) {
      const result = (each.result = trials.get(each.spec.id));
      if (isGraded(result)) this.spent++;
      if (result ? endsReview(result) : isNeeded(each.spec)) this.isStopped = true;
      if (!result && isNeeded(each.spec) && isGating(each.record)) this.hitCap = true;
    }
  }

  /**
   * Retries deferred trials if some were deferred on head alone, for as long as head makes
   * progress. A probe trial on base shows whether the provider is down for both sides.
   */
  *retryOnHead(
    requested: RequestedTrial[],
    probeOf: (record: CaseRecord) => RequestedTrial,
  ): Steps {
    if (!hasDistinctBase(this.plan)) return;
    let onlyBaseAnswered = false;
    for (let tries = 1; !this.isStopped && !wasInterrupted(requested); tries++) {
      const stuck = stuckOnHead(requested);
      if (!stuck) return;
      // Base may have finished before an outage began, so both are retried before head is blamed.
      const [probe, retried] = [probeOf(stuck.record), deferred(requested)];
      const why = `retry-${tries}`;
      yield* this.retry(retried, why, {}, [probe]);
      if (retried.some(({ spec, result }) => spec.side === 'head' && isGraded(result))) {
        onlyBaseAnswered = false;
        continue;
      }
      const onHead = stuckOnHead(requested)?.result;
      if (onlyBaseAnswered || !onHead?.spec.id.startsWith(`${why}/`)) break;
      if (!probe.result || !isGraded(probe.result)) break;
      onlyBaseAnswered = true;
      // If base answered after head gave up, the outage may just have ended, so head gets one more try.
      if (probe.result.endedMs <= onHead.endedMs) break;
    }
    if (onlyBaseAnswered && stuckOnHead(requested)) this.headAloneIsDown = true;
  }

  /** Retries the trials that a busy provider deferred, for as long as the time budget allows. */
  *waitFor(requested: RequestedTrial[]): Steps {
    const busy = deferred(requested).filter(({ result }) => isBusy(result));
    if (!this.isStopped && !this.headAloneIsDown) yield* this.retry(busy, 'wait', { waits: true });
  }

  private *retry(
    requested: RequestedTrial[],
    why: string,
    changes: Partial<TrialSpec>,
    beside: RequestedTrial[] = [],
  ): Steps {
    const retries = requested.map((each) => retryOf(each, why, changes));
    yield* this.ask([...beside, ...retries]);
    requested.forEach((each, index) => {
      const result = retries[index]?.result;
      // If time ran out during the retry, keep the outage as the reason why the trial is missing.
      if (result && result.outcome !== 'unfinished') each.result = result;
    });
  }
}

export function isBusy(result: TrialResult | undefined): boolean {
  return result?.outcome === 'deferred' && result.cause === 'busy';
}

/** Whether the driver stopped the round early, to leave time for confirming failures. */
export function wasInterrupted(requested: RequestedTrial[]): boolean {
  return requested.some(({ result }) => result?.outcome === 'postponed');
}

function isGraded(result: TrialResult | undefined): boolean {
  return result !== undefined && 'trace' in result;
}

function deferred(requested: RequestedTrial[]): RequestedTrial[] {
  return requested.filter(
    ({ record, result }) => isGating(record) && result?.outcome === 'deferred',
  );
}

/** A deferred head trial of a scenario in which no base trial was deferred. */
function stuckOnHead(requested: RequestedTrial[]): RequestedTrial | undefined {
  const all = deferred(requested);
  const onBase = new Set(all.flatMap(({ record, spec }) => (spec.side === 'base' ? record : [])));
  return all.find(({ record }) => !onBase.has(record));
}

function isNeeded({ phase }: TrialSpec): boolean {
  return phase !== 'standby';
}

/**
 * Chooses by scenario name, so that the trials left out do not depend on the order of the suite.
 */
function withinCap(specs: TrialSpec[], most: number): TrialSpec[] {
  const ranked = specs.toSorted(byText((spec) => `${isNeeded(spec) ? 0 : 1}${spec.scenario}`));
  const chosen = new Set(ranked.slice(0, most));
  return specs.filter((spec) => chosen.has(spec));
}
