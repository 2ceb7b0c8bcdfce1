import { constants } from 'node:os';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { letJsonWriteBigInts } from '../schema/json/integers.js';

/** GitHub's runner waits 7.5 s for a cancelled step, and cleaning up takes some of that. */
const GRACE_MS = 5000;

/** Set while `cancellable` work is running, which gets time to finish up after a signal. */
let cancellation: AbortController | undefined;

/** The folder that holds all bundles, given the URL of a file in one of them. */
export function distFolder(bundleUrl: string): string {
  return dirname(dirname(fileURLToPath(bundleUrl)));
}

/**
 * Runs a program that fails by default: the exit code is 1 until `main` returns another. Signals
 * and crashes go through `process.exit`, so that clean-up hooks run.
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
      if (!cancellation || cancellation.signal.aborted) process.exit();
      setTimeout(() => process.exit(), GRACE_MS);
      cancellation.abort();
    });
  }
  process.on('uncaughtException', (error) => process.exit(reportFailure(error)));
  // A reader that closes the pipe early, such as `| head`, must not change the exit code.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  process.exitCode = await main().catch(reportFailure);
}

/**
 * Runs `work`. On a signal, `work` gets a few seconds to finish up, and then the process exits
 * without returning.
 */
export async function cancellable<Result>(
  work: (cancelled: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { signal } = (cancellation = new AbortController());
  try {
    return await work(signal);
  } finally {
    cancellation = undefined;
    if (signal.aborted) process.exit();
  }
}
