// Describes a failure without the details of one scenario, so that reports can group scenarios by it.
import { type Case, type Cause, CAUSE_KINDS } from '../../schema/review.js';
import { type CheckResult, describeCheck, type Trace } from '../../schema/trace.js';
import { clip, oneLine } from '../../text/phrases.js';
import { isAboutReply, isBan } from './failed-checks.js';
import { findFailingCall } from './failing-call.js';

const LONGEST_CAUSE = 500;

export function cause(kind: Cause['kind'], text: string): Cause {
  return { kind, text: clip(oneLine(text), LONGEST_CAUSE) };
}

/** Numbers are mostly ids that differ by scenario. One after a colon is a line number, and stays. */
export function crashCause(error: string): Cause {
  return cause('crash', `head ${error.replace(/(?<![:\d])\d+/g, '…')}`);
}

export function checkCause({ criteria }: Case, check: CheckResult, head: Trace): Cause {
  const banned = isBan(check) ? findFailingCall(check, undefined, head) : undefined;
  if (banned) return cause('ban', `head makes a banned call to ${banned.call.name}`);
  // This check has the same wording in every scenario, but a different outcome to look for.
  if (check.type === 'expected_outcome') return cause('check', describeCheck(check));
  const criterion = criteria[head.checks.indexOf(check)] || check.name;
  return check.kind === 'constraint'
    ? cause('constraint', `head breaks a constraint: ${criterion}`)
    : cause(isAboutReply(check) ? 'reply' : 'check', `head fails a check: ${criterion}`);
}

/** Lower is worse. */
export function rankOfCause(first: Cause | undefined): number {
  return CAUSE_KINDS.indexOf(first?.kind ?? 'other');
}
