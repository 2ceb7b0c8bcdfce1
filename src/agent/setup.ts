import { setTimeout as sleep } from 'node:timers/promises';
import type { Child } from '../process/child.js';
import { SetupError } from './agent.js';

/** Network errors, as package managers, git and curl report them. */
const NETWORK_FAULT =
  /\b(ECONNRESET|ETIMEDOUT|EAI_AGAIN|ENETUNREACH|ERR_SOCKET_TIMEOUT|E429|E50[0234])\b|socket hang up|connection (reset|aborted|broken|timed out)|(read|operation|request) timed out|(i\/o|handshake) timeout|temporary failure|(unexpected|early) EOF|too many requests|bad gateway|service unavailable|gateway time-?out/i;

/** The pause before each retry. */
const NETWORK_PAUSES_MS = [250, 2000, 8000];

class FailedCommand extends SetupError {
  constructor(
    message: string,
    readonly timedOut: boolean,
  ) {
    super(message);
  }
}

/** Waits for a setup command, and throws if it fails. `step` names it in the error. */
export async function awaitSetupStep(step: string, child: Child, timeoutS: number): Promise<void> {
  const exit = await child.finishWithin(timeoutS);
  if (exit.code === 0) return;
  const how = exit.timedOut ? `ran past setup_timeout_s (${timeoutS} s)` : exit.description;
  throw new FailedCommand(`${step} ${how}.\n${child.log.text()}`, exit.timedOut);
}

/**
 * Retries a failed setup command once, since not every transient failure can be recognised. A
 * network error gets up to four tries, unless one of them timed out. `attempt` must start from a
 * clean state.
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
      // Unreferenced, so that the pause cannot keep the process alive after the review ends.
      await sleep(pauseMs, undefined, { ref: false });
    }
  }
}
