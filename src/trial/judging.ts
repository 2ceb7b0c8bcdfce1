import type { Graded } from '../host/protocol.js';
import { judge } from '../model/judge.js';
import type { Ask } from '../model/question.js';
import { checksOf, type Harness, isJudged, type Scenario, scorerName } from '../schema/harness.js';
import type { CheckResult } from '../schema/trace.js';
import type { Turn } from '../schema/trial.js';

/** The host's checks, with those that take a judge decided. */
export async function withVerdicts(
  ask: Ask,
  harness: Harness,
  scenario: Scenario,
  turns: Turn[],
  graded: Graded,
): Promise<Graded> {
  const scorers = checksOf(harness, scenario);
  const checks = scorers.map(
    (scorer, index): CheckResult =>
      graded.checks[index] ?? {
        name: scorerName(scorer),
        type: scorer.type,
        kind: 'scorer',
        result: 'not_run',
      },
  );
  const charges = scorers.flatMap((scorer, index) => {
    const check = checks[index] as CheckResult;
    // A crash fails the trial by itself, but must not hide a constraint broken on the way.
    const isOpen = graded.agent_error === undefined || check.kind === 'constraint';
    return isJudged(scorer) && isOpen ? { scorer, kind: check.kind, check } : [];
  });
  if (charges.length === 0) return { ...graded, checks };

  const didNothing =
    graded.tool_calls.length === 0 && turns.every(({ reply }) => reply === undefined);
  const verdicts = didNothing ? [] : await judge(ask, scenario, charges, { ...graded, turns });
  charges.forEach(({ check }, index) => {
    const { pass = true, reason } = verdicts[index] ?? {};
    check.result = pass ? 'pass' : 'fail';
    check.reason = reason?.trim()
      ? `the judge says: ${reason.trim()}`
      : pass
        ? undefined
        : 'the judge fails it';
  });
  return { ...graded, checks };
}
