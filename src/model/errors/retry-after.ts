import type { ErrorFacts } from './chain.js';

const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const AMOUNT =
  /(\d+(?:\.\d+)?) ?(milliseconds?|ms|seconds?|secs?|s|minutes?|mins?|m|hours?|h)(?![a-z])/gi;
/** OpenAI's "try again in 1m5.5s", Azure's "retry after 55 seconds" and Gemini's `"retryDelay": "55s"`. */
const WAIT = new RegExp(
  String.raw`(?:(?:try again|retry) (?:in|after) |retry_?delay\W{1,8})((?:${AMOUNT.source},? ?){1,4})`,
  'i',
);
/** Google's RetryInfo as gRPC prints it, and the header as a log shows it. */
const WAIT_IN_SECONDS = /(?:retry_delay \{\s*seconds|retry-after["']?): ["']?(\d+)/i;

/** How long a provider asked us to wait. A header is more exact than a message. */
export function retryAfterIn(chain: ErrorFacts[]): number | undefined {
  return [
    ...chain.map(({ header }) => header && waitInHeaders(header)),
    ...chain.map(({ message, body }) => waitInText(`${message}\n${body}`)),
  ].find((wait) => wait !== undefined);
}

export function waitInText(text: string): number | undefined {
  const duration = WAIT.exec(text)?.[1];
  if (duration === undefined) return positive(Number(WAIT_IN_SECONDS.exec(text)?.[1]) * 1000);
  const parts = [...duration.toLowerCase().matchAll(AMOUNT)].map(([, amount, unit = '']) => {
    const short = /^(ms|milli)/.test(unit) ? 'ms' : (unit.charAt(0) as keyof typeof UNIT_MS);
    return Number(amount) * UNIT_MS[short];
  });
  return positive(parts.reduce((total, part) => total + part, 0));
}

function waitInHeaders(header: (name: string) => string | undefined): number | undefined {
  const secondsOrDate = header('retry-after') ?? '';
  return (
    positive(Number(header('retry-after-ms') ?? header('x-ms-retry-after-ms'))) ??
    positive(
      /[a-z]/i.test(secondsOrDate)
        ? Date.parse(secondsOrDate) - Date.now()
        : Number(secondsOrDate) * 1000,
    )
  );
}

function positive(ms: number): number | undefined {
  return Number.isFinite(ms) && ms > 0 ? Math.ceil(ms) : undefined;
}
