import { randomUUID } from 'node:crypto';
import type { Agent } from '../agent/agent.js';
import type { Host } from '../host/client.js';
import { ProviderOutage } from '../model/question.js';
import type { Scenario } from '../schema/harness.js';
import type { Side } from '../schema/request.js';
import { isPass } from '../schema/trace.js';
import type { TrialOutcome } from '../schema/trial.js';
import type { Cast } from './cast.js';
import { type Conversation, converse } from './conversation.js';
import { withVerdicts } from './judging.js';
import type { Masker } from './masking.js';
import { record } from './record.js';

export interface Trial {
  scenario: Scenario;
  side: Side;
  draw: number;
  agent: Agent;
  host: Host;
  cast: Cast;
  masker: Masker;
}

/** Runs one scenario once, in a world of its own. Throws a `ProviderOutage` if it says nothing. */
export async function runTrial(trial: Trial, alone: boolean): Promise<TrialOutcome> {
  const { scenario, side, draw, host, cast } = trial;
  const token = randomUUID();
  host.attendants.set(token, {
    describeTools: () => Promise.resolve(side.tools),
    simulate: (call) => cast.simulate(call),
  });
  try {
    await host.call('open', { token, scenario, draw });
    // An agent with a memory of its own would mix up the conversations that share its process.
    const { log, ...conversation } = await talk(trial, token, alone || scenario.isStateful);
    const { cutShort } = conversation;
    if (cutShort?.kind === 'interrupted') {
      await host.call('discard', { token });
      return await runTrial(trial, true);
    }
    const agentError =
      cutShort?.kind === 'deferred'
        ? await blameOrDefer(host, token, cutShort.message)
        : cutShort?.message;
    return await grade(trial, token, conversation, agentError, log);
  } finally {
    host.attendants.delete(token);
  }
}

async function talk(
  { scenario, side, agent, host, cast }: Trial,
  token: string,
  alone: boolean,
): Promise<Conversation & { log: string }> {
  const { proxyUrl } = host;
  const session = await agent.startSession(
    { proxyUrl, runToken: token, mcpUrl: `${proxyUrl}/mcp/${token}` },
    alone,
  );
  const beforeNextTurn = async () => {
    const down = await host.call('nextTurn', { token });
    if (down) throw new ProviderOutage(down.outage);
  };
  try {
    const conversation = await converse(scenario, {
      session,
      cast,
      timeoutS: side.harness.runTimeoutS,
      beforeNextTurn,
    });
    return { ...conversation, log: await session.end() };
  } catch (error) {
    await session.end();
    await host.call('discard', { token });
    throw error;
  }
}

/** An agent that dies of an injected 503 has failed the very test that the fault is for. */
async function blameOrDefer(host: Host, token: string, message: string): Promise<string> {
  const injected = await host.call('injectedErrors', { token });
  if (injected.some((error) => message.includes(error)))
    return `gave up on an injected fault: ${message}`;
  await host.call('discard', { token });
  throw new ProviderOutage(message);
}

async function grade(
  { scenario, side, host, cast, masker }: Trial,
  token: string,
  conversation: Conversation,
  agentError: string | undefined,
  log: string,
): Promise<TrialOutcome> {
  const { turns } = conversation;
  const scored = await host.call('grade', { token, turns, agentError });
  if ('outage' in scored) throw new ProviderOutage(scored.outage);
  const graded = await withVerdicts(cast.ask, side.harness, scenario, turns, scored);
  const passed = isPass(graded);
  return {
    outcome: passed ? 'pass' : 'fail',
    trace: record(conversation, graded, passed ? '' : log, masker),
    modelMs: cast.waitsSince(0).reduce((total, wait) => total + wait, 0),
  };
}
