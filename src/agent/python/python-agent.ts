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
  requireLoaded,
  SetupError,
  type ToolAccess,
  failedAnswer,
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

/**
 * Runs each trial in its own process. Where it is safe, that is a fork of a process that has
 * already imported the agent.
 */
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
    // Forks inherit the hash seed, and so the order of every set. Both sides get the same seed, or
    // a lucky order could look like a change in behaviour.
    const seed = {
      PYTHONHASHSEED: options.env.PYTHONHASHSEED ?? String(1 + options.round + 1000 * options.copy),
    };
    const { worker, result: forkBlocker } = await agent.launch('load_for_forks', seed);
    if (forkBlocker === null) agent.template = worker;
    else {
      worker.child.kill();
      agent.warning = `Importing the agent ${forkBlocker}, so each trial imports it anew. For faster trials, move that code into ${options.name}(). To silence this warning, set agent.isolate.`;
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
        `There is no Python at ${python}. Correct agent.python, or create that interpreter in agent.setup.`,
      );
    return { worker, result: requireLoaded(file, reply, worker.child, adviceOn) };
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
  if (answer.status !== 'done') return failedAnswer(answer, timeoutS);
  if (child(answer.result, 'too_long')) return { kind: 'failed', message: OVER_ANSWER_LIMIT };
  const failure = child(answer.result, 'failure');
  if (typeof failure !== 'string') return { kind: 'reply', reply: child(answer.result, 'reply') };
  const outage = outageIn(answer.result.error);
  if (outage)
    return { kind: 'deferred', outage: { ...outage, reason: String(answer.result.summary) } };
  return { kind: 'failed', message: [failure, adviceOn(failure)].filter(Boolean).join('\n') };
}

/** Advice for a common Python error, recognised by Python's own text. */
function adviceOn(message: string): string | undefined {
  if (/No module named '(dystopic|pipelines)\b/.test(message))
    return "The hosted product's SDK is not supported. Call the tools with POST {proxy_url}/tools/{name}, or over MCP.";
  if (/^(raised )?KeyError: '[A-Z_\d]+'/.test(message))
    return 'If that is an environment variable, name it in agent.required_env. An uncommitted .env file is not available to the agent.';
  if (message.startsWith('SystemExit'))
    return 'The file exits when it is imported. Move its script code under: if __name__ == "__main__".';
  return message.includes('No module named')
    ? 'Each side runs in a clean checkout and a new virtual environment; install its packages with agent.setup.'
    : undefined;
}
