import { isCompared } from './plan.js';
import type { CaseRecord, GradedTrial } from './record.js';
import type { Asked } from './requests.js';
import type { Trials } from '../confirm/compare-pair.js';

/** A fresh trial of each side, asked for together. */
export type Pair = Trials & { record: CaseRecord; copy: number };

/** A pair that was stopped while one of its trials was running. */
interface CutPair {
  record: CaseRecord;
  isCut: true;
}

/** The pairs of one round, in the order in which they were asked for. */
export interface PairRound {
  isScreen: boolean;
  pairs: (Pair | CutPair)[];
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
    else if (wasCut(first) || wasCut(second)) pairs.push({ record, isCut: true });
  });
  return pairs;
}

export function finishedPairs({ pairs }: PairRound): Pair[] {
  return pairs.filter((pair): pair is Pair => !isCut(pair));
}

/**
 * Each scenario's pairs, up to its first one that was cut short. Failures may finish sooner than
 * passes, so the pairs that finished after that one could be biased against head.
 */
export function pairsBeforeCut({ pairs }: PairRound): Pair[] {
  const cut = new Set<CaseRecord>();
  return pairs.filter((pair): pair is Pair => {
    if (isCut(pair)) cut.add(pair.record);
    return !cut.has(pair.record);
  });
}

export function isCut(pair: Pair | CutPair): pair is CutPair {
  return 'isCut' in pair;
}

function wasCut({ result }: Asked): boolean {
  const isStopped = result?.outcome === 'unfinished' || result?.outcome === 'postponed';
  return isStopped && result.elapsedMs > 0;
}
