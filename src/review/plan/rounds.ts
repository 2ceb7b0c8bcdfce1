import type { ReviewerQuestion, ReviewerAnswer, Opinion } from '../../schema/opinion.js';
import type { Phase, SideName, TrialResult, TrialSpec } from '../../schema/trial.js';
import { type Pair, type PairRound, pairsBeforeCut, pairUp } from './pairs.js';
import { isGating, hasDistinctBase, isCompared, type Plan, type Results } from './plan.js';
import { type CaseRecord, flippedDraw, type GradedTrial, gradedTrial } from './record.js';
import {
  retryOf,
  type RequestedTrial,
  isBusy,
  Requests,
  type Steps,
  wasInterrupted,
} from './requests.js';

export type { Steps };

export interface TrialToRun extends Partial<
  Pick<TrialSpec, 'copy' | 'judgeOptional' | 'postponable'>
> {
  record: CaseRecord;
  side: SideName;
  acceptsUnjudged?: RequestedTrial['acceptsUnjudged'];
}

export type PairToRun = Omit<TrialToRun, 'side'>;

/**
 * What to do about trials that a busy provider defers. `wait` can use up the whole time budget.
 * `put off` leaves them for `resume`. `others first` waits only if no scenario was served;
 * otherwise the caller has to request them again.
 */
export type WhenBusy = 'wait' | 'put off' | 'others first';

type Trials = (GradedTrial | undefined)[];

export function trialsOn(side: SideName, records: CaseRecord[]): TrialToRun[] {
  return records.map((record) => ({ record, side }));
}

/** Requests trials one round at a time, and adds each result to its scenario's record. */
export class Rounds {
  readonly requests: Requests;
  private round = 0;
  private readonly seriesCounts = new Map<string, number>();
  /** The screen's trials that were postponed, and still have to run. */
  private postponed: RequestedTrial[] = [];
  /** The rounds in which both sides ran the same trials. */
  readonly pairRounds: PairRound[] = [];
  /** Every answer from the reviewer, failures included. */
  readonly consulted: ReviewerAnswer[] = [];
  /** How many follow-up trials, after the screen, never ran or were not graded. */
  missed = 0;

  constructor(
    readonly plan: Plan,
    private readonly results: Results,
  ) {
    this.requests = new Requests(plan, results);
  }

  get hasPostponed(): boolean {
    return this.postponed.length > 0;
  }

  /**
   * Runs the trials in new processes, in this order. A trial that was not graded gives `undefined`.
   */
  *run(phase: Phase, toRun: TrialToRun[], whenBusy: WhenBusy = 'wait'): Steps<Trials> {
    const requested = this.requests.isStopped
      ? []
      : toRun.map((planned) => this.specify(phase, planned));
    const { trials, putOff } = yield* this.runRound(requested, whenBusy);
    if (phase !== 'screen' && phase !== 'preview')
      this.missed += toRun.length - trials.filter(Boolean).length - putOff;
    return trials;
  }

  /** Runs each scenario on both sides at once, and returns the pairs that can count as evidence. */
  *pairs(phase: 'sweep' | 'pair', toRun: PairToRun[], whenBusy?: WhenBusy): Steps<Pair[]> {
    const earlier = this.pairRounds.length;
    yield* this.run(
      phase,
      toRun.flatMap((planned): TrialToRun[] => [
        { ...planned, side: 'base' },
        { ...planned, side: 'head' },
      ]),
      whenBusy,
    );
    return this.pairRounds.slice(earlier).flatMap(pairsBeforeCut);
  }

  /**
   * Runs the postponed trials for which `isNeeded` holds, this time waiting for busy providers.
   * Trials that only lack the judge go last, since the others can show a failure without the judge.
   */
  *resume(isNeeded: (record: CaseRecord, side: SideName) => boolean): Steps {
    const pending = this.postponed
      .splice(0)
      .filter(({ record, spec }) => isNeeded(record, spec.side));
    if (this.requests.isStopped || this.requests.headAloneIsDown) return;
    const { unjudged = [], unrun } = Object.groupBy(pending, ({ result }) =>
      result?.outcome === 'unjudged' ? 'unjudged' : 'unrun',
    );
    if (unrun) this.postponed = unjudged;
    const changes = { round: this.round, ...(!unrun && { judgeOptional: undefined }) };
    const due = unrun ?? unjudged;
    const resumed = due.map((each) => retryOf(each, 'resumed', changes));
    yield* this.runRound(resumed, 'wait');
    due.forEach(({ record, spec, result }, index) => {
      const { results } = record[spec.side];
      // Drop the earlier result, unless time ran out: it then explains why the trial is missing.
      if (resumed[index]?.result?.outcome !== 'unfinished')
        results.splice(results.indexOf(result as TrialResult), 1);
    });
  }

