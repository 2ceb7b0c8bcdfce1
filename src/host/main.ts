// The host process. It owns the worlds and the tool proxy, and runs the handlers and scorers.
import { isMainThread } from 'node:worker_threads';
import type { Peer, Reply } from '../process/peer.js';
import { serve } from '../process/serve.js';
import { moduleKey } from '../schema/harness.js';
import { letJsonWriteBigInts } from '../schema/json/integers.js';
import { valueAt } from '../schema/json/json.js';
import { serveAddedHandlers } from './tools/added-handlers.js';
import { type GradingContext, grade } from './scorers/grade.js';
import { loadModule } from './modules.js';
import type { TrialCallbacks, OutageReply, HostApi, MainApi } from './protocol.js';
import { startProxy } from './proxy/proxy.js';
import { Session } from './session.js';
import { Supervisor } from './supervisor.js';
import { Toolbox } from './tools/toolbox.js';
import { letDraftsBeCloned } from './world.js';

const sessions = new Map<string, Session | 'ended'>();
let context: GradingContext;
let main: Peer<MainApi>;

function sessionOf(token: string): Session {
  const session = sessions.get(token);
  if (!(session instanceof Session)) throw new Error('The trial has already ended.');
  return session;
}

/** Ends a trial. Later tool calls are refused, so they cannot change what is graded. */
function end(token: string): Session {
  const session = sessionOf(token);
  sessions.set(token, 'ended');
  return session;
}

function outageOf({ outage }: Session): OutageReply | undefined {
  return outage === undefined ? undefined : { outage };
}

function callbacksFor(token: string): TrialCallbacks {
  const unwrap = <Result>(reply: Reply<Result>) => {
    if (reply.status === 'done') return reply.result;
    throw new Error(reply.status === 'threw' ? reply.message : 'The review has ended.');
  };
  return {
    describeTools: () => main.call('describeTools', { token }).then(unwrap),
    simulate: (call) => main.call('simulate', { token, call }).then(unwrap),
    stop: (message) => void main.call('stop', { token, message }),
  };
}

const api: HostApi = {
  async start(setup) {
    process.chdir(setup.cwd);
    const supervisor = new Supervisor(setup.activityFile, setup);
    context = { setup, supervisor, toolbox: await Toolbox.load(setup, supervisor) };
    for (const scorer of setup.scorers)
      await supervisor.load(scorer, () => loadModule(scorer, setup.checkouts[moduleKey(scorer)]));
    return { proxyUrl: await startProxy(sessions) };
  },
  open(params) {
    sessions.set(
      params.token,
      new Session(params, context.setup.world, context.toolbox, callbacksFor(params.token)),
    );
  },
  nextTurn({ token }) {
    const session = sessionOf(token);
    session.turn++;
    return outageOf(session);
  },
  async grade({ token, turns, agentError }) {
    const session = end(token);
    if (agentError !== undefined) session.abandon();
    await session.settled;
    return (
      outageOf(session) ??
      grade(context, session, turns, agentError).catch((error: unknown) => {
        const outage = outageOf(session);
        if (!outage) throw error;
        return outage;
      })
    );
  },
  injectedErrors({ token }) {
    return sessionOf(token)
      .calls.filter(({ via }) => via === 'injected')
      .map(({ response }) => valueAt(response, ['error', 'message']))
      .filter((message) => typeof message === 'string');
  },
  async discard({ token }) {
    if (sessions.get(token) === 'ended') return undefined;
    const session = end(token);
    session.abandon();
    // Rethrow a broken tool's error. The agent would report its 500 as an outage, and the review
    // would be skipped instead of failing.
    await session.settled;
    return outageOf(session);
  },
};

letDraftsBeCloned();
// A handler may create a BigInt even in the added-handlers thread, which never parses JSON.
letJsonWriteBigInts();
if (isMainThread) main = serve<MainApi>(api);
else serveAddedHandlers();
