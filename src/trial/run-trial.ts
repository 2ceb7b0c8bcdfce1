import { randomUUID } from 'node:crypto';
import { type Agent, type Answer, SetupError } from '../agent/agent.js';
import { HarnessError, type Host } from '../host/client.js';
import type { Down } from '../host/protocol.js';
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

const ROUND_ENDED = 'its round has ended';

export interface Trial {
  scenario: Scenario;
  side: Side;
  draw: number;
  agent: Agent;
  host: Host;
  cast: TrialModels;
  masker: Masker;
  /** Its round has ended, so nobody waits for its result any more. */
  signal: AbortSignal;
}

/** Runs one scenario once, in a world of its own. Throws a `ProviderOutage` if it says nothing. */
export async function runTrial(
  trial: Trial,
  alone: boolean,
  earlier?: string,
): Promise<TrialOutcome> {
  let interruption: string | undefined;
  const outcome = await inOwnWorld(trial, async (seat) => {
    const { log, ...conversation } = await talk(trial, seat, alone);
    const { cutShort } = conversation;
    if (trial.signal.aborted) throw new SetupError(ROUND_ENDED);
    if (cutShort?.kind === 'interrupted') {
      interruption = cutShort.message;
      return undefined;
    }
    const agentError =
      cutShort?.kind === 'deferred'
        ? await blameOrDefer(trial, seat.token, cutShort.outage)
        : cutShort?.message;
    const recurred = cutShort?.kind === 'failed' && Boolean(cutShort.exited ?? cutShort.timedOut);
    return grade(trial, seat.token, conversation, agentError, {
      log,
      interruption: earlier === undefined ? undefined : { how: earlier, recurred },
    });
  });
  return outcome ?? runTrial(trial, true, interruption);
}

/** A trial's place at the host. */
interface Seat {
  token: string;
  /** Settles if the host stops the trial, or its round ends. */
  stopped: Promise<Answer>;
}

/** `play` gives nothing, or throws, if it did not have the trial graded. */
async function inOwnWorld<Result>(
  { scenario, side, draw, host, cast, signal }: Trial,
  play: (seat: Seat) => Promise<Result | undefined>,
): Promise<Result | undefined> {
  const token = randomUUID();
  if (signal.aborted) throw new SetupError(ROUND_ENDED);
  const { promise: stopped, resolve } = Promise.withResolvers<Answer>();
  const stop = (message: string) => resolve({ kind: 'failed', message });
  const abandon = () => stop(ROUND_ENDED);
  signal.addEventListener('abort', abandon);
  host.attendants.set(token, {
    describeTools: () => Promise.resolve(side.tools),
    simulate: (call) => cast.simulate(call),
    stop,
  });
  // The host knows better than the agent what was down or broken.
  const discard = () => host.call('discard', { token }).then(throwIfDown);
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
    host.attendants.delete(token);
  }
}

function throwIfDown(down: Down | undefined): void {
  if (down) throw new ProviderOutage(down.outage);
}

async function talk(
  { scenario, side, agent, host, cast }: Trial,
  { token, stopped }: Seat,
  alone: boolean,
): Promise<Conversation & { log: string }> {
  const { proxyUrl } = host;
  const access = { proxyUrl, runToken: token, mcpUrl: `${proxyUrl}/mcp/${token}` };
  // An agent with a memory of its own would mix up the conversations that share its process.
  const session = await agent.startSession(access, alone || scenario.isStateful);
  const beforeNextTurn = () => host.call('nextTurn', { token }).then(throwIfDown);
  try {
    const conversation = await converse(scenario, {
      session,
      stopped,
      cast,
      timeoutS: side.harness.runTimeoutS,
      beforeNextTurn,
    });
    return { ...conversation, log: await session.end() };
  } catch (error) {
    await session.end();
    throw error;
  }
}

/** An agent that dies of an injected 503 has failed the very test that the fault is for. */
async function blameOrDefer(trial: Trial, token: string, outage: Outage): Promise<string> {
  const injected = await trial.host.call('injectedErrors', { token });
  if (!injected.some((error) => outage.reason.includes(error))) throw new ProviderOutage(outage);

  // A real outage may use the same words, but would also stop a trial with no faults.
  const control = { ...trial, scenario: { ...trial.scenario, faults: [] } };
  await inOwnWorld(control, async (own) => {
    const { cutShort } = await talk(control, own, false);
    if (cutShort?.kind === 'deferred') throw new ProviderOutage(cutShort.outage);
  });
  return `gave up on an injected fault: ${outage.reason}`;
}

async function grade(
  { scenario, side, host, cast, masker }: Trial,
  token: string,
  conversation: Conversation,
  agentError: string | undefined,
  { log, interruption }: Pick<Trace, 'log' | 'interruption'>,
): Promise<TrialOutcome> {
  const { turns } = conversation;
  const scored = await host.call('grade', { token, turns, agentError });
  if ('outage' in scored) throw new ProviderOutage(scored.outage);
  requireReadCalls(turns, checksOf(side.harness, scenario), scored);
  const { graded, outage } = await withVerdicts(cast.ask, side.harness, scenario, turns, scored);
  if (outage && !cast.spec.judgeOptional) throw new ProviderOutage(outage);
  const passed = isPass(graded);
  const trace = record(conversation, graded, { log: passed ? '' : log, interruption }, masker);
  const modelMs = cast.waitsSince(0).reduce((total, wait) => total + wait, 0);
  return outage
    ? { outcome: 'unjudged', trace, modelMs, ...outage, reason: masker.message(outage.reason) }
    : { outcome: passed ? 'pass' : 'fail', trace, modelMs };
}
