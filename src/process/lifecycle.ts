import { constants } from 'node:os';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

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
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  process.on('uncaughtException', (error) => process.exit(reportFailure(error)));
  // A reader that has seen enough, such as `head`, does not change the verdict.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  process.exitCode = await main().catch(reportFailure);
}
