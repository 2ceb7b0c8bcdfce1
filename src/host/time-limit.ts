import { createContext, Script } from 'node:vm';
import { child } from '../schema/json.js';

export class TimeLimitError extends Error {
  constructor(seconds: number) {
    super(`it did not return within ${seconds} s`);
  }
}

const context = createContext({});
const callWork = new Script('work()');

/** Bounds repo code. A timer stops a promise that never settles; only `vm` stops a busy loop. */
export async function withinTimeLimit<Result>(
  seconds: number,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  try {
    context.work = work;
    const timeout = Math.ceil(seconds * 1000);
    const result = callWork.runInContext(context, { timeout, displayErrors: false }) as ReturnType<
      typeof work
    >;
    const expiry = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new TimeLimitError(seconds)), timeout);
    });
    return await Promise.race([result, expiry]);
  } catch (error) {
    throw child(error, 'code') === 'ERR_SCRIPT_EXECUTION_TIMEOUT'
      ? new TimeLimitError(seconds)
      : error;
  } finally {
    clearTimeout(timer);
  }
}
