import { isCompared } from './plan.js';
import type { CaseRecord, GradedTrial } from './record.js';
import type { Asked } from './requests.js';
import type { Trials } from '../confirm/compare-pair.js';

/** A fresh trial of each side, asked for together. */
export type Pair = Trials & { record: CaseRecord; copy: number };

/** The pairs of one round, in the order in which they were asked for. */
export interface PairRound {
  isScreen: boolean;
  /** `cut` stands for a pair that was stopped while one of its trials was running. */
  pairs: (Pair | 'cut')[];
}

/** A pair is asked for as base's trial and then head's. */
export function pairUp(asked: Asked[], trials: (GradedTrial | undefined)[]): PairRound['pairs'] {
  const pairs: PairRound['pairs'] = [];
  asked.forEach((first, index) => {
    const [{ record, spec }, second] = [first, asked[index + 1]];
    if (spec.side !== 'base' || second?.spec.side !== 'head') return;
    if (second.record !== record || !isCompared(record)) return;
    const [base, head] = [trials[index], trials[index + 1]];
    if (base && head) pairs.push({ record, base, head, copy: spec.copy });
    else if (wasCut(first) || wasCut(second)) pairs.push('cut');
  });
  return pairs;
}

export function finishedPairs({ pairs }: PairRound): Pair[] {
  return pairs.filter((pair) => pair !== 'cut');
}

function wasCut({ result }: Asked): boolean {
  const isStopped = result?.outcome === 'unfinished' || result?.outcome === 'postponed';
  return isStopped && result.elapsedMs > 0;
}
