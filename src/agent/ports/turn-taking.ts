import { memo } from '../../schema/memo.js';
import { type Agent, type AgentSession, ROUND_ENDED, SetupError } from '../agent.js';
import { GroupLock } from './turns.js';

const WARNING =
  'The agent listens on a fixed port, so its processes ran one at a time. For a faster review, have it listen on port 0, or only outside of tests.';

/**
 * One lock per process. Ports belong to the machine, so a worker's reviews wait for each other too.
 */
const portLock = new GroupLock();

export interface Startable {
  /** `isolate` means that the agent will serve only one trial. */
  start(isolate: boolean): Promise<Agent>;
  /** Whether one process serves many trials at once. */
  sharesProcess: boolean;
}

/**
 * Wraps an agent so that it never runs at the same time as another. It is started each time it gets
 * the lock, and stopped before the lock is released. `freePorts` calls `stop`, and waits until the
 * ports are free.
 */
export function serializedAgent(
  startable: Startable,
  freePorts: (stop?: () => void) => Promise<void>,
): Agent {
  const agents = new Map<object, Promise<Agent>>();
  const open = new Set<() => unknown>();
  let isStopped = false;
  let portsFreed: Promise<void> | undefined;

  const start = async (isolate: boolean) => {
    await (portsFreed ??= freePorts());
    if (isStopped) throw new SetupError(ROUND_ENDED);
    return startable.start(isolate);
  };
  const cleanUp = async (slot: object) => {
    const agent = await agents.get(slot)?.catch(() => undefined);
    agents.delete(slot);
    if (agent) await freePorts(() => agent.stop?.());
  };

  return {
    async startSession(access, alone): Promise<AgentSession> {
      const isShared = startable.sharesProcess && !alone;
      const ticket = portLock.join(isShared ? startable : undefined);
      const opening = ticket.begun
        .then(() => memo(agents, ticket.slot, () => start(!isShared)))
        .then((agent) => agent.startSession(access, alone));
      let isHealthy = true;
      let ending: Promise<string> | undefined;
      const end = () =>
        (ending ??= opening
          .then(
            (session) => {
              // The shared process will be replaced. Admit no more trials, or the replacement would
              // start while it still runs.
              if (!isHealthy) ticket.close();
              return session.end();
            },
            () => '',
          )
          .finally(() => {
            open.delete(end);
            ticket.leave(() => cleanUp(ticket.slot));
          }));
      open.add(end);

      const session = await opening.catch(async (error: unknown) => {
        await end();
        throw error;
      });
      return {
        warning: WARNING,
        async ask(task, timeoutS) {
          isHealthy = false;
          const answer = await session.ask(task, timeoutS);
          isHealthy = answer.kind === 'reply' || answer.kind === 'deferred';
          if (!isHealthy) ticket.close();
          return answer;
        },
        end,
      };
    },
    stop() {
      isStopped = true;
      for (const end of open) end();
    },
  };
}
