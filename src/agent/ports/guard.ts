import { messageOf } from '../../text/errors.js';
import { type Agent, type AgentSession, SetupError, type ToolAccess } from '../agent.js';
import { PortWatch, saysAddressInUse, type WatchedSide } from './watch.js';
import { serializedAgent, type Startable } from './turn-taking.js';

const SCAN_INTERVAL_MS = 250;

/**
 * The trial ran while another process needed the same port. Its result is void, and it must run
 * again.
 */
export class PortClash extends Error {}

/**
 * Runs a review's agents concurrently until one turns out to listen on a fixed port, and one
 * process at a time from then on. A network namespace per agent would be faster, but many runners
 * do not allow them, and it would cut the agent off from the proxy and from local services.
 */
export class PortGuard {
  private readonly watch = new PortWatch();
  /** A function to stop each agent and trial that is running concurrently. */
  private readonly running = new Set<() => Promise<unknown>>();
  /** Set once a fixed port is found. Settles when everything in `running` has stopped. */
  private drained?: Promise<unknown>;
  private trials = 0;
  private timer?: NodeJS.Timeout;

  /** Starts a side's agent for one round. */
  guard(side: WatchedSide, startable: Startable): Agent {
    this.watch.add(side);
    const serialized = serializedAgent(startable, async (stop) => {
      await this.drained;
      await this.watch.release(stop);
    });
    if (this.drained) return serialized;

    const started = startable.start(false);
    const stop = () => started.then((agent) => agent.stop?.()).catch(() => undefined);
    started.catch(() => undefined);
    this.running.add(stop);
    // A scan takes several milliseconds, so only the first answer triggers one. Later answers wait
    // for it too, since they may have come from the other side's server.
    let scanned: Promise<void> | undefined;
    const afterAnswer = () => (scanned ??= this.scan());
    return {
      startSession: (access, alone) =>
        this.drained
          ? serialized.startSession(access, alone)
          : this.startConcurrentSession(started, access, alone, afterAnswer),
      stop() {
        serialized.stop?.();
        void stop();
      },
    };
  }

  private async startConcurrentSession(
    started: Promise<Agent>,
    access: ToolAccess,
    alone: boolean,
    afterAnswer: () => Promise<void>,
  ): Promise<AgentSession> {
    this.watch.ignoreProxy(access.proxyUrl);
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
      this.timer = setInterval(() => void this.scan(), SCAN_INTERVAL_MS).unref();

    const session = await opening.catch(async (error: unknown) => {
      await end();
      this.throwIfClash(error instanceof SetupError ? messageOf(error) : '');
      throw error;
    });
    return {
      warning: session.warning,
      ask: async (task, timeoutS) => {
        this.throwIfClash('');
        const answer = await Promise.race([interrupted, session.ask(task, timeoutS)]);
        await afterAnswer();
        this.throwIfClash('message' in answer ? answer.message : '');
        return answer;
      },
      end: async () => {
        const log = await end();
        this.throwIfClash(log);
        return log;
      },
    };
  }

  private async scan(): Promise<void> {
    if (!this.drained && (await this.watch.seesFixedPort())) this.serialize();
  }

  /** `output` is what a process that ran concurrently with others printed, or its error message. */
  private throwIfClash(output: string): void {
    if (saysAddressInUse(output)) this.serialize();
    if (this.drained) throw new PortClash();
  }

  private serialize(): void {
    this.drained ??= Promise.allSettled([...this.running].map((end) => end()));
  }
}
