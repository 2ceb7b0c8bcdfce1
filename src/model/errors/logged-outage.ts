import * as signs from './signs.js';
import { isUnpaid, type OutageKind, saysNoCredit } from './provider-error.js';
import { waitInText } from './retry-after.js';

/**
 * Only the end of a log is read, since earlier output may show an error that the command recovered
 * from.
 */
const LAST_CHARACTERS = 4000;

/**
 * Finds a provider outage in a failed command's output. `saidBusy` means that its exit code
 * reported a busy provider; without that, only a provider's own out-of-credit message counts.
 */
export function outageInLog(log: string, saidBusy: boolean): OutageKind | undefined {
  const tail = log.slice(-LAST_CHARACTERS);
  if (!saidBusy) return saysNoCredit(tail) ? { cause: 'no_credit' } : undefined;
  if (isUnpaid(signs.PAYMENT_REQUIRED.test(tail) ? 402 : 429, tail)) return { cause: 'no_credit' };

  // The last line that matches anything decides.
  for (const line of tail.split('\n').reverse()) {
    if (signs.WRONG_KEY.test(line) || signs.TOO_LARGE.test(line)) return undefined;
    if (signs.NO_ANSWER_TEXT.test(line)) return { cause: 'unreachable' };
    if (signs.BUSY_TEXT.test(line)) break;
    if (/timed out/i.test(line)) return { cause: 'unreachable' };
  }
  return { cause: 'busy', retryAfterMs: waitInText(tail) };
}
