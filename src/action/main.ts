import { setFlagsFromString } from 'node:v8';
import { distFolder, runProgram } from '../process/lifecycle.js';
import { readInputs, readPublishingInputs, usesPlatform } from './inputs.js';
import { type Job, openJob } from './job.js';
import type { Outcome } from './outcome.js';
import { present } from './presentation.js';
import { draftSkip, eventSkip } from './skips.js';
import { Storage, uploadsReport, usesCache } from './storage.js';
import { publish, writeAnnotations } from './surfaces.js';

async function main(): Promise<number> {
  let job: Job | undefined;
  let outcome: Outcome;
  try {
    job = await openJob(readPublishingInputs());
    job.inputs = readInputs();
    outcome = await decide(job, distFolder(import.meta.url));
  } catch (error) {
    outcome = { kind: 'failure', error };
  }
  const shown = present(outcome, job);
  await publish(outcome, shown, job);
  return shown.green ? 0 : 1;
}

/** A skip that the event alone settles loads none of the engine. */
async function decide(job: Job, dist: string): Promise<Outcome> {
  const skip = eventSkip(job);
  if (skip) return skip;
  if (usesPlatform(job.inputs))
    return (await draftSkip(job)) ?? (await import('./platform-job.js')).platformJob(job, dist);
  const storage = usesCache(job) || uploadsReport(job) ? new Storage(dist) : undefined;
  try {
    const [draft, { reviewJob }] = await Promise.all([draftSkip(job), import('./review-job.js')]);
    return draft ?? (await reviewJob(job, dist, storage));
  } finally {
    storage?.close();
  }
}

// The HTTP parser is WebAssembly. Node would wait at exit for it to be optimised, to no use.
setFlagsFromString('--no-wasm-tier-up');
setFlagsFromString('--no-wasm-dynamic-tiering');

void runProgram(main, (error) => {
  writeAnnotations(present({ kind: 'failure', error }).annotations);
  return 1;
});
