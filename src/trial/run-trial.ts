import { randomUUID } from 'node:crypto';
import { type Agent, type Answer, ROUND_ENDED, SetupError } from '../agent/agent.js';
import { HarnessError, type Host } from '../host/client.js';
import type { OutageReply } from '../host/protocol.js';
import { ProviderOutage } from '../model/question.js';
import { checksOf, type Scenario } from '../schema/harness.js';
import type { Side } from '../schema/request.js';
import { isPass, type Trace } from '../schema/trace.js';
import type { Outage, TrialOutcome } from '../schema/trial.js';
import type { TrialModels } from './models.js';
import { type Conversation, converse } from './conversation.js';
import { withVerdicts } from './judging.js';
import type { Masker } from './masking/masker.js';
import { record } from './record.js';
import { requireReadCalls } from './messages/unread-calls.js';

export interface Trial {
  scenario: Scenario;
  side: Side;
  draw: number;
  agent: Agent;
  host: Host;
  models: TrialModels;
  masker: Masker;
  /** Aborted when the trial's round ends, after which its result is no longer wanted. */
  signal: AbortSignal;
}

/**
 * Runs one scenario once, in its own world. Throws `ProviderOutage` if an outage voids the result.
 * If a shared agent process dies, the trial is run again in a process of its own.
 */
export async function runTrial(
  trial: Trial,
  alone: boolean,
  earlierInterruption?: string,
): Promise<TrialOutcome> {
  let interruption: string | undefined;
  const outcome = await inOwnWorld(trial, async (handle) => {
    const { log, ...conversation } = await runConversation(trial, handle, alone);
    const { cutShort } = conversation;
    if (trial.signal.aborted) throw new SetupError(ROUND_ENDED);
    if (cutShort?.kind === 'interrupted') {
      interruption = cutShort.message;
      return undefined;
    }
    const agentError =
      cutShort?.kind === 'deferred'
        ? await blameOrDefer(trial, handle.token, cutShort.outage)
        : cutShort?.message;
    const recurred = cutShort?.kind === 'failed' && Boolean(cutShort.exited ?? cutShort.timedOut);
    return grade(trial, handle.token, conversation, agentError, {
      log,
      interruption:
        earlierInterruption === undefined ? undefined : { how: earlierInterruption, recurred },
    });
  });
  return outcome ?? runTrial(trial, true, interruption);
}

/** A trial that is open in the host. */
interface TrialHandle {
  token: string;
  /** Settles if the host stops the trial, or its round ends. */
  stopped: Promise<Answer>;
}

/**
 * Opens a trial in the host and runs `play`, which must return undefined or throw if it did not
 * have the trial graded.
 */
async function inOwnWorld<Result>(
  { scenario, side, draw, host, models, signal }: Trial,
  play: (handle: TrialHandle) => Promise<Result | undefined>,
): Promise<Result | undefined> {
  const token = randomUUID();
  if (signal.aborted) throw new SetupError(ROUND_ENDED);
  const { promise: stopped, resolve } = Promise.withResolvers<Answer>();
  const stop = (message: string) => resolve({ kind: 'failed', message });
  const abandon = () => stop(ROUND_ENDED);
  signal.addEventListener('abort', abandon);
  host.callbacks.set(token, {
    describeTools: () => Promise.resolve(side.tools),
    simulate: (call) => models.simulate(call),
    stop,
  });
  // An outage or a broken tool that the host saw takes priority over the agent's own error.
  const discard = () => host.call('discard', { token }).then(throwIfOutage);
  try {
    await host.call('open', { token, scenario, draw });
    const result = await play({ token, stopped });
    if (result === undefined) await discard();
    return result;
  } catch (error) {
    if (!(error instanceof HarnessError)) await discard();
    throw error;
  } finally {
    signal.removeEventListener('abort', abandon);
    host.callbacks.delete(token);
  }
}

function throwIfOutage(reply: OutageReply | undefined): void {
  if (reply) throw new ProviderOutage(reply.outage);
}

async function runConversation(
  { scenario, side, agent, host, models }: Trial,
  { token, stopped }: TrialHandle,
  alone: boolean,
): Promise<Conversation & { log: string }> {
  const { proxyUrl } = host;
  const access = { proxyUrl, runToken: token, mcpUrl: `${proxyUrl}/mcp/${token}` };
  // An agent that keeps its own memory would mix up conversations that share its process.
  const session = await agent.startSession(access, alone || scenario.isStateful);
  const beforeNextTurn = () => host.call('nextTurn', { token }).then(throwIfOutage);
  try {
    const conversation = await converse(scenario, {
      session,
      stopped,
      models,
      timeoutS: side.harness.runTimeoutS,
      beforeNextTurn,
    });
    return { ...conversation, log: await session.end() };
  } catch (error) {
    await session.end();
    throw error;
  }
}

/**
 * Tells an injected fault from a real outage. An agent that crashes on an injected 503 has failed
 * the scenario, so this returns its error. A real outage is thrown.
 */
async function blameOrDefer(trial: Trial, token: string, outage: Outage): Promise<string> {
  const injected = await trial.host.call('injectedErrors', { token });
  if (!injected.some((error) => outage.reason.includes(error))) throw new ProviderOutage(outage);

  // A real outage may have the same message, so run a control trial without faults to check.
  const control = { ...trial, scenario: { ...trial.scenario, faults: [] } };
  await inOwnWorld(control, async (own) => {
    const { cutShort } = await runConversation(control, own, false);
    if (cutShort?.kind === 'deferred') throw new ProviderOutage(cutShort.outage);
  });
  return `gave up on an injected fault: ${outage.reason}`;
}

async function grade(
  { scenario, side, host, models, masker }: Trial,
  token: string,
  conversation: Conversation,
  agentError: string | undefined,
  { log, interruption }: Pick<Trace, 'log' | 'interruption'>,
): Promise<TrialOutcome> {
  const { turns } = conversation;
  const scored = await host.call('grade', { token, turns, agentError });
  if ('outage' in scored) throw new ProviderOutage(scored.outage);
  requireReadCalls(turns, checksOf(side.harness, scenario), scored);
  const { graded, outage } = await withVerdicts(models.ask, side.harness, scenario, turns, scored);
  if (outage && !models.spec.judgeOptional) throw new ProviderOutage(outage);
  const passed = isPass(graded);
  const trace = record(conversation, graded, { log: passed ? '' : log, interruption }, masker);
  const modelMs = models.waitsSince(0).reduce((total, wait) => total + wait, 0);
  return outage
    ? { outcome: 'unjudged', trace, modelMs, ...outage, reason: masker.message(outage.reason) }
    : { outcome: passed ? 'pass' : 'fail', trace, modelMs };
}
