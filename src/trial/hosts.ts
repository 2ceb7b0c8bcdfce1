import { join } from 'node:path';
import { SetupError } from '../agent/agent.js';
import { type Machine, runSetup } from '../agent/start.js';
import { HarnessError, Host } from '../host/client.js';
import {
  customScorers,
  handlersOf,
  type Harness,
  moduleKey,
  type Source,
} from '../schema/harness.js';
import { memo } from '../schema/memo.js';

/** Starts hosts. The code that they load is checked out and set up once. */
export class Hosts {
  private readonly checkouts = new Map<string, Promise<string>>();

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
    const [addedCheckout, folders] = await Promise.all([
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
    const { scratch, dist, spares, env } = this.machine;
    const root = folders[0]?.[1] ?? addedCheckout;
    const cwd = root === undefined ? scratch.root : join(root, source.folder);
    const checkouts = Object.fromEntries(folders);
    const setup = {
      tools,
      world,
      ledger,
      constraints,
      scorers,
      checkouts,
      addedCheckout,
      repositoryFiles: root === undefined ? undefined : await this.machine.listFiles?.(),
      timeLimitS: runTimeoutS,
      loadLimitS: setupTimeoutS,
    };
    return Host.start(setup, { scratch, dist, spares, cwd, env });
  }

  /** Never a side's checkout, even of the same commit: its agent could change the files. */
  private checkOut(source: Source, timeoutS: number): Promise<string> {
    return memo(this.checkouts, source.commit, async () => {
      const checkout = await this.machine.fetchCode(source);
      if (source.setup === undefined) return checkout;
      await runSetup(
        'harness_setup',
        source.setup,
        join(checkout, source.folder),
        timeoutS,
        this.machine,
      ).catch((error: unknown) => {
        throw error instanceof SetupError ? new HarnessError(error.message) : error;
      });
      return checkout;
    });
  }
}
