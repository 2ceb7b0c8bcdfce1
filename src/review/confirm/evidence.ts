// The arithmetic of confirmation. docs/internals/noise.md has the proof of its bound.
import type { Tally } from '../../schema/review.js';
import type { SideName } from '../../schema/trial.js';

export type Tallies = Record<SideName, Tally>;

/** The chance of blocking a harmless pull request, split among the tests that could. */
export const RISK = { scenarios: 0.006, suite: 0.003, behaviour: 0.001 };

/** A bet of this share of the purse, which stakes so much of itself on every outcome. */
type Bet = readonly [share: number, stake: number];

/** The bold bet proves a clean break in four pairs. The others outlast some bad luck. */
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

/** How pairs of trials fell: head did `worse` or `better`, or `both` sides held. */
export interface Discord {
  worse: number;
  better: number;
  both: number;
}

/**
 * The purse of one who starts with 1 and bets that base holds and head does not. If head is no
 * worse, it ever reaches x with a chance of at most 1/x. Only fresh pairs may be counted.
 */
export function scenarioEvidence({ base, head }: Tallies): number {
  const wins = base.passed + head.trials - head.passed;
  return purse(SCENARIO_BETS, wins, base.trials + head.trials - wins, 0);
}

/** The same as `scenarioEvidence`, for one who bets that head does worse whenever the two trials of a pair differ. */
export function suiteEvidence({ worse, better }: Discord): number {
  return purse(SUITE_BETS, worse, better, 0);
}

/** Decides only whether to spend more. In a broad drop, both sides rarely hold. */
export function suiteSuspicion({ worse, better, both }: Discord): number {
  return purse(SUITE_BETS, worse, better, both);
}

/**
 * Decides only whether to spend more: how much likelier the counts are if base mostly holds and
 * head rarely does, than if both have one chance.
 */
export function scenarioSuspicion({ base, head }: Tallies): number {
  const pooled = { passed: base.passed + head.passed, trials: base.trials + head.trials };
  return Math.exp(logChance(base, 7, 1) + logChance(head, 0.25, 3) - logChance(pooled, 1, 1));
}

function purse(bets: Bet[], wins: number, losses: number, ties: number): number {
  return bets.reduce((total, [share, stake]) => {
    const growth =
      wins * Math.log(1 + stake) +
      losses * Math.log(1 - stake) +
      ties * Math.log(1 - stake ** 2 / 4);
    return total + share * Math.exp(growth);
  }, 0);
}

/** Of a sequence with these counts, when the chance of passing is drawn from Beta(a, b). */
function logChance({ passed, trials }: Tally, a: number, b: number): number {
  let total = 0;
  for (let seen = 0; seen < trials; seen++)
    total += Math.log((seen < passed ? a + seen : b + seen - passed) / (a + b + seen));
  return total;
}
