import { join } from 'node:path';
import { outageIn } from '../../model/errors/provider-error.js';
import type { Peer } from '../../process/peer.js';
import { Worker, type WorkerOptions } from '../../process/worker.js';
import { child } from '../../schema/json/json.js';
import { LIMITS, OVER_ANSWER_LIMIT } from '../../schema/limits.js';
import type { Task } from '../../schema/trial.js';
import {
  accessVariables,
  type Agent,
  type AgentSession,
  type Answer,
  loaded,
  SetupError,
  type ToolAccess,
  unanswered,
} from '../agent.js';
import { canFork, forkTrial } from './fork.js';
import type { PythonApi, TrialProcess } from './protocol.js';

export interface PythonAgentOptions extends WorkerOptions {
  python: string;
  checkout: string;
  round: number;
  copy: number;
  file: string;
  name: string;
  isolate: boolean;
  loadTimeoutS: number;
}

/** Every trial has a process of its own: a fork of one that has imported the agent, where that is safe. */
export class PythonAgent implements Agent {
  private template?: Worker<PythonApi>;
  private warning?: string;
  private forks = 0;

  private readonly sockets: string;

  private constructor(private readonly options: PythonAgentOptions) {
    this.sockets = options.scratch.newFolder();
  }

  static async start(options: PythonAgentOptions): Promise<PythonAgent> {
    const agent = new PythonAgent(options);
    if (options.isolate || !canFork(options.scratch)) return agent;
    // Forks share the order of every set. Unless both sides have the same one, luck would pass for a change.
    const seed = {
      PYTHONHASHSEED: options.env.PYTHONHASHSEED ?? String(1 + options.round + 1000 * options.copy),
    };
    const { worker, result: obstacle } = await agent.launch('load_for_forks', seed);
    if (obstacle === null) agent.template = worker;
    else {
      worker.child.kill();
      agent.warning = `Importing the agent ${obstacle}, so each trial imports it anew. For faster trials, do that inside ${options.name}(); or set agent.isolate.`;
    }
    return agent;
  }

  async startSession(access: ToolAccess): Promise<AgentSession> {
    const { template, warning, options } = this;
    const trial = await (template
      ? forkTrial(template, join(this.sockets, String(++this.forks)), options.loadTimeoutS)
      : this.importAnew(access));
    return {
      warning,
      ask: (task, timeoutS) => ask(trial.peer, task, access, timeoutS),
      end: () => trial.end(),
    };
  }

  stop(): void {
    this.template?.child.kill();
  }

  private async importAnew(access: ToolAccess): Promise<TrialProcess> {
    const { worker } = await this.launch('load', accessVariables(access));
    return {
      peer: worker,
      async end() {
        worker.child.kill();
        await worker.child.exited;
        return worker.child.log.text();
      },
    };
  }

  private async launch<Method extends 'load' | 'load_for_forks'>(
    method: Method,
    variables: Record<string, string>,
  ) {
    const { scratch, dist, cwd, env, python, checkout, file, name, loadTimeoutS } = this.options;
    const worker = new Worker<PythonApi>(
      scratch.spawn(python, ['-u', join(dist, 'python', 'launcher.py'), checkout], {
        cwd,
        env: { ...env, ...variables },
        stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
        reads: [this.sockets],
      }),
    );
    const reply = await worker.call(method, { file, name }, loadTimeoutS);
    if (worker.child.process.pid === undefined)
      throw new SetupError(
        `There is no Python at ${python}. Correct agent.python, or have agent.setup make it.`,
      );
    return { worker, result: loaded(file, reply, worker.child, adviceOn) };
  }
}

async function ask(
  peer: Peer<PythonApi>,
  task: Task,
  { proxyUrl, runToken, mcpUrl }: ToolAccess,
  timeoutS: number,
): Promise<Answer> {
  const access = { proxy_url: proxyUrl, run_token: runToken, mcp_url: mcpUrl };
  const answer = await peer.call('ask', { task, access, most_bytes: LIMITS.answerBytes }, timeoutS);
  if (answer.status !== 'done') return unanswered(answer, timeoutS);
  if (child(answer.result, 'too_long')) return { kind: 'failed', message: OVER_ANSWER_LIMIT };
  const failure = child(answer.result, 'failure');
  if (typeof failure !== 'string') return { kind: 'reply', reply: child(answer.result, 'reply') };
  const outage = outageIn(answer.result.error);
  if (outage)
    return { kind: 'deferred', outage: { ...outage, reason: failure.replace(/^raised /, '') } };
  return { kind: 'failed', message: [failure, adviceOn(failure)].filter(Boolean).join('\n') };
}

function adviceOn(message: string): string | undefined {
  if (/No module named '(dystopic|pipelines)\b/.test(message))
    return "The hosted product's SDK is not supported. Call the tools with POST {proxy_url}/tools/{name}, or over MCP.";
  if (/^KeyError: '[A-Z_\d]+'/.test(message))
    return 'If that is a variable, name it in agent.required_env.  The checkout has no .env file that is not committed.';
  if (message.startsWith('SystemExit'))
    return 'Put what only a script should do under: if __name__ == "__main__".';
  return message.includes('No module named')
    ? 'Each side runs in a clean checkout and a new virtual environment; install its packages with agent.setup.'
    : undefined;
}
