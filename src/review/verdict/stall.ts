// Decides whether a review ran out of time because head is slow, which must not end green.
import type { TrialResult } from '../../schema/trial.js';

/** Two sides of equal speed rarely end together, so head is blamed only past these margins. */
const STALL_RATIO = 1.5;
const STALL_SLACK_MS = 500;

/** Head is also blamed if its delays in all rounds add up to this share of the review's time. */
const LATE_SHARE = 0.25;

/** Whether the time budget ended because of head, going by fresh trials of base. */
export function headUsedTheTime(results: TrialResult[], elapsedMs: number): boolean {
  const rounds: Record<'base' | 'head', TrialResult[]>[] = [];
  for (const result of results) {
    if (result.spec.phase !== 'probe')
      (rounds[result.spec.round] ??= { base: [], head: [] })[result.spec.side].push(result);
  }
  const late = rounds.reduce((sum, { base, head }) => sum + lateness(base, head), 0);
  const last = rounds.at(-1);
  return (
    late > LATE_SHARE * elapsedMs ||
    (last !== undefined && (lateness(last.base, last.head) > 0 || heldUpBase(last.base, last.head)))
  );
}

/** Milliseconds by which head overran. Once base is done, an equally fast head needs about one more trial's time. */
function lateness(base: TrialResult[], head: TrialResult[]): number {
  const latencies = base.flatMap((result) =>
    'trace' in result ? result.trace.latency_ms + (result.modelMs ?? 0) : [],
  );
  if (latencies.length === 0 || latencies.length < base.length) return 0;
  const lastEnd = (results: TrialResult[]) => highest(results.map(({ endedMs }) => endedMs));
  const baseEnd = lastEnd(base);
  // If most of base's results are stored, head has more to run, so ending later does not mean it is slower.
  const onBase = new Set(base.map(({ spec }) => spec.scenario));
  if (head.some(({ spec, endedMs }) => endedMs > baseEnd && !onBase.has(spec.scenario))) return 0;
  return Math.max(0, lastEnd(head) - baseEnd - STALL_RATIO * highest(latencies) - STALL_SLACK_MS);
}

/** With a concurrency of 1, a head that hangs keeps base from finishing too. */
function heldUpBase(base: TrialResult[], head: TrialResult[]): boolean {
  const finished = base.filter((result) => 'trace' in result).length;
  if (finished === 0 || finished === base.length) return false;
  const total = (results: TrialResult[]) =>
    results.reduce((sum, { elapsedMs }) => sum + elapsedMs, 0);
  const basePace = total(base) / finished;
  return total(head) > STALL_RATIO * basePace * head.length;
}

function highest(numbers: number[]): number {
  return numbers.reduce((most, number) => Math.max(most, number), 0);
}
