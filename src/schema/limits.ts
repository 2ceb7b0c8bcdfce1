import { count } from '../text/phrases.js';

export const LIMITS = {
  scenarios: 50_000,
  harnessFileBytes: 64 * 2 ** 20,
  /** Reading YAML takes some hundred bytes for each. */
  yamlValues: 4_000_000,
  nesting: 100,
  toolCalls: 1_000,
  events: 1_000,
  turns: 50,
  proxyRequestBytes: 10 * 2 ** 20,
  /** Of one trial's tool calls, with their responses. */
  trafficBytes: 64 * 2 ** 20,
  answerBytes: 64 * 2 ** 20,
  logBytes: 256 * 2 ** 10,
  displayedCharacters: 50_000,
  /** What a trace keeps whole of its calls' arguments, and likewise of their responses and its events. */
  keptCharacters: 500_000,
  /** The longest delay that a timer holds; past it, Node fires at once. */
  timerMs: 2 ** 31 - 1,
} as const;

export const OVER_CALL_LIMIT = `went over the limit of ${count(LIMITS.toolCalls, 'tool call')}`;

export const OVER_ANSWER_LIMIT = `answered with more than the limit of ${megabytes(LIMITS.answerBytes)}`;

export function megabytes(bytes: number): string {
  return `${bytes / 2 ** 20} MB`;
}
