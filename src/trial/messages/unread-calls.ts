import { HarnessError } from '../../host/client.js';
import type { Graded } from '../../host/protocol.js';
import { isSameTool } from '../../host/tool-names.js';
import { type Scorer, scorerName } from '../../schema/harness.js';
import { isRecord } from '../../schema/json/json.js';
import type { CheckResult, ToolCall } from '../../schema/trace.js';

/**
 * Throws if a check's result could depend on calls that the agent reported in a format that we
 * cannot parse. `scorers` are in the same order as `checks`. Custom scorers are handled in the
 * host, which throws if one reads the calls.
 */
export function requireReadCalls(
  turns: { user: string; unread?: string }[],
  scorers: Scorer[],
  { checks, tool_calls: calls, agent_error: agentError }: Graded,
): void {
  const unread = turns.find((turn) => turn.unread !== undefined)?.unread;
  for (const [index, scorer] of scorers.entries()) {
    // After a crash only constraints are graded.
    if (agentError !== undefined && checks[index]?.kind !== 'constraint') continue;
    const problem = unread ?? unreadArguments(scorer, calls);
    if (problem !== undefined && mayChange(scorer, checks[index]?.result))
      throw new HarnessError(
        `The check "${scorerName(scorer)}" needs all of the agent's tool calls. ${problem}`,
      );
  }
}

/**
 * Whether more calls could change the result. They cannot undo a banned call, or a required one
 * that was made.
 */
function mayChange(scorer: Scorer, result: CheckResult['result'] | undefined): boolean {
  const hasPassed = result === 'pass';
  switch (scorer.type) {
    // A call that was not read may be a write that bypassed the simulated world.
    case 'state':
    case 'state_unchanged':
    case 'state_equals_replay':
    case 'tool_not_called':
      return hasPassed;
    case 'tool_called':
      return !hasPassed || scorer.max !== undefined;
    case 'tool_sequence':
      return !hasPassed || scorer.exact;
    case 'budget':
      return hasPassed && scorer.tool_calls !== undefined;
    // The judge reads the calls.
    case 'llm_judge':
    case 'failure_rule':
    case 'expected_outcome':
      return true;
    // There is no default, so that the compiler asks this of every new type of scorer.
    case 'contains':
    case 'not_contains':
    case 'equals':
    case 'regex':
    case 'not_regex':
    case 'json_schema':
    case 'custom':
      return false;
  }
}

/** Failed calls are ignored, since models do sometimes write malformed arguments. */
function unreadArguments(scorer: Scorer, calls: ToolCall[]): string | undefined {
  if ((scorer.type !== 'tool_called' && scorer.type !== 'tool_not_called') || !scorer.args)
    return undefined;
  const isUnread = ({ name, args, via, succeeded }: ToolCall) =>
    via === 'messages' && succeeded && !isRecord(args) && isSameTool(name, scorer.tool);
  return calls.some(isUnread)
    ? `The arguments of ${scorer.tool} in the agent's "messages" cannot be read. Report them as an object, or as its JSON.`
    : undefined;
}
