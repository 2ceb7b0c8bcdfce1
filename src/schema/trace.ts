// Helpers for a trace. As with a review, its schema is loaded only where one is validated.
import type { CheckResult, Trace } from './trace-schema.js';

export type { CheckResult, ToolCall, Trace, TraceEvent } from './trace-schema.js';

export function isPass({
  checks,
  agent_error: error,
}: Pick<Trace, 'checks' | 'agent_error'>): boolean {
  return error === undefined && checks.every(({ result }) => result === 'pass');
}

/** Why a trial failed, one line per cause. */
export function describeFailures({ checks, agent_error: error }: Trace): string[] {
  const failed = checks.filter(({ result }) => result === 'fail');
  return [...(error === undefined ? [] : [`the agent ${error}`]), ...failed.map(describeCheck)];
}

/** A failed check's reason, followed by the check's name if the author gave it one. */
export function describeCheck({ name, type, reason = 'failed' }: CheckResult): string {
  return name === type ? reason : `${reason} [${name}]`;
}
