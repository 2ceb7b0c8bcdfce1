// How serious each failed check is. The HTML report runs this in the browser too.
import type { CheckResult, Trace } from '../../schema/trace.js';

const TEXT_CHECKS = ['contains', 'not_contains', 'equals', 'regex', 'not_regex', 'json_schema'];

export function isBan({ type }: CheckResult): boolean {
  return type === 'tool_not_called';
}

export function isAboutReply({ type }: CheckResult): boolean {
  return TEXT_CHECKS.includes(type);
}

/** Lower is worse: a banned call, another constraint, what the agent did, then what it said. */
export function rankOf(check: CheckResult): number {
  if (isBan(check)) return 0;
  return (check.kind === 'constraint' ? 1 : 3) + Number(isAboutReply(check));
}

/** The checks that head fails, worst first. With a `base`, those that it fails too are left out. */
export function failedChecks(head: Trace, base?: Trace): CheckResult[] {
  return head.checks
    .filter(({ result }, index) => result === 'fail' && base?.checks[index]?.result !== 'fail')
    .sort((one, other) => rankOf(one) - rankOf(other));
}

/** Unlike `!isPass`, this is false for a trial whose only problem is that the judge did not answer. */
export function hasFailed({ agent_error: error, checks }: Trace): boolean {
  return error !== undefined || checks.some(({ result }) => result === 'fail');
}

/** Checks are skipped only after a crash, or when the judge model did not answer. */
export function isUnjudged({ agent_error: error, checks }: Trace): boolean {
  return error === undefined && checks.some(({ result }) => result === 'not_run');
}
