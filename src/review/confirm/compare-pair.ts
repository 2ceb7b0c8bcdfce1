// How the two trials of a pair compare, for the test of the suite as a whole.
import type { Discord } from './evidence.js';
import type { GradedTrial } from '../plan/record.js';
import { FINISHES, passesCheck } from './signals.js';

/** What the suite could get worse at: any of its checks, or its constraints alone. */
export type Trend = 'checks' | 'constraints';

export type Trials = Record<'base' | 'head', GradedTrial>;

/**
 * Head is `worse` if it fails a check that base passes and gains none, and `better` the other way
 * round. Gives nothing for a trade of one check for another, or where both fail alike.
 */
export function comparePair({ base, head }: Trials, trend: Trend): keyof Discord | undefined {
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

export function discordOf(pairs: Trials[], trend: Trend): Discord {
  const discord = { worse: 0, better: 0, both: 0 };
  for (const pair of pairs) {
    const result = comparePair(pair, trend);
    if (result) discord[result]++;
  }
  return discord;
}

/** In how many more pairs head did worse than better. */
export function netOf(pairs: Trials[], trend: Trend): number {
  const { worse, better } = discordOf(pairs, trend);
  return worse - better;
}
