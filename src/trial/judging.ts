import { setTimeout as sleep } from 'node:timers/promises';
import type { Graded } from '../host/protocol.js';
import { judge, type Verdict } from '../model/roles/judge.js';
import { type Ask, ProviderOutage } from '../model/question.js';
import {
  checkId,
  checksOf,
  type Harness,
  isJudged,
  type Scenario,
  scorerName,
} from '../schema/harness.js';
import type { CheckResult } from '../schema/trace.js';
import { type Outage, type Turn, usageOf } from '../schema/trial.js';

const LONGEST_WAIT_MS = 60_000;
const FIRST_PAUSE_MS = 2000;

/**
 * Asks the judge model to decide the checks that need it. If an `outage` is returned, those checks
 * are still `not_run`.
 */
export async function withVerdicts(
  ask: Ask,
  harness: Harness,
  scenario: Scenario,
  turns: Turn[],
  graded: Graded,
): Promise<{ graded: Graded; outage?: Outage }> {
  const scorers = checksOf(harness, scenario);
  const checks = scorers.map((scorer, index): CheckResult => ({
    id: checkId(scorer),
    ...(graded.checks[index] ?? {
      name: scorerName(scorer),
      type: scorer.type,
      kind: 'scorer',
      result: 'not_run',
    }),
  }));
  const judgedChecks = scorers.flatMap((scorer, index) => {
    const check = checks[index] as CheckResult;
    // After a crash the trial fails anyway, so scorers are skipped. Constraints are still judged,
    // so that the crash cannot hide a violation.
    const isOpen = graded.agent_error === undefined || check.kind === 'constraint';
    return isJudged(scorer) && isOpen ? { scorer, kind: check.kind, check } : [];
  });
  if (judgedChecks.length === 0) return { graded: { ...graded, checks } };

  const didNothing =
    graded.tool_calls.length === 0 && turns.every(({ reply }) => reply === undefined);
  const verdicts = didNothing
    ? []
    : await withRetries(
        () => judge(ask, scenario, judgedChecks, { ...graded, turns }),
        Math.min(usageOf(turns).latency_ms, LONGEST_WAIT_MS),
      );
  if (!Array.isArray(verdicts)) return { graded: { ...graded, checks }, outage: verdicts };
  judgedChecks.forEach(({ check }, index) => {
    const { pass = true, reason } = verdicts[index] ?? {};
    check.result = pass ? 'pass' : 'fail';
    check.reason = reason?.trim()
      ? `the judge says: ${reason.trim()}`
      : pass
        ? undefined
        : 'the judge failed it and gave no reason';
  });
  return { graded: { ...graded, checks } };
}

/** Waiting for a busy judge is cheaper than running a slow agent again. */
async function withRetries(
  ask: () => Promise<Verdict[]>,
  mostWaitMs: number,
): Promise<Verdict[] | Outage> {
  for (let [waitedMs, pauseMs] = [0, FIRST_PAUSE_MS]; ; pauseMs *= 2) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof ProviderOutage)) throw error;
      const { cause, retryAfterMs = 0 } = error.outage;
      const waitMs = Math.max(pauseMs, retryAfterMs);
      waitedMs += waitMs;
      if (cause === 'no_credit' || waitedMs > mostWaitMs) return error.outage;
      // Unreferenced, so that the pause cannot keep the process alive after the review ends.
      await sleep(waitMs, undefined, { ref: false });
    }
  }
}
