import { showPath } from '../../schema/json/json.js';
import type { Trace } from '../../schema/trace.js';
import { clip } from '../../text/phrases.js';

/**
 * Only tool responses and world values are shortened. Cutting the agent's own words could hide its
 * mistake.
 */
const LONGEST_RESPONSE = 10_000;

const DELEGATIONS = ['handoff', 'subagent_message', 'subagent_final'];

export type TrialActivity = Pick<
  Trace,
  'turns' | 'tool_calls' | 'events' | 'world_changes' | 'agent_error'
>;

/** A trial, as a model is shown it. */
export function transcriptOf({
  turns,
  tool_calls: calls,
  events = [],
  world_changes: changes,
  agent_error,
}: TrialActivity) {
  return {
    turns: turns.map(({ user, reply }, index) => ({
      user,
      tool_calls: calls
        .filter(({ turn }) => turn === index)
        .map(({ name, actor, args, response, via }) => ({
          tool: name,
          actor,
          arguments: args,
          [via === 'messages' ? 'response_according_to_the_agent' : 'response']:
            shortened(response),
        })),
      delegation_according_to_the_agent: nonEmpty(
        events
          .filter(({ turn, kind }) => turn === index && DELEGATIONS.includes(kind))
          .map(({ kind, payload }) => ({ kind, payload })),
      ),
      agent_reply: reply,
    })),
    world_changes: changes.map(({ path, before, after }) => ({
      path: showPath(path),
      before: shortened(before),
      after: shortened(after),
    })),
    agent_error,
  };
}

function shortened(value: unknown): unknown {
  const text = JSON.stringify(value ?? null);
  // The cut may split a secret, which masking would then miss.
  return text.length > LONGEST_RESPONSE
    ? clip(text, LONGEST_RESPONSE).replace(/[^\s",]{0,500}$/, '…')
    : value;
}

function nonEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
