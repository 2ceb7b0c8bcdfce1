import { byText } from '../text/order.js';
import { scenarioEvidence, scenarioSuspicion } from './evidence.js';
import { type CaseRecord, flippedDraw, type SideRecord, tally } from './record.js';
import type { Pair } from './rounds.js';
import { everyTrial, type Signal, talliesOf } from './signals.js';

/** Each round of pairs raises the bar by this factor. */
const IMPATIENCE = 1.15;

/** A case in which head did worse, and what has been made of that. */
export class Suspect {
  /** Its evidence. No trial that helped to pick it is among these. */
  readonly pairs: Pair[] = [];
  readonly proven = new Set<Signal>();
  /** Trials ran out while it still looked bad. */
  inconclusive = false;
  /** The suspicion that it takes to spend more on it. */
  bar = 1;

  constructor(
    readonly record: CaseRecord,
    readonly signals: Signal[],
  ) {}

  /** Whether more trials could well prove something of it. */
  get isOpen(): boolean {
    const followed = flippedDraw(this.record);
    const alike = (side: SideRecord) =>
      followed === undefined
        ? everyTrial(side)
        : everyTrial(side).filter(({ draw }) => draw === followed);
    return this.signals.some(
      (signal) =>
        !this.proven.has(signal) &&
        scenarioSuspicion(talliesOf(this.record, signal, alike)) >= this.bar,
    );
  }

  get isCleared(): boolean {
    return this.proven.size === 0 && !this.inconclusive && !this.isOpen;
  }

  /** The signals share one purse, so having several makes it no easier to convict. */
  get evidence(): number {
    return (
      this.signals.reduce((total, signal) => total + this.evidenceOf(signal), 0) /
      this.signals.length
    );
  }

  /** After a round of pairs. */
  weigh(threshold: number): void {
    this.bar *= IMPATIENCE;
    if (this.evidence < threshold) return;
    for (const signal of this.signals)
      if (this.evidenceOf(signal) >= threshold) this.proven.add(signal);
  }

  private evidenceOf({ holds }: Signal): number {
    return scenarioEvidence({
      base: tally(
        this.pairs.map(({ base }) => base),
        holds,
      ),
      head: tally(
        this.pairs.map(({ head }) => head),
        holds,
      ),
    });
  }
}

/** Takes all of its signals as proven. */
export function convict(suspect: Suspect): Suspect {
  for (const signal of suspect.signals) suspect.proven.add(signal);
  return suspect;
}

/** Where only some can be chosen, the choice must not hang on the order of the suite. */
export const byName = byText(({ record }: { record: CaseRecord }) => record.name);
