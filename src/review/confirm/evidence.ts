// The statistics of confirmation. Evidence is an e-value: the wealth of a bet, starting at 1, that
// head is worse. docs/internals/noise.md proves the bound on false blocks.
import type { Tally } from '../../schema/review.js';
import type { SideName } from '../../schema/trial.js';

export type Tallies = Record<SideName, Tally>;

/** The chance of blocking a harmless pull request, split among the tests that could. */
export const RISK = { scenarios: 0.006, suite: 0.003, behaviour: 0.001 };

/**
 * A bet starts with `share` of the evidence, and stakes the fraction `stake` of its wealth on each
 * outcome.
 */
type Bet = readonly [share: number, stake: number];

/** The highest stake proves a clean break in four pairs. The lower ones survive some bad luck. */
const SCENARIO_BETS: Bet[] = [
  [0.6, 0.99],
  [0.3, 0.75],
  [0.1, 0.4],
];
const SUITE_BETS: Bet[] = [
  [0.2, 0.2],
  [0.6, 0.55],
  [0.2, 0.9],
];

/** The number of pairs in which head did `worse`, did `better`, or `both` sides passed. */
export interface PairCounts {
  worse: number;
  better: number;
  both: number;
}

/**
 * The evidence that base passes and head fails. If head is no worse, the chance that this ever
 * reaches x is at most 1/x. Only fresh pairs may be counted.
 */
export function scenarioEvidence({ base, head }: Tallies): number {
  const wins = base.passed + head.trials - head.passed;
  return evidenceFrom(SCENARIO_BETS, wins, base.trials + head.trials - wins, 0);
}

/**
 * Like `scenarioEvidence`, but for the bet that head is the worse side whenever a pair's trials
 * differ.
 */
export function suiteEvidence({ worse, better }: PairCounts): number {
  return evidenceFrom(SUITE_BETS, worse, better, 0);
}

/**
 * Only decides whether to run more trials. Pairs that both sides pass lower it, as a broad drop has
 * few.
 */
export function suiteSuspicion({ worse, better, both }: PairCounts): number {
  return evidenceFrom(SUITE_BETS, worse, better, both);
}

/**
 * Only decides whether to run more trials. It is the likelihood ratio of "base mostly passes and
 * head rarely does" to "both sides have the same pass rate".
 */
export function scenarioSuspicion({ base, head }: Tallies): number {
  const pooled = { passed: base.passed + head.passed, trials: base.trials + head.trials };
  return Math.exp(logChance(base, 7, 1) + logChance(head, 0.25, 3) - logChance(pooled, 1, 1));
}

function evidenceFrom(bets: Bet[], wins: number, losses: number, ties: number): number {
  return bets.reduce((total, [share, stake]) => {
    const growth =
      wins * Math.log(1 + stake) +
      losses * Math.log(1 - stake) +
      ties * Math.log(1 - stake ** 2 / 4);
    return total + share * Math.exp(growth);
  }, 0);
}

/**
 * The log probability of a sequence with these counts, if the pass rate is drawn from Beta(a, b).
 */
function logChance({ passed, trials }: Tally, a: number, b: number): number {
  let total = 0;
  for (let seen = 0; seen < trials; seen++)
    total += Math.log((seen < passed ? a + seen : b + seen - passed) / (a + b + seen));
  return total;
}
