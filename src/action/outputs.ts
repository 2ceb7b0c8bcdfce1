// Writes an outcome to the log, step outputs, job summary, annotations, comment and check run.
import { relative, resolve, sep } from 'node:path';
import * as core from '@actions/core';
import { CHECK_SUMMARY_LIMIT, checkNameFor, postCheckRun } from '../publish/check-run.js';
import { COMMENT_LIMIT, sharedComment, upsertComment } from '../publish/comment.js';
import { explainFailure } from '../publish/github.js';
import { annotate, type Annotation } from '../report/annotations.js';
import { prose } from '../report/markdown/syntax.js';
import { renderText } from '../report/text.js';
import { digestOf } from '../schema/json/digest.js';
import { messageOf } from '../text/errors.js';

import { usesPlatform } from './inputs.js';
import type { Job } from './job.js';
import type { NoVerdict, Outcome } from './outcome.js';
import type { Presentation } from './presentation.js';

/**
 * The runner discards a summary over 1 MiB. This leaves room for anything else that the step adds.
 */
const SUMMARY_LIMIT = 1_000_000;

/** The runner keeps this many annotations of each level per step. */
const MAX_ANNOTATIONS = 10;

export const COMPARISON_PREFIX = 'comparison:';

/**
 * Publishes the outcome everywhere. A failure to publish is a warning, and never changes the
 * verdict.
 */
export async function publish(outcome: Outcome, shown: Presentation, job?: Job): Promise<void> {
  if (outcome.kind === 'review') core.info(renderText(outcome.review));
  const postedByApp = outcome.kind === 'review' && outcome.hasApp ? outcome.review : undefined;
  const problems = await Promise.all([
    ...writeToJob(shown.outputs, () => shown.markdown(SUMMARY_LIMIT)),
    attempt(
      async () => job && !postedByApp?.review_id && comment(job, outcome, shown),
      (error) => explainFailure('post the comment', 'pull-requests: write', error, job?.event),
    ),
    attempt(
      async () => job && !postedByApp && checkRun(job, shown),
      (error) => explainFailure('post the check run', 'checks: write', error, job?.event),
    ),
  ]);

  // Write these warnings first, so that findings cannot push them past the annotation limit.
  const warnings = warningsOf([
    ...(outcome.kind === 'review' ? outcome.problems : []),
    ...problems.flat(),
  ]);
  writeAnnotations([...warnings, ...shown.annotations]);
}

export async function publishNoVerdict({
  green,
  title,
  message,
  outputs,
}: NoVerdict): Promise<void> {
  const problems = await Promise.all(
    writeToJob(outputs, () => `### Dystopic · ${title}\n\n${prose(message)}\n`),
  );
  writeAnnotations([
    ...warningsOf(problems.flat()),
    annotate(green ? 'notice' : 'error', `Dystopic: ${title}`, message),
  ]);
}

/** Runs `work`, and returns an explanation if it fails, or an empty list. */
async function attempt(
  work: () => unknown,
  explain: (error: unknown) => string,
): Promise<string[]> {
  try {
    await work();
    return [];
  } catch (error) {
    return [explain(error)];
  }
}

function warningsOf(problems: string[]): Annotation[] {
  return problems.map((message) =>
    annotate('warning', 'Dystopic', `${message.replace(/\.?$/, '.')} The verdict is not affected.`),
  );
}

export function writeAnnotations(annotations: Annotation[]): void {
  for (const level of ['error', 'warning', 'notice'] as const) {
    for (const { message, title, location } of annotations
      .filter((each) => each.level === level)
      .slice(0, MAX_ANNOTATIONS)) {
      core[level](message, { title, file: location?.file, startLine: location?.line });
    }
  }
}

function writeToJob(outputs: Presentation['outputs'], summary: () => string): Promise<string[]>[] {
  return [
    attempt(
      () => Object.entries(outputs).forEach(([name, value]) => core.setOutput(name, value)),
      (error) => `Could not write the outputs: ${messageOf(error)}`,
    ),
    attempt(
      () => core.summary.addRaw(summary()).write(),
      (error) => `Could not write the job summary: ${messageOf(error)}`,
    ),
  ];
}

async function comment(job: Job, outcome: Outcome, shown: Presentation): Promise<void> {
  const { inputs, event, github, runId, attempt } = job;
  if (!inputs.comment || event.pullRequest === null) return;
  const head = (outcome.kind === 'skip' ? undefined : outcome.unblock?.headSha) ?? event.headSha;
  const marker = { runId, attempt, startedMs: Math.round(performance.timeOrigin), head };
  await upsertComment(github, {
    pullRequest: event.pullRequest,
    ...(usesPlatform(inputs)
      ? sharedComment(platformCommentKey(job), head)
      : { key: [configName(job), inputs.suite], marker }),
    body: shown.markdown(COMMENT_LIMIT),
    onlyUpdate: outcome.kind === 'skip',
  });
}

async function checkRun(job: Job, shown: Presentation): Promise<void> {
  const { event } = job;
  // A fork's token cannot post a check run. When a ref is deleted, the run's commit belongs to
  // another branch.
  if (event.fromFork || event.deleted) return;
  await postCheckRun(job.github, {
    name: checkName(job),
    externalId: comparisonId(job),
    headSha: event.headSha,
    conclusion: shown.conclusion,
    title: shown.title,
    summary: shown.markdown(CHECK_SUMMARY_LIMIT),
  });
}

export function checkName(job: Job): string {
  return checkNameFor(
    [configName(job), job.inputs.suite].filter(
      (part) => part !== 'dystopic.yaml' && part !== 'default',
    ),
  );
}

/**
 * Identifies the pull request and its base branch. One commit can be compared with several bases:
 * in two pull requests, or in one whose base branch is changed.
 */
export function comparisonId({ event }: Job): string {
  return COMPARISON_PREFIX + digestOf([event.pullRequest, event.base?.branch ?? null]);
}

export function platformCommentKey(job: Job): string {
  return digestOf([configName(job), job.inputs.suite]);
}

export function configName({ workspace, inputs }: Job): string {
  return relative(workspace, resolve(workspace, inputs.config)).replaceAll(sep, '/');
}
