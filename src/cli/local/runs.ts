import { existsSync } from 'node:fs';
import * as z from 'zod';
import { Repository } from '../../git/repository.js';

import { renderText } from '../../report/text.js';
import { parseOptions, wholeNumber } from '../../schema/config/options.js';
import { PreflightError } from '../../schema/preflight.js';
import type { Review } from '../../schema/review.js';
import { storeFolder } from '../../store/location.js';
import { SHORT_ID } from '../../store/past-reviews.js';
import { readReview, ReviewHistory } from '../../store/review-history.js';

import { minuteOf, shortSha } from '../../text/phrases.js';

import type { Flags } from '../command.js';
import { outputsFrom, writeOutputs } from './outputs.js';
import { listPlatformRuns, platformReview } from '../platform/runs.js';
import { print, printLines, printList, printProgress } from '../print.js';
import { hasKey } from '../platform/session.js';

export async function listRuns(flags: Flags): Promise<number> {
  const { limit } = parseOptions(
    z.object({ limit: wholeNumber(1e9).default(20) }),
    flags,
    (name) => `--${name}`,
  );
  if (flags.agent !== undefined || usesPlatform(flags)) {
    await listPlatformRuns(flags, limit);
    return 0;
  }
  const runs = (await pastReviews()).list().slice(0, limit);
  if (runs.length === 0 && !flags.json)
    printLines('No review is stored yet. Run "dystopic ci review".');
  else
    printList(runs, flags, {
      RUN: (run) => run.review_id.slice(0, SHORT_ID),
      STATUS: (run) => run.status,
      'PASSED/TOTAL': (run) => `${run.passed}/${run.total}`,
      REGRESSED: (run) => run.regressions,
      'TIME (UTC)': (run) => minuteOf(run.created_at),
      HEAD: (run) =>
        `${run.branch === null ? '' : `${run.branch} `}${shortSha(run.head_sha)}${run.uncommitted ? ' + edits' : ''}`,
      SUITE: (run) => `${run.config === 'dystopic.yaml' ? '' : `${run.config} `}${run.suite}`,
    });
  return 0;
}

export async function showRun(id: string | undefined, flags: Flags, dist: string): Promise<number> {
  const { review, report } = await find(id, flags);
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
  const { review } = await find(id, flags);
  for (const path of paths)
    printProgress(`${existsSync(path) ? 'Overwriting' : 'Writing'} ${path}`);
  await writeOutputs(review, outputs, dist);
  return 0;
}

/** A stored review, or one in a file that `--json` or the Action wrote. */
async function find(
  id: string | undefined,
  flags: Flags,
): Promise<{ review: Review; report?: string }> {
  if (id !== undefined && /[./\\]/.test(id)) return { review: readReview(id) };
  if (/^([1-9]\d{0,8})?$/.test(id ?? '') && usesPlatform(flags))
    return { review: await platformReview(flags, id ? Number(id) : undefined) };
  const past = await pastReviews();
  const review = past.find(id);
  return { review, report: past.reportOf(review) };
}

function usesPlatform(flags: Flags): boolean {
  return !flags.local && hasKey(flags);
}

async function pastReviews(): Promise<ReviewHistory> {
  return new ReviewHistory(storeFolder((await Repository.around('dystopic.yaml')).repository));
}
