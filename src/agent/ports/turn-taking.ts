import { memo } from '../../schema/memo.js';
import { type Agent, type AgentSession, SetupError } from '../agent.js';
import { Turns } from './turns.js';

const WARNING =
  'The agent listens on a fixed port, so its processes ran one at a time. For a faster review, have it listen on port 0, or only outside of tests.';

/** Ports belong to the machine, so the reviews of one worker take turns with each other too. */
const turns = new Turns();

export interface Startable {
  /** `isolate` says that it will serve one trial. */
  start(isolate: boolean): Promise<Agent>;
  /** Whether one process serves many trials at once. */
  sharesProcess: boolean;
}

/** An agent that is started anew for each turn, and never runs beside another. `freePorts` ends the last one, and waits for it to go. */
export function agentInTurns(
  startable: Startable,
  freePorts: (stop?: () => void) => Promise<void>,
): Agent {
  const agents = new Map<object, Promise<Agent>>();
  const open = new Set<() => unknown>();
  let isStopped = false;
  let areFree: Promise<void> | undefined;

  const start = async (isolate: boolean) => {
    await (areFree ??= freePorts());
    if (isStopped) throw new SetupError('its round has ended');
    return startable.start(isolate);
  };
  const tidy = async (turn: object) => {
    const agent = await agents.get(turn)?.catch(() => undefined);
    agents.delete(turn);
    if (agent) await freePorts(() => agent.stop?.());
  };

  return {
    async startSession(access, alone): Promise<AgentSession> {
      const isShared = startable.sharesProcess && !alone;
      const place = turns.join(isShared ? startable : undefined);
      const opening = place.begun
        .then(() => memo(agents, place.turn, () => start(!isShared)))
        .then((agent) => agent.startSession(access, alone));
      let isSound = true;
      let ending: Promise<string> | undefined;
      const end = () =>
        (ending ??= opening
          .then(
            (session) => {
              // The shared process is to be replaced, and the new one must not start beside it.
              if (!isSound) place.close();
              return session.end();
            },
            () => '',
          )
          .finally(() => {
            open.delete(end);
            place.leave(() => tidy(place.turn));
          }));
      open.add(end);

      const session = await opening.catch(async (error: unknown) => {
        await end();
        throw error;
      });
      return {
        warning: WARNING,
        async ask(task, timeoutS) {
          isSound = false;
          const answer = await session.ask(task, timeoutS);
          isSound = answer.kind === 'reply' || answer.kind === 'deferred';
          if (!isSound) place.close();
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
