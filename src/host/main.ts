// The process that runs the harness's code. It owns the worlds, the proxy and the scorers.
import { isMainThread } from 'node:worker_threads';
import { serve } from '../process/serve.js';
import { moduleKey } from '../schema/harness.js';
import { serveAddedHandlers } from './added-handlers.js';
import { type Bench, grade } from './grade.js';
import { loadModule } from './modules.js';
import type { HostApi } from './protocol.js';
import { startProxy } from './proxy.js';
import { Session } from './session.js';
import { Supervisor } from './supervisor.js';
import { Toolbox } from './toolbox.js';
import { letDraftsBeCloned } from './world.js';

const sessions = new Map<string, Session>();
let bench: Bench;

function sessionOf(token: string): Session {
  const session = sessions.get(token);
  if (!session) throw new Error('The trial has already ended.');
  return session;
}

const api: HostApi = {
  async start(setup) {
    const supervisor = new Supervisor(setup.activityFile, setup.timeLimitS);
    bench = { setup, supervisor, toolbox: await Toolbox.load(setup, supervisor) };
    for (const scorer of setup.scorers)
      await loadModule(scorer, setup.checkouts[moduleKey(scorer)]);
    return { proxyUrl: await startProxy(sessions) };
  },
  open({ token, scenario }) {
    sessions.set(token, new Session(scenario, bench.setup.world, bench.toolbox));
  },
  nextTurn({ token }) {
    sessionOf(token).turn++;
  },
  grade({ token, turns, agentError }) {
    const session = sessionOf(token);
    // From here on, a late call is refused and cannot change what is graded.
    sessions.delete(token);
    return grade(bench, session, turns, agentError);
  },
  discard({ token }) {
    sessions.delete(token);
  },
};

letDraftsBeCloned();
if (isMainThread) serve(api);
else serveAddedHandlers();
