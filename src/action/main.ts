// The Action's entry point: decides the outcome, publishes it and sets the exit code.
import { setFlagsFromString } from 'node:v8';
import { distFolder, runProgram } from '../process/lifecycle.js';
import { readInputs, readPublishingInputs, usesPlatform } from './inputs.js';
import { type Job, openJob } from './job.js';
import { closedPullRequest, earlierRedVerdict } from './no-verdict.js';
import type { NoVerdict, Outcome } from './outcome.js';
import { present } from './presentation.js';
import { draftSkip, eventSkip, pullStatus } from './skips.js';
import { Storage, uploadsReport, usesCache } from './storage.js';
import { publish, publishNoVerdict, writeAnnotations } from './outputs.js';

async function main(): Promise<number> {
  let job: Job | undefined;
  let outcome: Outcome | NoVerdict;
  try {
    job = await openJob(readPublishingInputs());
    job.inputs = readInputs();
    outcome = await decide(job, distFolder(import.meta.url));
  } catch (error) {
    outcome = { kind: 'failure', error };
  }
  if (outcome.kind === 'no-verdict') {
    await publishNoVerdict(outcome);
    return outcome.green ? 0 : 1;
  }
  const shown = present(outcome, job);
  await publish(outcome, shown, job);
  return shown.green ? 0 : 1;
}

/**
 * Skips or reviews the commit. The engine is imported lazily, so a skip that follows from the event
 * alone is fast.
 */
async function decide(job: Job, dist: string): Promise<Outcome | NoVerdict> {
  const skip = job.event.state === 'open' ? eventSkip(job) : undefined;
  if (skip) return (await earlierRedVerdict(job, skip)) ?? skip;

  const onPlatform = usesPlatform(job.inputs);
  const storage =
    !onPlatform && (usesCache(job) || uploadsReport(job)) ? new Storage(dist) : undefined;
  try {
    const [status, red, review] = await Promise.all([
      pullStatus(job),
      earlierRedVerdict(job),
      onPlatform
        ? import('./platform-job.js').then(({ platformJob }) => platformJob)
        : import('./review-job.js').then(({ reviewJob }) => reviewJob),
    ]);
    if (status.state !== 'open') return await closedPullRequest(job, status.state);
    if (red) return red;
    const outcome = eventSkip(job) ?? draftSkip(job, status) ?? (await review(job, dist, storage));
    // A concurrent run may have failed this commit in the meantime, so check again before passing.
    return (present(outcome, job).green && (await earlierRedVerdict(job, outcome))) || outcome;
  } finally {
    storage?.close();
  }
}

// Node's HTTP parser is WebAssembly. Without these flags, Node delays exit to finish optimising it.
setFlagsFromString('--no-wasm-tier-up');
setFlagsFromString('--no-wasm-dynamic-tiering');

void runProgram(main, (error) => {
  writeAnnotations(present({ kind: 'failure', error }).annotations);
  return 1;
});
