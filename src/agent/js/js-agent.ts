import { isMissingModule } from '../../process/thrown.js';
import { spawnBundle, Worker, type WorkerOptions } from '../../process/worker.js';
import type { ToolDescription } from '../../schema/harness.js';
import {
  type Agent,
  type AgentSession,
  type Answer,
  requireLoaded,
  ROUND_ENDED,
  SetupError,
  type ToolAccess,
  failedAnswer,
} from '../agent.js';
import type { LauncherApi } from './launcher.js';

export interface JsAgentOptions extends WorkerOptions {
  file: string;
  name: string;
  tools: ToolDescription[];
  isolate: boolean;
  loadTimeoutS: number;
}

/** A launcher with the agent loaded, and how it has been used. */
interface Launch {
  worker: Worker<LauncherApi>;
  ready: Promise<void>;
  served: number;
  active: number;
  /** A retired launcher takes no more trials, and is killed when its last one ends. */
  retired: boolean;
}

/** One warm process serves many trials at once, as it would in production. */
export class JsAgent implements Agent {
  private warm: Launch;
  private stopped = false;

  private constructor(private readonly options: JsAgentOptions) {
    this.warm = this.launch();
  }

  static async start(options: JsAgentOptions): Promise<JsAgent> {
    const agent = new JsAgent(options);
    await agent.warm.ready;
    return agent;
  }

  async startSession(access: ToolAccess, alone: boolean): Promise<AgentSession> {
    if (this.stopped) throw new SetupError(ROUND_ENDED);
    const launch = this.choose(alone || this.options.isolate);
    launch.served++;
    launch.active++;
    await launch.ready;
    const { worker } = launch;
    let isAsking = false;
    return {
      async ask(task, timeoutS): Promise<Answer> {
        isAsking = true;
        const reply = await worker.call('ask', { task, access }, timeoutS);
        isAsking = false;
        if (reply.status === 'done') return reply.result;
        if (reply.status === 'threw') return failedAnswer(reply, timeoutS);

        launch.retired = true;
        void worker.call('abort', access, timeoutS);
        if (launch.served === 1) return failedAnswer(reply, timeoutS);
        const how =
          reply.status === 'exited' ? reply.description : `hung past run_timeout_s (${timeoutS} s)`;
        return { kind: 'interrupted', message: `${how}\n${worker.child.log.text()}` };
      },
      end() {
        launch.retired ||= isAsking;
        if (--launch.active === 0 && launch.retired) worker.child.kill();
        return launch.retired && launch.served === 1 ? worker.child.log.text() : '';
      },
    };
  }

  stop(): void {
    this.stopped = true;
    this.warm.worker.child.kill();
  }

  private choose(alone: boolean): Launch {
    const usable = !this.warm.retired && this.warm.worker.alive;
    if (!alone) return usable ? this.warm : (this.warm = this.launch());
    const launch = usable && this.warm.served === 0 ? this.warm : this.launch();
    launch.retired = true;
    return launch;
  }

  private launch(): Launch {
    const { cwd, file, name, tools, loadTimeoutS } = this.options;
    const worker = new Worker<LauncherApi>(spawnBundle('launcher', this.options));
    const ready = worker
      .call('load', { cwd, file, name, tools }, loadTimeoutS)
      .then((reply) => requireLoaded(file, reply, worker.child, adviceOn));
    return { worker, ready, served: 0, active: 0, retired: false };
  }
}

function adviceOn(message: string): string | undefined {
  return isMissingModule(message)
    ? 'Each side runs in a clean checkout; install its packages with agent.setup.'
    : undefined;
}
