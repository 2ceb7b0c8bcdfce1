import { relative, resolve, sep } from 'node:path';
import * as core from '@actions/core';
import { CHECK_SUMMARY_LIMIT, checkNameFor, postCheckRun } from '../publish/check-run.js';
import { COMMENT_LIMIT, sharedComment, upsertComment } from '../publish/comment.js';
import { explainFailure } from '../publish/github.js';
import { annotate, type Annotation } from '../report/annotations.js';
import { renderText } from '../report/text.js';
import { digestOf } from '../schema/digest.js';
import { messageOf } from '../text/errors.js';

import { usesPlatform } from './inputs.js';
import type { Job } from './job.js';
import type { Outcome } from './outcome.js';
import type { Presentation } from './presentation.js';

/** The runner drops a larger summary whole. The margin is for what else the step may add. */
const SUMMARY_LIMIT = 1_000_000;

/** The runner keeps this many annotations of each level per step. */
const MOST_ANNOTATIONS = 10;

/** Shows the outcome everywhere it can. Whatever cannot be written is a warning, never a verdict. */
export async function publish(outcome: Outcome, shown: Presentation, job?: Job): Promise<void> {
  if (outcome.kind === 'review') core.info(renderText(outcome.review));
  const attempt = (work: () => unknown, explain: (error: unknown) => string) =>
    Promise.resolve()
      .then(work)
      .then(
        () => [],
        (error: unknown) => [explain(error)],
      );

  const withApp = outcome.kind === 'review' && outcome.hasApp ? outcome.review : undefined;
  const problems = await Promise.all([
    attempt(
      () => writeOutputs(shown),
      (error) => `Could not write the outputs: ${messageOf(error)}`,
    ),
    attempt(
      () => core.summary.addRaw(shown.markdown(SUMMARY_LIMIT)).write(),
      (error) => `Could not write the job summary: ${messageOf(error)}`,
    ),
    attempt(
      async () => job && !withApp?.review_id && comment(job, outcome, shown),
      (error) => explainFailure('post the comment', 'pull-requests: write', error),
    ),
    attempt(
      async () => job && !withApp && checkRun(job, shown),
      (error) => explainFailure('post the check run', 'checks: write', error),
    ),
  ]);

  // These go first, so that findings cannot crowd them out.
  const warnings = [...(outcome.kind === 'review' ? outcome.problems : []), ...problems.flat()].map(
    (message) =>
      annotate(
        'warning',
        'Dystopic',
        `${message.replace(/\.?$/, '.')} The verdict is not affected.`,
      ),
  );
  writeAnnotations([...warnings, ...shown.annotations]);
}

export function writeAnnotations(annotations: Annotation[]): void {
  for (const level of ['error', 'warning', 'notice'] as const) {
    for (const { message, title, location } of annotations
      .filter((each) => each.level === level)
      .slice(0, MOST_ANNOTATIONS)) {
      core[level](message, { title, file: location?.file, startLine: location?.line });
    }
  }
}

function writeOutputs({ outputs }: Presentation): void {
  for (const [name, value] of Object.entries(outputs)) core.setOutput(name, value);
}

async function comment(job: Job, outcome: Outcome, shown: Presentation): Promise<void> {
  const { inputs, event, github, runId, attempt } = job;
  if (!inputs.comment || event.pullRequest === null) return;
  const head = (outcome.kind === 'skip' ? undefined : outcome.recourse?.headSha) ?? event.headSha;
  const stamp = { runId, attempt, startedMs: Math.round(performance.timeOrigin), head };
  await upsertComment(github, {
    pullRequest: event.pullRequest,
    ...(usesPlatform(inputs)
      ? sharedComment(platformCommentKey(job), head)
      : { key: [configName(job), inputs.suite], stamp }),
    body: shown.markdown(COMMENT_LIMIT),
    onlyUpdate: outcome.kind === 'skip',
  });
}

async function checkRun(job: Job, shown: Presentation): Promise<void> {
  const { event, inputs } = job;
  // A fork's token cannot write, and a deleted ref's commit is another branch's.
  if (event.fromFork || event.deleted) return;
  const qualifiers = [configName(job), inputs.suite].filter(
    (part) => part !== 'dystopic.yaml' && part !== 'default',
  );
  await postCheckRun(job.github, {
    name: checkNameFor(qualifiers),
    headSha: event.headSha,
    conclusion: shown.conclusion,
    title: shown.title,
    summary: shown.markdown(CHECK_SUMMARY_LIMIT),
  });
}

export function platformCommentKey(job: Job): string {
  return digestOf([configName(job), job.inputs.suite]);
}

export function configName({ workspace, inputs }: Job): string {
  return relative(workspace, resolve(workspace, inputs.config)).replaceAll(sep, '/');
}
