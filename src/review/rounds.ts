import type { Consultation, Consulted, Opinion } from '../schema/opinion.js';
import type { Phase, SideName, TrialResult, TrialSpec } from '../schema/trial.js';
import { byText } from '../text/order.js';
import { gates, hasRival, isCompared, type Plan, type Results } from './plan.js';
import { type CaseRecord, flippedDraw, type GradedTrial, gradedTrial } from './record.js';

/** Trials to run now, or questions for the reviewer. */
export type Step = TrialSpec[] | { consultations: Consultation[] };

/** A stretch of a review. It yields work, and carries on once that has results. */
export type Steps<Result = void> = Generator<Step, Result, void>;

export interface Want {
  record: CaseRecord;
  side: SideName;
}

export type Pair = { record: CaseRecord; round: number } & Record<SideName, GradedTrial>;

type Asked = Want & { spec: TrialSpec };

export function on(side: SideName, records: CaseRecord[]): Want[] {
  return records.map((record) => ({ record, side }));
}

/** After such a result no further trial can change the verdict. */
export function endsReview({ outcome, spec }: TrialResult): boolean {
  return (
    outcome === 'broken' ||
    outcome === 'unfinished' ||
    (outcome === 'unavailable' && spec.side === 'head')
  );
}

/** Asks for trials a round at a time, keeps to the cap, and files each result under its case. */
export class Rounds {
  /** The cap is reached, or a result ended the review. Later rounds run nothing. */
  private stopped = false;
  private round = 0;
  private readonly asked = new Map<string, number>();
  readonly probes: TrialResult[] = [];
  /** Every answer of the reviewer, or what came in its place. */
  readonly consulted: Consulted[] = [];
  private spent = 0;
  /** How many trials that were to follow up on the screen said nothing, or never ran. */
  missed = 0;

  constructor(
    readonly plan: Plan,
    private readonly results: Results,
  ) {}

  /** How many more trials the cap allows. */
  get room(): number {
    return Math.max(0, this.plan.maxTrials - this.spent);
  }

  /** Runs the trials in new processes, in this order. One that says nothing gives `undefined`. */
  *run(phase: Phase, wants: Want[]): Steps<(GradedTrial | undefined)[]> {
    const trials = this.stopped || wants.length === 0 ? [] : yield* this.play(phase, wants);
    if (phase !== 'screen' && phase !== 'preview')
      this.missed += wants.length - trials.filter(Boolean).length;
    return trials;
  }

  /** Runs each case on both sides at once, and gives the pairs of which both trials were graded. */
  *pairs(phase: Phase, records: CaseRecord[]): Steps<Pair[]> {
    const trials = yield* this.run(
      phase,
      records.flatMap((record) => [...on('base', [record]), ...on('head', [record])]),
    );
    return records.flatMap((record, index) => {
      const [base, head] = [trials[2 * index], trials[2 * index + 1]];
      return base && head ? { record, base, head, round: this.round - 1 } : [];
    });
  }

  *consult(questions: Omit<Consultation, 'id'>[]): Steps<(Opinion | undefined)[]> {
    // A reviewer that is broken or down will be so for the next question too.
    if (this.consulted.some(({ outcome }) => outcome !== 'opinion')) return [];
    const all = questions.map((each) => ({
      ...each,
      id: this.nextIn(`reviewer/${each.scenario}`).id,
    }));
    const answerTo = ({ id }: Consultation) => this.results.opinions?.get(id);
    while (!all.every(answerTo)) yield { consultations: all.filter((each) => !answerTo(each)) };
    return all.map((each) => {
      const answer = answerTo(each) as Consulted;
      this.consulted.push(answer);
      return 'opinion' in answer ? answer.opinion : undefined;
    });
  }

  private *play(phase: Phase, wants: Want[]): Steps<(GradedTrial | undefined)[]> {
    const asked = wants.map((want) => this.specify(phase, want));
    const standby = phase === 'preview' ? [] : this.standbyFor(wants);
    yield* this.request([...asked, ...standby]);
    const retried = phase === 'preview' ? undefined : yield* this.secondChance(asked);
    for (const each of standby) if (isCompared(each.record)) this.file(each);
    this.round++;
    return asked.map((each) => this.file(retried?.get(each) ?? each));
  }

  private specify(phase: Phase, { record, side }: Want): Asked {
    const { id, index } = this.nextIn(`${side}/${phase}/${record.name}`);
    // Under other faults than those that showed a flip, it could not reproduce.
    const followed = phase === 'screen' || phase === 'rerun' ? undefined : flippedDraw(record);
    const draw = followed ?? index % this.plan.subject.repeats;
    return {
      record,
      side,
      spec: { id, side, scenario: record.name, phase, index, round: this.round, draw },
    };
  }

  private nextIn(series: string): { id: string; index: number } {
    const index = this.asked.get(series) ?? 0;
    this.asked.set(series, index + 1);
    return { id: `${index}/${series}`, index };
  }

  /** Without a fresh trial of base, a head that hangs could not be told from a slow provider. */
  private standbyFor(wants: Want[]): Asked[] {
    if (!hasRival(this.plan)) return [];
    const paired = new Set(wants.filter(({ side }) => side === 'base').map(({ record }) => record));
    return wants
      .filter(({ record }) => gates(record) && !paired.has(record))
      .map(({ record }) => this.specify('standby', { record, side: 'base' }));
  }

  private *request(asked: Asked[]): Steps {
    const { trials } = this.results;
    const specs = asked.map(({ spec }) => spec);
    const affordable = specs.length <= this.room ? specs : fewer(specs, this.room);
    const missing = () => affordable.filter(({ id }) => !trials.has(id));
    while (missing().some(isNeeded)) yield missing();

    for (const spec of specs) {
      const result = trials.get(spec.id);
      if (result && 'trace' in result) this.spent++;
      if (result ? endsReview(result) : isNeeded(spec)) this.stopped = true;
    }
  }

  /** Base may have finished before an outage began, so both are asked again before head is blamed. */
  private *secondChance(asked: Asked[]): Steps<Map<Asked, Asked> | undefined> {
    const { trials } = this.results;
    const deferred = asked.filter(({ spec }) => trials.get(spec.id)?.outcome === 'deferred');
    if (deferred.length === 0 || this.stopped || !hasRival(this.plan)) return undefined;
    const onBase = new Set(
      deferred.filter(({ side }) => side === 'base').map(({ record }) => record),
    );
    const stuck = deferred.find(({ record }) => gates(record) && !onBase.has(record));
    if (!stuck) return undefined;

    const probe = this.specify('probe', { record: stuck.record, side: 'base' });
    const retries = new Map(
      deferred.map((each) => [
        each,
        { ...each, spec: { ...each.spec, id: `retry/${each.spec.id}` } },
      ]),
    );
    yield* this.request([probe, ...retries.values()]);
    const answer = trials.get(probe.spec.id);
    if (answer) this.probes.push(answer);
    for (const [first, { spec }] of retries) {
      const retry = trials.get(spec.id);
      if (!retry || retry.outcome === 'unfinished') retries.delete(first);
    }
    return retries;
  }

  private file({ record, side, spec }: Asked): GradedTrial | undefined {
    const result = this.results.trials.get(spec.id);
    if (!result) return undefined;
    const column = spec.phase === 'preview' ? 'preview' : side;
    record[column].results.push(result);
    if (!('trace' in result)) return undefined;
    const trial = gradedTrial(record, column, result.trace, spec);
    record[column].fresh.push(trial);
    return trial;
  }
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
