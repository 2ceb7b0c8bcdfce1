import { openSync, writeSync } from 'node:fs';

/**
 * Watches over the repo code that the host runs. A timer ends a promise that never settles. Code
 * that spins or exits takes the host with it, so its name is left where the main process looks.
 */
export class Supervisor {
  private readonly activity: number;

  constructor(
    activityFile: string,
    private readonly limitS: number,
  ) {
    this.activity = openSync(activityFile, 'w');
  }

  async run<Result>(name: string, work: () => Result | Promise<Result>): Promise<Result> {
    writeSync(this.activity, `${name}\0`, 0);
    const result = work();
    if (!(result instanceof Promise)) return result;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(
        () => reject(new Error(`it did not return within ${this.limitS} s`)),
        this.limitS * 1000,
      );
      void result.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }
}
