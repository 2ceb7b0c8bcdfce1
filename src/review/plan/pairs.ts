// Groups a round's trials into pairs of one base trial and one head trial.
import { isCompared } from './plan.js';
import type { CaseRecord, GradedTrial } from './record.js';
import type { RequestedTrial } from './requests.js';
import type { Trials } from '../confirm/compare-pair.js';

/** One fresh trial of a scenario on each side, requested together. */
export type Pair = Trials & { record: CaseRecord; copy: number };

/** A pair that was stopped while one of its trials was running. */
interface CutPair {
  record: CaseRecord;
  isCut: true;
}

/** The pairs of one round, in the order in which they were requested. */
export interface PairRound {
  isScreen: boolean;
  pairs: (Pair | CutPair)[];
}

/** Finds the pairs in a round. Each is requested as base's trial, directly followed by head's. */
export function pairUp(
  requested: RequestedTrial[],
  trials: (GradedTrial | undefined)[],
): PairRound['pairs'] {
  const pairs: PairRound['pairs'] = [];
  requested.forEach((first, index) => {
    const [{ record, spec }, second] = [first, requested[index + 1]];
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

function wasCut({ result }: RequestedTrial): boolean {
  const isStopped = result?.outcome === 'unfinished' || result?.outcome === 'postponed';
  return isStopped && result.elapsedMs > 0;
}
