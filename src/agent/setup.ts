import { setTimeout as sleep } from 'node:timers/promises';
import type { Child } from '../process/child.js';
import { SetupError } from './agent.js';

/** As package managers, git and curl report it. */
const NETWORK_FAULT =
  /\b(ECONNRESET|ETIMEDOUT|EAI_AGAIN|ENETUNREACH|ERR_SOCKET_TIMEOUT|E429|E50[0234])\b|socket hang up|connection (reset|aborted|broken|timed out)|(read|operation|request) timed out|(i\/o|handshake) timeout|temporary failure|(unexpected|early) EOF|too many requests|bad gateway|service unavailable|gateway time-?out/i;

/** Before each further try. */
const NETWORK_PAUSES_MS = [250, 2000, 8000];

class FailedCommand extends SetupError {
  constructor(
    message: string,
    readonly timedOut: boolean,
  ) {
    super(message);
  }
}

/** Waits for a command of a setup. `step` names it in the error. */
export async function finish(step: string, child: Child, timeoutS: number): Promise<void> {
  const exit = await child.finishWithin(timeoutS);
  if (exit.code === 0) return;
  const how = exit.timedOut ? `ran past setup_timeout_s (${timeoutS} s)` : exit.description;
  throw new FailedCommand(`${step} ${how}.\n${child.log.text()}`, exit.timedOut);
}

/**
 * Any failed command gets a second try, since not every passing fault says what it is. A fault of the
 * network gets up to four, unless one of them ran out of time. `attempt` has to start from nothing.
 */
export async function withRetries<Result>(attempt: () => Promise<Result>): Promise<Result> {
  let hasTimedOut = false;
  for (let retries = 0; ; retries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof FailedCommand)) throw error;
      hasTimedOut ||= error.timedOut;
      const isNetwork = !hasTimedOut && NETWORK_FAULT.test(error.message);
      const pauseMs = (isNetwork ? NETWORK_PAUSES_MS : [0])[retries];
      if (pauseMs === undefined) throw error;
      // A review that has ended meanwhile must not wait for this.
      await sleep(pauseMs, undefined, { ref: false });
    }
  }
}
