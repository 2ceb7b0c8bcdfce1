import { count } from '../text/phrases.js';

export const LIMITS = {
  scenarios: 50_000,
  harnessFileBytes: 64 * 2 ** 20,
  nesting: 100,
  toolCalls: 1_000,
  events: 1_000,
  turns: 50,
  proxyRequestBytes: 10 * 2 ** 20,
  answerBytes: 64 * 2 ** 20,
  logBytes: 256 * 2 ** 10,
  displayedCharacters: 50_000,
  /** The longest delay that a timer holds; past it, Node fires at once. */
  timerMs: 2 ** 31 - 1,
} as const;

export const OVER_CALL_LIMIT = `went over the limit of ${count(LIMITS.toolCalls, 'tool call')}`;

export function megabytes(bytes: number): string {
  return `${bytes / 2 ** 20} MB`;
}
