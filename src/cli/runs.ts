import { existsSync } from 'node:fs';
import * as z from 'zod';
import { Repository } from '../git/repository.js';
import { renderJson } from '../report/json.js';
import { renderText } from '../report/text.js';
import { parseOptions, wholeNumber } from '../schema/options.js';
import { PreflightError } from '../schema/preflight.js';
import type { Review } from '../schema/review.js';
import { storeFolder } from '../store/location.js';
import { PastReviews, readReview, SHORT_ID } from '../store/past-reviews.js';
import { align } from '../text/columns.js';
import { shortSha } from '../text/phrases.js';
import { logSafe } from '../text/terminal.js';
import type { Flags } from './command.js';
import { outputsFrom, writeOutputs } from './outputs.js';
import { print } from './print.js';

export async function listRuns(flags: Flags): Promise<number> {
  const { limit } = parseOptions(
    z.object({ limit: wholeNumber(1e9).default(20) }),
    flags,
    (name) => `--${name}`,
  );
  const runs = (await pastReviews()).list().slice(0, limit);
  const rows = runs.map((run) => [
    run.review_id.slice(0, SHORT_ID),
    run.status,
    `${run.passed}/${run.total}`,
    String(run.regressions),
    run.created_at.slice(0, 16).replace('T', ' '),
    `${run.branch === null ? '' : `${run.branch} `}${shortSha(run.head_sha)}${run.uncommitted ? ' + edits' : ''}`,
    `${run.config === 'dystopic.yaml' ? '' : `${run.config} `}${run.suite}`,
  ]);
  const table =
    runs.length === 0
      ? ['No review is stored yet. Run "dystopic ci review".']
      : align([
          ['RUN', 'STATUS', 'PASSED/TOTAL', 'REGRESSED', 'TIME (UTC)', 'HEAD', 'SUITE'],
          ...rows,
        ]);
  process.stdout.write(flags.json ? renderJson(runs) : logSafe(`${table.join('\n')}\n`));
  return 0;
}

export async function showRun(id: string | undefined, flags: Flags, dist: string): Promise<number> {
  const { review, report } = await find(id);
  const linked = await writeOutputs(
    review,
    report === undefined ? {} : { html: report },
    dist,
  ).catch(() => review);
  print(renderText(linked), flags.json ? linked : undefined);
  return 0;
}

export async function exportRun(
  id: string | undefined,
  flags: Flags,
  dist: string,
): Promise<number> {
  const outputs = outputsFrom(flags);
  const paths = Object.values(outputs);
  if (paths.length === 0)
    throw new PreflightError('usage', 'Name a file to write, with --json, --junit or --html.');
  const { review } = await find(id);
  for (const path of paths)
    process.stderr.write(logSafe(`${existsSync(path) ? 'Overwriting' : 'Writing'} ${path}\n`));
  await writeOutputs(review, outputs, dist);
  return 0;
}

/** A stored review, or one in a file that `--json` or the Action wrote. */
async function find(id: string | undefined): Promise<{ review: Review; report?: string }> {
  if (id !== undefined && /[./\\]/.test(id)) return { review: readReview(id) };
  const past = await pastReviews();
  const review = past.find(id);
  return { review, report: past.reportOf(review) };
}

async function pastReviews(): Promise<PastReviews> {
  return new PastReviews(storeFolder((await Repository.around('dystopic.yaml')).repository));
}
