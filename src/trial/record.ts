import type { Graded } from '../host/protocol.js';
import { showValue } from '../schema/json/json.js';
import { LIMITS } from '../schema/limits.js';
import type { Trace } from '../schema/trace.js';
import { usageOf } from '../schema/trial.js';
import { clip } from '../text/phrases.js';
import type { Conversation } from './conversation.js';
import type { Masker } from './masking/masker.js';

const STUB_CHARACTERS = 200;

/** Builds a trial's trace. Every trace is made here, so this is where its secrets are masked. */
export function record(
  { turns, warnings }: Conversation,
  graded: Graded,
  { log, interruption }: Pick<Trace, 'log' | 'interruption'>,
  masker: Masker,
): Trace {
  const [keepArgs, keepResponse, keepPayload] = [
    maskerWithBudget(masker),
    maskerWithBudget(masker),
    maskerWithBudget(masker),
  ];
  return {
    turns: turns.map(({ user, reply }) => ({
      user: masker.text(user),
      reply: reply && masker.text(reply),
    })),
    tool_calls: graded.tool_calls.map((call) => ({
      ...call,
      name: masker.text(call.name),
      actor: call.actor && masker.text(call.actor),
      args: keepArgs(call.args),
      response: keepResponse(call.response),
    })),
    events: graded.events?.map((event) => ({
      ...event,
      kind: masker.text(event.kind),
      actor: event.actor && masker.text(event.actor),
      payload: keepPayload(event.payload),
    })),
    world_changes: graded.world_changes.map(({ path, before, after }) => ({
      path: path.map((key) => (typeof key === 'string' ? masker.key(key) : key)),
      before: masker.value(before),
      after: masker.value(after),
    })),
    checks: graded.checks.map((check) => ({
      ...check,
      reason: check.reason && masker.reason(check.reason),
    })),
    agent_error: graded.agent_error && masker.message(graded.agent_error),
    log: log ? masker.message(log) : undefined,
    interruption: interruption && { ...interruption, how: masker.message(interruption.how) },
    warnings: [...new Set([...warnings, ...graded.warnings])].map((warning) =>
      masker.message(warning),
    ),
    ...usageOf(turns),
  };
}

/**
 * Returns a function that masks values, and truncates them once a size budget is spent. A review
 * holds every trace in memory, including those of an agent stuck in a loop.
 */
function maskerWithBudget(masker: Masker): (value: unknown) => unknown {
  let room: number = LIMITS.keptCharacters;
  return (value) => {
    const masked = masker.value(value);
    const text = showValue(masked);
    if (text.length > Math.max(room, STUB_CHARACTERS)) return clip(text, STUB_CHARACTERS);
    room -= text.length;
    return masked;
  };
}
