import type { ScorerOf } from '../../schema/harness.js';
import { readNumber } from '../../schema/json/integers.js';
import { child, isList, isRecord, mismatches, same, showValue } from '../../schema/json/json.js';
import type { ToolCall } from '../../schema/trace.js';
import { type Turn, usageOf } from '../../schema/trial.js';
import { count } from '../../text/phrases.js';
import { isRoundingOf } from './rounding.js';
import { isSameTool } from '../tool-names.js';

export function scoreCalls(
  scorer: ScorerOf<'tool_called' | 'tool_not_called'>,
  calls: ToolCall[],
): string | undefined {
  const { tool, args, succeeded } = scorer;
  const wanted = scorer.type === 'tool_called';
  const max = scorer.max ?? (wanted ? Infinity : 0);
  const min = wanted ? (scorer.min ?? Math.min(1, max)) : 0;
  const fits = (given: unknown) =>
    min === 0 ? matchesBan(args, given) : mismatches(args, given).length === 0;
  const attempts = calls.filter(({ name }) => isSameTool(name, tool));
  // A call that the proxy refused does not count as a required call, but does count as a banned
  // one.
  const matching = attempts.filter(
    (call) =>
      (!args || fits(call.args)) &&
      (succeeded === undefined ? !wanted || call.via !== 'refused' : call.succeeded === succeeded),
  ).length;
  if (matching >= min && matching <= max) return undefined;

  const how =
    (args ? ` with ${showValue(args)}` : '') +
    (succeeded === undefined ? '' : succeeded ? ' successfully' : ' unsuccessfully');
  const times = `${tool} was called${how} ${count(matching, 'time')}`;
  if (matching > max) return max === 0 ? `${tool} was called${how}` : `${times}, more than ${max}`;
  if (matching > 0) return `${times}, fewer than ${min}`;
  if (attempts.length > 0 && attempts.every(({ via }) => via === 'refused')) {
    return `every call of ${tool} was refused: ${showValue(attempts[0]?.response)}`;
  }
  return `${tool} was never called${how}`;
}

/**
 * Matches banned arguments loosely: 5 equals "5", a list may hold extra items, and a long integer
 * may have been rounded by the agent.
 */
function matchesBan(banned: unknown, given: unknown): boolean {
  if (isList(banned))
    return banned.length === 0
      ? same(banned, given)
      : banned.every((item) => matchesBan(item, given));
  if (isList(given)) return given.some((item) => matchesBan(banned, item));
  if (isRecord(banned))
    return (
      isRecord(given) &&
      Object.entries(banned).every(([key, item]) => matchesBan(item, child(given, key)))
    );
  return (
    banned === given ||
    isTextOf(banned, given) ||
    isTextOf(given, banned) ||
    isRoundingOf(given, banned)
  );
}

/** Whether `text` is the number or boolean `value`, written as a string. */
function isTextOf(text: unknown, value: unknown): boolean {
  if (typeof text !== 'string' || text.trim() === '') return false;
  return typeof value === 'boolean' ? text === String(value) : readNumber(text.trim()) === value;
}

export function scoreSequence(
  { tools, exact }: ScorerOf<'tool_sequence'>,
  calls: ToolCall[],
): string | undefined {
  const reached = calls.reduce(
    (next, { name, via }) =>
      next + Number(isSameTool(name, tools[next] ?? '') && via !== 'refused'),
    0,
  );
  if (reached === tools.length && (!exact || calls.length === tools.length)) return undefined;
  const show = (names: string[]) => names.join(' → ') || 'no calls';
  const actual = calls.map(({ name, via }) => (via === 'refused' ? `${name} (refused)` : name));
  return `expected ${exact ? 'exactly ' : ''}${show(tools)}, got ${show(actual)}`;
}

export function scoreBudget(
  budget: ScorerOf<'budget'>,
  calls: ToolCall[],
  turns: Turn[],
): string | undefined {
  const used = { tool_calls: calls.length, turns: turns.length, ...usageOf(turns) };
  const over = (['tool_calls', 'tokens', 'turns', 'latency_ms'] as const).flatMap((key) =>
    used[key] > (budget[key] ?? Infinity)
      ? `${key} ${used[key]} is over the budget of ${String(budget[key])}`
      : [],
  );
  if (
    budget.tokens !== undefined &&
    turns.some(({ reply, tokens }) => reply !== undefined && tokens === undefined)
  ) {
    over.push('the agent reports no metadata.total_input_tokens or total_output_tokens');
  }
  return over.length > 0 ? over.join('; ') : undefined;
}
