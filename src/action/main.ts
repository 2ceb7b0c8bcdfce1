import { distFolder, runProgram } from '../process/lifecycle.js';
import { readInputs, readPublishingInputs } from './inputs.js';
import { type Job, openJob } from './job.js';
import type { Outcome } from './outcome.js';
import { present } from './presentation.js';
import { reviewJob } from './review-job.js';
import { publish, writeAnnotations } from './surfaces.js';

async function main(): Promise<number> {
  let job: Job | undefined;
  let outcome: Outcome;
  try {
    job = await openJob(readPublishingInputs());
    job.inputs = readInputs();
    outcome = await reviewJob(job, distFolder(import.meta.url));
  } catch (error) {
    outcome = { kind: 'failure', error };
  }
  const shown = present(outcome, job);
  await publish(outcome, shown, job);
  return shown.green ? 0 : 1;
}

void runProgram(main, (error) => {
  writeAnnotations(present({ kind: 'failure', error }).annotations);
  return 1;
});
