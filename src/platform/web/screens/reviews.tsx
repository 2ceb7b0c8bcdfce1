import type { Hono } from 'hono';
import type { ReviewStatus, ReviewSummary } from '../../api/ci.js';
import type { Tone } from '../../../report/html/page/data.js';
import { renderHtml } from '../../../report/html/render.js';
import { describeTarget } from '../../../report/wording.js';
import { isRed } from '../../../schema/review.js';
import type { Context, Server } from '../../server/call.js';
import { idIn, keyIn, originOf } from '../../server/http.js';
import { callerWithKey } from '../../server/auth/keys.js';
import { asRefusal, contextFor, perform } from '../../server/perform.js';
import { count, shortSha } from '../../../text/phrases.js';
import { Field, Form } from '../components/forms.js';
import { Card, Heading } from '../components/layout.js';
import type { Screen, PageRequest } from '../screen.js';
import { pageIn, Pager, Table, Time } from '../components/tables.js';

const TONES: Record<ReviewStatus, Tone> = {
  pass: 'good',
  blocked: 'bad',
  error: 'bad',
  neutral: 'plain',
  pending: 'unsure',
};

const REVIEW_PATH = '/ci/:kind{reviews|traces}/:id';

export function ReviewTable({ reviews }: { reviews: ReviewSummary[] }) {
  return (
    <Table
      rows={reviews}
      empty="There is no review yet. Each pull request gets one, once its workflow runs the Action."
      columns={{
        Verdict: ({ status }) => (
          <span class={`tag ${TONES[status]}`}>{status === 'pending' ? 'under way' : status}</span>
        ),
        Review: (review) => (
          <a class="strong" href={`/ci/reviews/${review.id}`}>
            {describeTarget(review)}
          </a>
        ),
        'No.': ({ id }) => <span class="figure quiet">{id}</span>,
        Commit: ({ head_sha: sha }) => <code class="figure">{shortSha(sha)}</code>,
        Suite: ({ suite }) => suite,
        When: ({ created_at: at }) => <Time at={at} />,
      }}
    />
  );
}

/** A trace is shown within its review, where the link's fragment opens it. */
async function reviewIdAt(context: Context, path: string, id: number): Promise<number> {
  return path.startsWith('/ci/traces/')
    ? (await perform(context, 'getTrace', { trace_id: id })).review_id
    : id;
}

async function reviewIn({ context, url, id }: PageRequest): Promise<{ review_id: number }> {
  return { review_id: await reviewIdAt(context, url.pathname, id('id')) };
}

/** Serves the bare HTML report, without the dashboard, to a caller who sends an API key. */
export function addReportsForKeys(app: Hono, server: Server): void {
  app.get(REVIEW_PATH, async (exchange, next) => {
    const key = keyIn(exchange);
    if (key === undefined) return next();
    try {
      const context = contextFor(
        server,
        await callerWithKey(server.db, key),
        originOf(server, exchange),
      );
      const id = await reviewIdAt(context, exchange.req.path, idIn(exchange, 'id'));
      const review = await perform(context, 'getReview', {
        review_id: id,
        query: { traces: true },
      });
      return review.status === 'pending'
        ? exchange.text(`Review ${id} is under way.\n`, 202)
        : exchange.html(renderHtml(review, server.dist));
    } catch (error) {
      const refusal = asRefusal(error);
      if (!refusal) throw error;
      return exchange.json({ detail: refusal.message }, refusal.status);
    }
  });
}

const list: Screen = {
  path: '/reviews',
  async show({ perform, url }) {
    const page = await perform('listReviews', { query: pageIn(url) });
    const body = (
      <>
        <Heading title="Reviews" />
        <ReviewTable reviews={page.items} />
        <Pager url={url} of={page} />
      </>
    );
    return { title: 'Reviews', body };
  },
};

const report: Screen = {
  path: REVIEW_PATH,
  async show(request) {
    const review = await request.perform('getReview', {
      ...(await reviewIn(request)),
      query: { traces: true },
    });
    if (review.status === 'pending') {
      const { checks } = await request.perform('health', {});
      const title = `Review ${review.id} is under way`;
      const lead = checks.workers
        ? 'This page shows the verdict as soon as there is one.'
        : 'No worker is running, so it has to wait. Tell whoever runs this server.';
      const body = (
        <>
          <Heading title={title} />
          <Card title={`${count(review.trials_run, 'trial')} so far`} lead={lead}>
            {request.may('cancelReview') && (
              <Form name="cancel" submit="Cancel the review" tone="minor" />
            )}
          </Card>
        </>
      );
      return { title, body, refreshes: true };
    }
    const body = (
      <div class="row spread">
        <span>
          <a href="/reviews">Reviews</a> <span class="quiet">/ {review.id}</span>
        </span>
        <div class="row">
          {isRed(review) && request.may('dismissReview') && (
            <Form name="dismiss" submit="Dismiss" tone="minor" class="one-line compact">
              <Field name="reason" label="Reason to let it through" required />
            </Form>
          )}
          {request.may('rerunReview') && <Form name="rerun" submit="Run again" tone="minor" />}
        </div>
      </div>
    );
    return { review, body };
  },
  forms: {
    async cancel(request) {
      await request.perform('cancelReview', await reviewIn(request));
      return { notice: '' };
    },
    async dismiss(request, values) {
      await request.perform('dismissReview', {
        ...(await reviewIn(request)),
        body: { reason: values.text('reason') },
      });
      return { notice: 'The commit is dismissed. Re-run any job that waits for it.' };
    },
    async rerun(request) {
      return {
        notice: '',
        to: `/ci/reviews/${(await request.perform('rerunReview', await reviewIn(request))).id}`,
      };
    },
  },
};

export const reviewScreens = [list, report];