  *consult(questions: Omit<ReviewerQuestion, 'id'>[]): Steps<(Opinion | undefined)[]> {
    // A reviewer that is broken or down will be so for the next question too.
    if (this.consulted.some(({ outcome }) => outcome !== 'opinion')) return [];
    const all = questions.map((each) => ({
      ...each,
      id: this.nextIn(`reviewer/${each.scenario}`).id,
    }));
    const answerTo = ({ id }: ReviewerQuestion) => this.results.opinions?.get(id);
    while (!all.every(answerTo)) yield { consultations: all.filter((each) => !answerTo(each)) };
    return all.map((each) => {
      const answer = answerTo(each) as ReviewerAnswer;
      this.consulted.push(answer);
      return 'opinion' in answer ? answer.opinion : undefined;
    });
  }

  /** `putOff` counts the trials whose busy provider was not waited for. */
  private *runRound(
    requested: RequestedTrial[],
    whenBusy: WhenBusy,
  ): Steps<{ trials: Trials; putOff: number }> {
    const phase = requested[0]?.spec.phase;
    if (!phase) return { trials: [], putOff: 0 };
    const { requests } = this;
    const standby = phase === 'preview' ? [] : this.standbyFor(requested);
    yield* requests.ask([...requested, ...standby]);
    let putOff: RequestedTrial[] = [];
    if (phase !== 'preview') {
      yield* requests.retryOnHead(requested, (record) =>
        this.specify('probe', { record, side: 'base' }),
      );
      const waits =
        whenBusy === 'wait' || (whenBusy === 'others first' && !servedSomeScenario(requested));
      if (waits && !wasInterrupted(requested)) yield* requests.waitFor(requested);
      else if (!requests.isStopped && !requests.headAloneIsDown)
        putOff = requested.filter(({ result }) => isBusy(result));
    }
    for (const each of standby) if (isCompared(each.record)) recordResult(each);
    const isInterrupted = wasInterrupted(requested);
    const isPending = ({ spec, result }: RequestedTrial) =>
      spec.postponable &&
      (result?.outcome === 'postponed' ||
        result?.outcome === 'unjudged' ||
        (isInterrupted && result?.outcome === 'deferred') ||
        (whenBusy === 'put off' && isBusy(result)));
    this.postponed = this.postponed.concat(requested.filter(isPending));
    this.round++;

    const trials = requested.map(recordResult);
    const pairs = ['screen', 'sweep', 'pair'].includes(phase) ? pairUp(requested, trials) : [];
    if (pairs.length > 0) this.pairRounds.push({ isScreen: phase === 'screen', pairs });
    return { trials, putOff: putOff.length };
  }

  private specify(phase: Phase, planned: TrialToRun): RequestedTrial {
    const { record, side, copy = 0, acceptsUnjudged, ...options } = planned;
    const { id, index } = this.nextIn(`${side}/${phase}/${record.name}`);
    // Follow-up trials reuse the random faults that showed the flip, or it could not reproduce.
    const followed = phase === 'screen' || phase === 'rerun' ? undefined : flippedDraw(record);
    const draw = followed ?? index % this.plan.subject.repeats;
    const { round } = this;
    return {
      record,
      acceptsUnjudged,
      spec: { id, side, scenario: record.name, phase, index, round, copy, draw, ...options },
    };
  }

  private nextIn(series: string): { id: string; index: number } {
    const index = this.seriesCounts.get(series) ?? 0;
    this.seriesCounts.set(series, index + 1);
    return { id: `${index}/${series}`, index };
  }

  /**
   * Base trials to run only if head is late. Without them, a head that hangs would look like a slow
   * provider.
   */
  private standbyFor(requested: RequestedTrial[]): RequestedTrial[] {
    if (!hasDistinctBase(this.plan)) return [];
    const paired = new Set(
      requested.flatMap(({ record, spec }) => (spec.side === 'base' ? record : [])),
    );
    return requested
      .filter(({ record }) => isGating(record) && !paired.has(record))
      .map(({ record }) => this.specify('standby', { record, side: 'base' }));
  }
}

/** Whether every trial of at least one scenario got a usable result. */
function servedSomeScenario(requested: RequestedTrial[]): boolean {
  const isUsable = ({ result, acceptsUnjudged }: RequestedTrial) =>
    result !== undefined && 'trace' in result && (acceptsUnjudged || result.outcome !== 'unjudged');
  return Map.groupBy(requested, ({ record }) => record)
    .values()
    .some((own) => own.every(isUsable));
}

function recordResult({ record, spec, result }: RequestedTrial): GradedTrial | undefined {
  if (!result) return undefined;
  const column = spec.phase === 'preview' ? 'preview' : spec.side;
  record[column].results.push(result);
  if (!('trace' in result)) return undefined;
  const { phase, draw } = spec;
  const isUnjudged = result.outcome === 'unjudged';
  const trial = gradedTrial(record, column, result.trace, { phase, draw, isUnjudged });
  record[column].fresh.push(trial);
  return trial;
}
