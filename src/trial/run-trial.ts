import { randomUUID } from 'node:crypto';
import type { Agent } from '../agent/agent.js';
import type { Host } from '../host/client.js';
import type { Graded } from '../host/protocol.js';
import type { Scenario } from '../schema/harness.js';
import { isPass, type Trace } from '../schema/trace.js';
import { type TrialOutcome, usageOf } from '../schema/trial.js';
import { type Conversation, converse } from './conversation.js';
import type { Masker } from './masking.js';

export interface TrialSetting {
  agent: Agent;
  host: Host;
  timeoutS: number;
  masker: Masker;
}

/** Runs one scenario once, in a world of its own. */
export async function runTrial(
  scenario: Scenario,
  setting: TrialSetting,
  alone = false,
): Promise<TrialOutcome> {
  const { agent, host, timeoutS, masker } = setting;
  const token = randomUUID();
  await host.call('open', { token, scenario });
  const session = await agent.startSession(alone);
  const conversation = await converse(scenario, {
    session,
    access: { proxyUrl: host.proxyUrl, runToken: token },
    timeoutS,
    beforeNextTurn: () => host.call('nextTurn', { token }),
  });
  const log = session.end();

  const { turns, cutShort } = conversation;
  if (cutShort && cutShort.kind !== 'failed') {
    await host.call('discard', { token });
    if (cutShort.kind === 'interrupted') return runTrial(scenario, setting, true);
    return { outcome: 'deferred', reason: masker.message(cutShort.message) };
  }

  const graded = await host.call('grade', { token, turns, agentError: cutShort?.message });
  const passed = isPass(graded);
  return {
    outcome: passed ? 'pass' : 'fail',
    trace: record(conversation, graded, passed ? '' : log, masker),
  };
}

/** The one place where a trace is made, and so the one place where secrets leave it. */
function record(
  { turns, warnings }: Conversation,
  graded: Graded,
  log: string,
  masker: Masker,
): Trace {
  return {
    turns: turns.map(({ user, reply }) => ({
      user: masker.text(user),
      reply: reply && masker.text(reply),
    })),
    tool_calls: graded.tool_calls.map((call) => ({
      ...call,
      name: masker.text(call.name),
      args: masker.value(call.args),
      response: masker.value(call.response),
    })),
    world_changes: graded.world_changes.map(({ path, before, after }) => ({
      path: path.map((key) => (typeof key === 'string' ? masker.text(key) : key)),
      before: masker.value(before),
      after: masker.value(after),
    })),
    checks: graded.checks.map((check) => ({
      ...check,
      reason: check.reason && masker.message(check.reason),
    })),
    agent_error: graded.agent_error && masker.message(graded.agent_error),
    log: log ? masker.message(log) : undefined,
    warnings: [...new Set([...warnings, ...graded.warnings])].map((warning) =>
      masker.message(warning),
    ),
    ...usageOf(turns),
  };
}
