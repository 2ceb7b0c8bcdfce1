import type { Outage } from '../../schema/trial.js';
import { errorChain, type ErrorFacts } from './chain.js';
import * as signs from './signs.js';
import { retryAfterIn } from './retry-after.js';

export type OutageKind = Omit<Outage, 'reason'>;

/** `rejected`: the server answered, and the request or its key is at fault. */
type Classification = Outage['cause'] | 'rejected';

/**
 * 5xx statuses that a retry will not fix: not implemented, HTTP version not supported, and a
 * network's sign-in page.
 */
const LASTING_5XX = [501, 505, 511];
/** A request that timed out, and Cloudflare's ways to say that it cannot reach the server. */
const NO_ANSWER_STATUSES = [408, 521, 522, 523, 525, 526, 530];

/** A code or a status in an error's body, as JSON or as Python prints it. */
const CODE_FIELD = /\b(?:type|code|status|error_code)\\*["']?\s*[:=]\s*\\*["']?(\w+)/g;
/** grpc-js puts the code's name at the start of the message. */
const GRPC_CODE = /^\d{1,2} ([A-Z_]+): /;
/** urllib3's message once it has run out of retries. */
const RETRIED_STATUS = /^too many (\d{3}) error responses/;
/** What an agent's own server raises, in FastAPI, Hono or NestJS. */
const WEB_FRAMEWORK_ERROR = /^HTTPException$/i;

/**
 * Classifies an SDK's error as a provider outage (busy, unreachable or out of credit), if it is
 * one.
 */
export function outageIn(error: unknown): OutageKind | undefined {
  const chain = errorChain(error);
  const cause = classify(chain);
  if (cause === undefined || cause === 'rejected') return undefined;
  const retryAfterMs = cause === 'no_credit' ? undefined : retryAfterIn(chain);
  return retryAfterMs === undefined ? { cause } : { cause, retryAfterMs };
}

/**
 * Whether an error is a bug in code, or a request that the server rejected. Neither is an outage.
 */
export function isOwnFault(error: unknown): boolean {
  const chain = errorChain(error);
  const classification = classify(chain);
  return classification ? classification === 'rejected' : chain.slice(0, 1).some(isBug);
}

/** Whether a text holds a model provider's out-of-credit message. */
export function saysNoCredit(text: string): boolean {
  return signs.NO_CREDIT.test(text);
}

function classify([outer, ...causes]: ErrorFacts[]): Classification | undefined {
  if (!outer) return undefined;
  const inner = classify(causes);
  if (signs.NO_ANSWER_MESSAGE.test(outer.message)) return 'unreachable';
  if (isBug(outer)) return inner;

  const labels = labelsOf(outer);
  const has = (pattern: RegExp) => labels.some((label) => pattern.test(label));
  const text = [outer.message, outer.body, ...outer.codes].join('\n');
  const status = statusOf(outer, has);
  if (has(signs.CARD_DECLINED)) return 'rejected';
  if (isUnpaid(status, text)) return 'no_credit';
  if (has(signs.NO_ANSWER_CLASS) || has(signs.NO_ANSWER_CODE)) {
    // LiteLLM calls any error that it does not know a connection error, with status 500.
    const hidesBug = status === 500 && inner === undefined && causes.some(isBug);
    return hidesBug ? 'rejected' : 'unreachable';
  }
  if (status === undefined) return inner;
  if (NO_ANSWER_STATUSES.includes(status)) return 'unreachable';
  if ((status < 500 && status !== 429) || LASTING_5XX.includes(status)) return 'rejected';

  // Without response headers, the status may have been made up by a wrapper, so trust the cause.
  if (inner === 'no_credit' || (inner && !outer.header)) return inner;
  if (status === 429) return signs.TOO_LARGE.test(text) ? 'rejected' : 'busy';
  // A gateway answers 5xx for whatever went wrong behind it.
  if (signs.NO_ANSWER_TEXT.test(`${text}\n${outer.header?.('x-squid-error') ?? ''}`))
    return 'unreachable';
  const isCatchAll =
    outer.status === 500 && !outer.header && (causes.length > 0 || has(WEB_FRAMEWORK_ERROR));
  return isCatchAll || signs.WRONG_KEY.test(text) ? 'rejected' : 'busy';
}

export function isUnpaid(status: number | undefined, text: string): boolean {
  if (status === 402 || saysNoCredit(text)) return true;
  if (status !== 403 && status !== 429) return false;
  return (
    signs.NO_CREDIT_IN_REFUSAL.test(text) ||
    (signs.QUOTA_EXCEEDED.test(text) && !signs.GOOGLE.test(text))
  );
}

/**
 * An error's names and codes. Agents often throw a response body as a message, but the body may be
 * a tool's, so a code in a message counts only if it is clearly a provider's.
 */
function labelsOf({ names, codes, message, body }: ErrorFacts): string[] {
  const codesIn = (text: string) =>
    [...text.matchAll(CODE_FIELD)].flatMap((match) => match.slice(1));
  const isFromSdk = names.some((name) => signs.FAILED_STREAM_CLASS.test(name));
  return [
    ...names,
    ...codes,
    ...codesIn(body),
    ...codesIn(message).filter((code) => isFromSdk || signs.PROVIDER_CODE.test(code)),
    ...(GRPC_CODE.exec(message)?.slice(1) ?? []),
  ];
}

/** The error's HTTP status, or the status that its error code is equivalent to. */
function statusOf(
  { status, message, body }: ErrorFacts,
  has: (pattern: RegExp) => boolean,
): number | undefined {
  if (has(signs.THROTTLED) && (status ?? 400) === 400) return 429;
  if (status !== undefined) return status;
  if (has(signs.RATE_LIMIT_CODE)) return 429;
  if (has(signs.OVERLOADED_CODE)) return 503;
  if (has(/^DEADLINE_EXCEEDED$/)) return 408;
  if (has(/^UNAVAILABLE$/)) return signs.BUSY_TEXT.test(`${message}\n${body}`) ? 503 : 408;
  return Number(RETRIED_STATUS.exec(message)?.[1]) || undefined;
}

function isBug({ names, status }: ErrorFacts): boolean {
  return status === undefined && names.some((name) => signs.BUG_CLASS.test(name));
}
