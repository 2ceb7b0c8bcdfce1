import { type CheckRun, conclusionOf } from '../publish/check-run.js';
import { annotate, type Annotation, annotationsOf } from '../report/annotations.js';
import { type MarkdownContext, renderMarkdown, renderNotice } from '../report/markdown/render.js';
import { describeOverride, headline, platformUnblockHints } from '../report/wording.js';
import { describeFailure, PreflightError } from '../schema/preflight.js';
import type { Review } from '../schema/review.js';
import { repositoryUrl, type Job, runUrl } from './job.js';
import { type Outcome, SKIPPED_TITLE } from './outcome.js';
import { unblockHints } from './unblock-hints.js';

/** An outcome, rendered for each place where the Action shows it. */
export interface Presentation {
  /** Whether the job succeeds. */
  green: boolean;
  conclusion: CheckRun['conclusion'];
  title: string;
  annotations: Annotation[];
  outputs: Record<string, string | number>;
  markdown(limit: number): string;
}

/** There is no `job` when the inputs or the event could not be read. */
export function present(outcome: Outcome, job?: Job): Presentation {
  const links = job && linksOf(job);
  if (outcome.kind === 'skip') {
    return {
      green: true,
      conclusion: 'neutral',
      title: `${SKIPPED_TITLE}: ${outcome.reason}`,
      annotations: [annotate('notice', `Dystopic: skipped (${outcome.reason})`, outcome.message)],
      outputs: { status: 'skipped', 'skip-reason': outcome.reason },
      markdown: (limit) => renderNotice('skipped', outcome.message, { limit, ...links }),
    };
  }

  const shown =
    outcome.kind === 'review' ? presentReview(outcome.review, job) : presentFailure(outcome);
  const unblock = shown.green ? undefined : outcome.unblock;
  const refusals = unblock?.refusals ?? [];
  const review = outcome.kind === 'review' ? outcome.review : undefined;
  const inMergeQueue = links?.inMergeQueue === true;
  const hints = unblock
    ? unblockHints(unblock, inMergeQueue, review)
    : review
      ? platformUnblockHints(review, inMergeQueue)
      : [];
  return {
    ...shown,
    annotations: [
      ...refusals.map((refusal) => annotate('warning', 'Dystopic', refusal)),
      ...shown.annotations,
      ...hints.map(({ text, command }) => annotate('notice', 'Dystopic', `${text}\n${command}`)),
    ],
    markdown: (limit) => shown.markdown({ limit, ...links, refusals, unblockHints: hints }),
  };
}

type PartialPresentation = Omit<Presentation, 'markdown'> & {
  markdown(context: MarkdownContext): string;
};

function presentFailure({
  error,
  override,
}: Extract<Outcome, { kind: 'failure' }>): PartialPresentation {
  const message = describeFailure(error);
  if (override) {
    const text = `${describeOverride(override)}\n${message}`;
    return {
      green: true,
      conclusion: 'neutral',
      title: 'Overridden: nothing was checked',
      annotations: [annotate('notice', 'Dystopic: overridden', text)],
      outputs: { status: 'neutral' },
      markdown: (context) => renderNotice('overridden', text, context),
    };
  }
  const location = error instanceof PreflightError ? error.location : undefined;
  return {
    green: false,
    conclusion: 'failure',
    title: 'Error: nothing was checked',
    annotations: [annotate('error', 'Dystopic: nothing was checked', message, location)],
    outputs: { status: 'error' },
    markdown: (context) => renderNotice('error', message, context),
  };
}

function presentReview(review: Review, job?: Job): PartialPresentation {
  const { status, diff, override } = review;
  const incomplete = status === 'neutral' && !override ? review.incomplete : null;
  const conclusion = conclusionOf(review, {
    inMergeQueue: job?.event.inMergeQueue === true,
    onIncomplete: job?.inputs.onIncomplete,
  });
  const green = conclusion !== 'failure';
  const notice = annotate(
    green ? 'notice' : 'error',
    `Dystopic: incomplete (${incomplete ?? ''})`,
    review.notes[0] ?? '',
  );
  return {
    green,
    conclusion,
    title: headline(review),
    annotations: [...(incomplete ? [notice] : []), ...annotationsOf(review)],
    outputs: {
      status,
      'skip-reason': incomplete ?? '',
      regressions: diff.regressions,
      improvements: diff.improvements,
      'pass-rate': review.pass_rate.head === null ? '' : Number(review.pass_rate.head.toFixed(4)),
      'review-id': review.review_id,
    },
    markdown: (context) => renderMarkdown(review, context),
  };
}

function linksOf(job: Job): Omit<MarkdownContext, 'limit'> {
  const { headSha, inMergeQueue } = job.event;
  return { runUrl: runUrl(job), filesUrl: `${repositoryUrl(job)}/blob/${headSha}`, inMergeQueue };
}
