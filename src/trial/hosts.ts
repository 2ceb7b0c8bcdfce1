import { join } from 'node:path';
import { SetupError } from '../agent/agent.js';
import type { Environment } from '../agent/environment.js';
import { Home } from '../agent/home/home.js';
import { awaitSetupStep, withRetries } from '../agent/setup.js';
import type { Machine } from '../agent/start.js';
import { HarnessError, Host } from '../host/client.js';
import {
  customScorers,
  handlersOf,
  type Harness,
  moduleKey,
  type Source,
} from '../schema/harness.js';
import { memo } from '../schema/memo.js';

interface Installed {
  folder: string;
  /** Includes the private home that harness_setup installed into, if there is a harness_setup. */
  env: Environment;
}

/**
 * Starts host processes. The handlers and scorers of each commit are checked out and set up once.
 */
export class Hosts {
  private readonly checkouts = new Map<string, Promise<Installed>>();

  constructor(
    private readonly machine: Machine,
    private readonly headCommit: string,
  ) {}

  start(harness: Harness): Promise<Host> {
    return this.launch(harness).catch((error: unknown) => {
      if (!(error instanceof HarnessError)) throw error;
      const whose = harness.source.commit === this.headCommit ? "head's" : "the base branch's";
      throw new HarnessError(`In ${whose} copy: ${error.message}`);
    });
  }

  private async launch(harness: Harness): Promise<Host> {
    const { tools, world, ledger, constraints, source, code, runTimeoutS, setupTimeoutS } = harness;
    const scorers = customScorers(harness);
    const modules = [...scorers, ...handlersOf({ tools: tools.filter((tool) => !tool.untrusted) })];
    const untrusted = tools.find((tool) => tool.untrusted)?.untrusted;
    const [added, installed] = await Promise.all([
      untrusted && this.checkOut(untrusted.source, setupTimeoutS),
      Promise.all(
        modules
          .map(moduleKey)
          .map(
            async (key) =>
              [key, await this.checkOut(code.get(key)?.source ?? source, setupTimeoutS)] as const,
          ),
      ),
    ]);
    const { scratch, dist, prestarted } = this.machine;
    const { folder: root, env = this.machine.env } = installed[0]?.[1] ?? added ?? {};
    const cwd = root === undefined ? scratch.root : join(root, source.folder);
    const checkouts = Object.fromEntries(installed.map(([key, { folder }]) => [key, folder]));
    const setup = {
      tools,
      world,
      ledger,
      constraints,
      scorers,
      checkouts,
      addedCheckout: added?.folder,
      repositoryFiles: root === undefined ? undefined : await this.machine.listFiles?.(),
      timeLimitS: runTimeoutS,
      loadLimitS: setupTimeoutS,
    };
    return Host.start(setup, { scratch, dist, prestarted, cwd, env });
  }

  /**
   * Never reuses a side's checkout, even of the same commit, because its agent could change the
   * files.
   */
  private checkOut(source: Source, timeoutS: number): Promise<Installed> {
    return memo(this.checkouts, source.commit, () =>
      withRetries(() => this.install(source, timeoutS)).catch((error: unknown) => {
        throw error instanceof SetupError ? new HarnessError(error.message) : error;
      }),
    );
  }

  private async install(source: Source, timeoutS: number): Promise<Installed> {
    const { machine } = this;
    const folder = await machine.fetchCode(source);
    if (source.setup === undefined) return { folder, env: machine.env };
    const home = new Home(machine.scratch, folder, machine.env);
    home.fill(source.setup);
    const env = { ...machine.env, ...home.variables };
    const options = { shell: true, cwd: join(folder, source.folder), env };
    await awaitSetupStep(
      'harness_setup',
      machine.scratch.spawn(source.setup, [], options),
      timeoutS,
    );
    return { folder, env };
  }
}
