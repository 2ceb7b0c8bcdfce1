import { constants } from 'node:os';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { letJsonWriteBigInts } from '../schema/json/integers.js';

/** GitHub's runner waits 7.5 s for a cancelled step, and cleaning up takes some of that. */
const GRACE_MS = 5000;

/** Set while work is under way that would like to wind up before the process ends. */
let windUp: AbortController | undefined;

/** The folder that holds all bundles, given the URL of a file in one of them. */
export function distFolder(bundleUrl: string): string {
  return dirname(dirname(fileURLToPath(bundleUrl)));
}

/**
 * Runs a program that ends green only by saying so: the exit code is 1 until `main` returns
 * another. Signals and crashes leave through `process.exit`, so that clean-up hooks run.
 */
export async function runProgram(
  main: () => Promise<number>,
  reportFailure: (error: unknown) => number,
): Promise<void> {
  process.exitCode = 1;
  letJsonWriteBigInts();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      process.exitCode = 128 + constants.signals[signal];
      if (!windUp || windUp.signal.aborted) process.exit();
      setTimeout(() => process.exit(), GRACE_MS);
      windUp.abort();
    });
  }
  process.on('uncaughtException', (error) => process.exit(reportFailure(error)));
  // A reader that has seen enough, such as `head`, does not change the verdict.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  process.exitCode = await main().catch(reportFailure);
}

/** A signal gives `work` a few seconds to wind up. The process then ends, and nothing is returned. */
export async function cancellable<Result>(
  work: (cancelled: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { signal } = (windUp = new AbortController());
  try {
    return await work(signal);
  } finally {
    windUp = undefined;
    if (signal.aborted) process.exit();
  }
}
