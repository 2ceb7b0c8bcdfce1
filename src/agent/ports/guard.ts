import { messageOf } from '../../text/errors.js';
import { type Agent, type AgentSession, SetupError, type ToolAccess } from '../agent.js';
import { PortWatch, saysAddressInUse, type WatchedSide } from './watch.js';
import { agentInTurns, type Startable } from './turn-taking.js';

/** A look takes a few milliseconds, so only an agent's first answers each get one. */
const CHECKED_ANSWERS = 3;
const LOOK_EVERY_MS = 250;

/** The trial ran beside another process that needs the same port. It says nothing, and has to run again. */
export class PortClash extends Error {}

/**
 * Runs a review's agents side by side until one turns out to listen on a fixed port, and from then
 * on one process at a time. A network namespace for each would be quicker, but many runners allow
 * none, and it would cut the agent off from the proxy and from services on this machine.
 */
export class PortGuard {
  private readonly watch = new PortWatch();
  /** The agents and trials that run side by side, each with the way to end it. */
  private readonly running = new Set<() => Promise<unknown>>();
  /** Set once a fixed port is known. It settles when all of those have ended. */
  private cleared?: Promise<unknown>;
  private trials = 0;
  private timer?: NodeJS.Timeout;

  /** Starts a side's agent for one round. */
  guard(side: WatchedSide, startable: Startable): Agent {
    this.watch.add(side);
    const inTurns = agentInTurns(startable, async (stop) => {
      await this.cleared;
      await this.watch.release(stop);
    });
    if (this.cleared) return inTurns;

    const started = startable.start(false);
    const stop = () => started.then((agent) => agent.stop?.()).catch(() => undefined);
    started.catch(() => undefined);
    this.running.add(stop);
    let answers = 0;
    let looked = Promise.resolve();
    // Later answers wait too: until the look has ended, they may have come from the other side's server.
    const afterAnswer = () => (++answers <= CHECKED_ANSWERS ? (looked = this.look()) : looked);
    return {
      startSession: (access, alone) =>
        this.cleared
          ? inTurns.startSession(access, alone)
          : this.sideBySide(started, access, alone, afterAnswer),
      stop() {
        inTurns.stop?.();
        void stop();
      },
    };
  }

  private async sideBySide(
    started: Promise<Agent>,
    access: ToolAccess,
    alone: boolean,
    afterAnswer: () => Promise<void>,
  ): Promise<AgentSession> {
    const opening = started.then((agent) => agent.startSession(access, alone));
    let interrupt: (clash: PortClash) => void = () => undefined;
    const interrupted = new Promise<never>((_, reject) => (interrupt = reject));
    interrupted.catch(() => undefined);
    let ending: Promise<string> | undefined;
    const end = () =>
      (ending ??= opening
        .then(
          (session) => session.end(),
          () => '',
        )
        .finally(() => {
          this.running.delete(abort);
          if (--this.trials === 0) clearInterval(this.timer);
        }));
    const abort = () => {
      interrupt(new PortClash());
      return end();
    };
    this.running.add(abort);
    if (this.trials++ === 0)
      this.timer = setInterval(() => void this.look(), LOOK_EVERY_MS).unref();

    const session = await opening.catch(async (error: unknown) => {
      await end();
      this.check(error instanceof SetupError ? messageOf(error) : '');
      throw error;
    });
    return {
      warning: session.warning,
      ask: async (task, timeoutS) => {
        this.check('');
        const answer = await Promise.race([interrupted, session.ask(task, timeoutS)]);
        await afterAnswer();
        this.check('message' in answer ? answer.message : '');
        return answer;
      },
      end: async () => {
        const log = await end();
        this.check(log);
        return log;
      },
    };
  }

  private async look(): Promise<void> {
    if (!this.cleared && (await this.watch.seesFixedPort())) this.takeTurns();
  }

  /** `said` is what a process that ran side by side with others printed, or failed with. */
  private check(said: string): void {
    if (saysAddressInUse(said)) this.takeTurns();
    if (this.cleared) throw new PortClash();
  }

  private takeTurns(): void {
    this.cleared ??= Promise.allSettled([...this.running].map((end) => end()));
  }
}
