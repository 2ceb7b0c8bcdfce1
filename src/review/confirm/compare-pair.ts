// How the two trials of a pair compare, for the test of the suite as a whole.
import type { PairCounts } from './evidence.js';
import type { GradedTrial } from '../plan/record.js';
import { FINISHES, passesCheck } from './signals.js';

/** What the suite could get worse at: any of its checks, or its constraints alone. */
export type Trend = 'checks' | 'constraints';

export type Trials = Record<'base' | 'head', GradedTrial>;

/**
 * Head is `worse` if it fails a check that base passes and passes none that base fails, and
 * `better` the other way round. Returns undefined if each side fails a different check, or both
 * fail alike.
 */
export function comparePair({ base, head }: Trials, trend: Trend): keyof PairCounts | undefined {
  if (base.passed && head.passed) return 'both';
  const seen = { worse: false, better: false, failure: false };
  const note = (onBase: boolean | undefined, onHead: boolean | undefined) => {
    if (onBase === undefined || onHead === undefined || (onBase && onHead)) return;
    seen[onBase ? 'worse' : onHead ? 'better' : 'failure'] = true;
  };
  if (trend === 'checks') note(FINISHES.holds(base), FINISHES.holds(head));
  head.trace.checks.forEach(({ kind }, index) => {
    if (trend === 'checks' || kind === 'constraint')
      note(passesCheck(base, index), passesCheck(head, index));
  });
  if (seen.worse !== seen.better) return seen.worse ? 'worse' : 'better';
  return seen.worse || seen.failure ? undefined : 'both';
}

export function countPairs(pairs: Trials[], trend: Trend): PairCounts {
  const counts = { worse: 0, better: 0, both: 0 };
  for (const pair of pairs) {
    const result = comparePair(pair, trend);
    if (result) counts[result]++;
  }
  return counts;
}

/** The number of pairs in which head did worse, minus those in which it did better. */
export function netOf(pairs: Trials[], trend: Trend): number {
  const { worse, better } = countPairs(pairs, trend);
  return worse - better;
}
