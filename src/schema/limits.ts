import { count } from '../text/phrases.js';

export const LIMITS = {
  scenarios: 50_000,
  harnessFileBytes: 64 * 2 ** 20,
  /** Parsing YAML takes a few hundred bytes of memory per value. */
  yamlValues: 4_000_000,
  nesting: 100,
  toolCalls: 1_000,
  events: 1_000,
  turns: 50,
  proxyRequestBytes: 10 * 2 ** 20,
  /** The total size of one trial's tool calls and their responses. */
  trafficBytes: 64 * 2 ** 20,
  answerBytes: 64 * 2 ** 20,
  logBytes: 256 * 2 ** 10,
  displayedCharacters: 50_000,
  /**
   * How much a trace keeps untruncated. Call arguments, responses and events each get this much.
   */
  keptCharacters: 500_000,
  /** The longest delay that `setTimeout` supports. With a longer one, Node fires at once. */
  timerMs: 2 ** 31 - 1,
} as const;

export const OVER_CALL_LIMIT = `went over the limit of ${count(LIMITS.toolCalls, 'tool call')}`;

export const OVER_ANSWER_LIMIT = `answered with more than the limit of ${megabytes(LIMITS.answerBytes)}`;

export function megabytes(bytes: number): string {
  return `${bytes / 2 ** 20} MB`;
}
