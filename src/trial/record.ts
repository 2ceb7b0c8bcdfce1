import type { Graded } from '../host/protocol.js';
import type { Trace } from '../schema/trace.js';
import { usageOf } from '../schema/trial.js';
import type { Conversation } from './conversation.js';
import type { Masker } from './masking.js';

/** The one place where a trace is made, and so the one place where secrets leave it. */
export function record(
  { turns, warnings }: Conversation,
  graded: Graded,
  log: string,
  masker: Masker,
): Trace {
  return {
    turns: turns.map(({ user, reply }) => ({
      user: masker.text(user),
      reply: reply && masker.text(reply),
    })),
    tool_calls: graded.tool_calls.map((call) => ({
      ...call,
      name: masker.text(call.name),
      actor: call.actor && masker.text(call.actor),
      args: masker.value(call.args),
      response: masker.value(call.response),
    })),
    events: graded.events?.map((event) => ({
      ...event,
      kind: masker.text(event.kind),
      actor: event.actor && masker.text(event.actor),
      payload: masker.value(event.payload),
    })),
    world_changes: graded.world_changes.map(({ path, before, after }) => ({
      path: path.map((key) => (typeof key === 'string' ? masker.text(key) : key)),
      before: masker.value(before),
      after: masker.value(after),
    })),
    checks: graded.checks.map((check) => ({
      ...check,
      reason: check.reason && masker.message(check.reason),
    })),
    agent_error: graded.agent_error && masker.message(graded.agent_error),
    log: log ? masker.message(log) : undefined,
    warnings: [...new Set([...warnings, ...graded.warnings])].map((warning) =>
      masker.message(warning),
    ),
    ...usageOf(turns),
  };
}
