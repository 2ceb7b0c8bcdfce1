import { openSync, writeSync } from 'node:fs';
import type { ModuleRef } from '../schema/harness.js';
import { orNothing } from '../text/or-nothing.js';
import type { HostSetup } from './protocol.js';

/**
 * Runs repo code in the host, with a timeout for promises that never settle. Code that loops
 * forever or exits takes the host down, so the name of the running code is written to a file, from
 * which the main process reports it.
 */
export class Supervisor {
  private readonly activity: number;
  /** The work that has started and not ended, oldest first. */
  private readonly running: { name: string }[] = [];

  constructor(
    activityFile: string,
    private readonly limits: Pick<HostSetup, 'timeLimitS' | 'loadLimitS'>,
  ) {
    this.activity = openSync(activityFile, 'w');
  }

  /**
   * The limit is doubled so that the main process times out first, and reports which import hung.
   */
  load<Result>({ file }: ModuleRef, work: () => Promise<Result>): Promise<Result> {
    return this.run(`the import of ${file}`, work, 2 * this.limits.loadLimitS);
  }

  async run<Result>(
    name: string,
    work: () => Result | Promise<Result>,
    limitS = this.limits.timeLimitS,
  ): Promise<Result> {
    const task = { name };
    this.running.push(task);
    this.recordActivity();
    try {
      const result = work();
      return result instanceof Promise ? await within(limitS, result) : result;
    } finally {
      this.running.splice(this.running.indexOf(task), 1);
      this.recordActivity();
    }
  }

  private recordActivity(): void {
    // Ignore a failed write: on a full disk, it would be blamed on whichever handler ran next.
    orNothing(() => writeSync(this.activity, `${this.running.at(-1)?.name ?? ''}\0`, 0));
  }
}

function within<Result>(limitS: number, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error(`it did not return within ${limitS} s`)),
      limitS * 1000,
    );
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
