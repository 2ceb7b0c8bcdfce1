// The process that runs a JS or TS agent.
import { loadFunction, type RepoFunction } from '../process/load-function.js';
import { serve } from '../process/serve.js';
import type { ToolDescription } from '../schema/harness.js';
import { toJson } from '../schema/json.js';
import type { Task } from '../schema/trial.js';
import { messageOf } from '../text/phrases.js';
import type { Answer, ToolAccess } from './agent.js';
import { callTool } from './call-tool.js';
import { isProviderOutage } from './provider-error.js';

export interface LauncherApi {
  load(agent: { file: string; name: string; tools: ToolDescription[] }): Promise<void>;
  ask(turn: { task: Task; access: ToolAccess }): Promise<Answer>;
  abort(trial: { runToken: string }): void;
}

let run: RepoFunction;
let tools: ToolDescription[];
const running = new Map<string, AbortController>();

serve<LauncherApi>({
  async load(agent) {
    tools = agent.tools;
    run = await loadFunction(agent.file, agent.name);
  },

  async ask({ task, access }) {
    const controller = new AbortController();
    running.set(access.runToken, controller);
    try {
      const reply = await run(task, {
        ...access,
        // A copy each, since SDKs rewrite the schemas that they are given.
        tools: toJson(tools),
        signal: controller.signal,
        callTool: (name: string, args?: unknown) => callTool(access, name, args),
      });
      return { kind: 'reply', reply };
    } catch (error) {
      if (isProviderOutage(error)) return { kind: 'deferred', message: messageOf(error) };
      return {
        kind: 'failed',
        message: `threw ${error instanceof Error ? `${error.name}: ` : ''}${messageOf(error)}`,
      };
    } finally {
      running.delete(access.runToken);
    }
  },

  abort({ runToken }) {
    running.get(runToken)?.abort(new Error('The turn ran past run_timeout_s.'));
  },
});
