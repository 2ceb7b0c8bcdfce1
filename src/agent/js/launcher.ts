// The process that runs a JS or TS agent.
import { setImmediate } from 'node:timers/promises';
import { loadFunction, type RepoFunction } from '../../process/load-function.js';
import { serve } from '../../process/serve.js';
import { describeThrown } from '../../process/thrown.js';
import { withRoundedBounds } from '../../schema/json/dialects.js';
import type { ToolDescription } from '../../schema/harness.js';
import { showValue, toJson } from '../../schema/json/json.js';
import { LIMITS, OVER_ANSWER_LIMIT } from '../../schema/limits.js';
import type { Task } from '../../schema/trial.js';
import { orNothing } from '../../text/or-nothing.js';
import type { Answer, ToolAccess } from '../agent.js';
import { answerAsData } from './answer-data.js';
import { callTool } from './call-tool.js';
import { ModelCalls, watchFetch } from './model-calls.js';

export interface LauncherApi {
  load(agent: { cwd: string; file: string; name: string; tools: ToolDescription[] }): Promise<void>;
  ask(turn: { task: Task; access: ToolAccess }): Promise<Answer>;
  abort(trial: { runToken: string }): void;
}

let run: RepoFunction;
let tools: ToolDescription[];
const running = new Map<string, AbortController>();

serve({
  async load(agent) {
    process.chdir(agent.cwd);
    tools = agent.tools.map((tool) => ({
      ...tool,
      input_schema: withRoundedBounds(tool.input_schema),
    }));
    watchFetch();
    run = await loadFunction(agent.file, agent.name);
  },

  async ask({ task, access }) {
    const controller = new AbortController();
    running.set(access.runToken, controller);
    const calls = new Set<Promise<unknown>>();
    const modelCalls = new ModelCalls();
    const context = {
      ...access,
      // Each turn gets a copy, since SDKs modify the schemas that they are given.
      tools: toJson(tools),
      signal: controller.signal,
      callTool(name: unknown, args?: unknown) {
        if (typeof name !== 'string') throw new TypeError('Call it as callTool(name, args).');
        const call = callTool(access, name, args);
        calls.add(call);
        return call;
      },
    };
    try {
      const reply = answerAsData(await modelCalls.during(() => run(task, context)));
      const outage = modelCalls.outageBehindReply(reply);
      if (outage) return { kind: 'deferred', outage };
      return isTooLong(reply)
        ? { kind: 'failed', message: OVER_ANSWER_LIMIT }
        : { kind: 'reply', reply };
    } catch (error) {
      const outage = modelCalls.outageBehindError(error);
      if (outage) return { kind: 'deferred', outage };
      return {
        kind: 'failed',
        message: `threw ${error instanceof Error ? `${error.name}: ` : ''}${describeThrown(error)}`,
      };
    } finally {
      // Wait for calls that the agent did not await. They would run in production, so they are
      // graded.
      for (const call of calls) await call.catch(() => undefined);
      // Let an unhandled rejection crash the process now, in this trial, rather than after the
      // answer.
      await setImmediate();
      running.delete(access.runToken);
    }
  },

  abort({ runToken }) {
    running.get(runToken)?.abort(new Error('The turn ran past run_timeout_s.'));
  },
} satisfies LauncherApi);

function isTooLong(reply: unknown): boolean {
  const text = typeof reply === 'string' ? reply : orNothing(() => showValue(reply));
  // `text` is undefined only if the JSON is longer than a string can be.
  return (text?.length ?? Infinity) > LIMITS.answerBytes;
}
