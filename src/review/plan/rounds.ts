import type { ReviewerQuestion, ReviewerAnswer, Opinion } from '../../schema/opinion.js';
import type { Phase, SideName, TrialResult, TrialSpec } from '../../schema/trial.js';
import { type Pair, type PairRound, pairsBeforeCut, pairUp } from './pairs.js';
import { gates, hasDistinctBase, isCompared, type Plan, type Results } from './plan.js';
import { type CaseRecord, flippedDraw, type GradedTrial, gradedTrial } from './record.js';
import { again, type Asked, isBusy, Requests, type Steps, wasInterrupted } from './requests.js';

export type { Steps };

export interface Want extends Partial<Pick<TrialSpec, 'copy' | 'judgeOptional' | 'postponable'>> {
  record: CaseRecord;
  side: SideName;
  acceptsUnjudged?: Asked['acceptsUnjudged'];
}

export type PairWant = Omit<Want, 'side'>;

/**
 * What to do about trials that a busy provider turns away. Waiting can take all the time there is.
 * With `others first`, they are left out if another scenario was served, and the caller asks again.
 */
export type WhenBusy = 'wait' | 'put off' | 'others first';

type Trials = (GradedTrial | undefined)[];

export function on(side: SideName, records: CaseRecord[]): Want[] {
  return records.map((record) => ({ record, side }));
}

/** Asks for trials a round at a time, and files each result under its case. */
export class Rounds {
  readonly requests: Requests;
  private round = 0;
  private readonly asked = new Map<string, number>();
  /** The trials of the first run that are still owed. */
  private postponed: Asked[] = [];
  /** The rounds in which both sides ran the same trials. */
  readonly pairRounds: PairRound[] = [];
  /** Every answer of the reviewer, or what came in its place. */
  readonly consulted: ReviewerAnswer[] = [];
  /** How many trials that were to follow up on the screen said nothing, or never ran. */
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

  /** Runs the trials in new processes, in this order. One that says nothing gives `undefined`. */
  *run(phase: Phase, wants: Want[], whenBusy: WhenBusy = 'wait'): Steps<Trials> {
    const asked = this.requests.isStopped ? [] : wants.map((want) => this.specify(phase, want));
    const { trials, putOff } = yield* this.play(asked, whenBusy);
    if (phase !== 'screen' && phase !== 'preview')
      this.missed += wants.length - trials.filter(Boolean).length - putOff;
    return trials;
  }

  /** Runs each case on both sides at once, and gives the pairs of which both trials were graded. */
  *pairs(phase: 'sweep' | 'pair', wants: PairWant[], whenBusy?: WhenBusy): Steps<Pair[]> {
    const earlier = this.pairRounds.length;
    yield* this.run(
      phase,
      wants.flatMap((want): Want[] => [
        { ...want, side: 'base' },
        { ...want, side: 'head' },
      ]),
      whenBusy,
    );
    return this.pairRounds.slice(earlier).flatMap(pairsBeforeCut);
  }

  /**
   * Runs what the first run still owes, as far as it `isNeeded`, and this time waits for it.
   * Trials that lack only the judge go last, since the others can show a failure without it.
   */
  *resume(isNeeded: (record: CaseRecord, side: SideName) => boolean): Steps {
    const owed = this.postponed.splice(0).filter(({ record, spec }) => isNeeded(record, spec.side));
    if (this.requests.isStopped || this.requests.headAloneIsDown) return;
    const { unjudged = [], unrun } = Object.groupBy(owed, ({ result }) =>
      result?.outcome === 'unjudged' ? 'unjudged' : 'unrun',
    );
    if (unrun) this.postponed = unjudged;
    const changes = { round: this.round, ...(!unrun && { judgeOptional: undefined }) };
    const due = unrun ?? unjudged;
    const resumed = due.map((each) => again(each, 'resumed', changes));
    yield* this.play(resumed, 'wait');
    due.forEach(({ record, spec, result }, index) => {
      const { results } = record[spec.side];
      // If time ended first, what put the trial off is still why it is missing.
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
  private *play(asked: Asked[], whenBusy: WhenBusy): Steps<{ trials: Trials; putOff: number }> {
    const phase = asked[0]?.spec.phase;
    if (!phase) return { trials: [], putOff: 0 };
    const { requests } = this;
    const standby = phase === 'preview' ? [] : this.standbyFor(asked);
    yield* requests.ask([...asked, ...standby]);
    let putOff: Asked[] = [];
    if (phase !== 'preview') {
      yield* requests.retryOnHead(asked, (record) =>
        this.specify('probe', { record, side: 'base' }),
      );
      const waits = whenBusy === 'wait' || (whenBusy === 'others first' && !servesSome(asked));
      if (waits && !wasInterrupted(asked)) yield* requests.waitFor(asked);
      else if (!requests.isStopped && !requests.headAloneIsDown)
        putOff = asked.filter(({ result }) => isBusy(result));
    }
    for (const each of standby) if (isCompared(each.record)) file(each);
    const isInterrupted = wasInterrupted(asked);
    const isOwed = ({ spec, result }: Asked) =>
      spec.postponable &&
      (result?.outcome === 'postponed' ||
        result?.outcome === 'unjudged' ||
        (isInterrupted && result?.outcome === 'deferred') ||
        (whenBusy === 'put off' && isBusy(result)));
    this.postponed = this.postponed.concat(asked.filter(isOwed));
    this.round++;

    const trials = asked.map(file);
    const pairs = ['screen', 'sweep', 'pair'].includes(phase) ? pairUp(asked, trials) : [];
    if (pairs.length > 0) this.pairRounds.push({ isScreen: phase === 'screen', pairs });
    return { trials, putOff: putOff.length };
  }

  private specify(phase: Phase, want: Want): Asked {
    const { record, side, copy = 0, acceptsUnjudged, ...options } = want;
    const { id, index } = this.nextIn(`${side}/${phase}/${record.name}`);
    // Under other faults than those that showed a flip, it could not reproduce.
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
    const index = this.asked.get(series) ?? 0;
    this.asked.set(series, index + 1);
    return { id: `${index}/${series}`, index };
  }

  /** Without a fresh trial of base, a head that hangs could not be told from a slow provider. */
  private standbyFor(asked: Asked[]): Asked[] {
    if (!hasDistinctBase(this.plan)) return [];
    const paired = new Set(
      asked.flatMap(({ record, spec }) => (spec.side === 'base' ? record : [])),
    );
    return asked
      .filter(({ record }) => gates(record) && !paired.has(record))
      .map(({ record }) => this.specify('standby', { record, side: 'base' }));
  }
}

/** Whether some scenario had all of its trials graded in full. */
function servesSome(asked: Asked[]): boolean {
  const isUsable = ({ result, acceptsUnjudged }: Asked) =>
    result !== undefined && 'trace' in result && (acceptsUnjudged || result.outcome !== 'unjudged');
  return Map.groupBy(asked, ({ record }) => record)
    .values()
    .some((own) => own.every(isUsable));
}

function file({ record, spec, result }: Asked): GradedTrial | undefined {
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
