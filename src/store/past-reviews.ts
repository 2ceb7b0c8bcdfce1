import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { readJson } from '../schema/json/integers.js';
import { parseJson } from '../schema/json/json.js';
import { PreflightError } from '../schema/preflight.js';
import { type Review, reviewSchema, scoresOf } from '../schema/review.js';
import { messageOf } from '../text/errors.js';
import { evict } from './evict.js';

const FORMAT = 1;
const BOUNDS = { names: /^\d{17}-/, folders: 100, bytes: 256 * 2 ** 20 };

/** The number of leading characters of a review's id that are enough to identify it. */
export const SHORT_ID = 8;

const summarySchema = reviewSchema
  .pick({
    review_id: true,
    created_at: true,
    status: true,
    branch: true,
    config: true,
    suite: true,
    head_sha: true,
    uncommitted: true,
  })
  .extend({ passed: z.int(), total: z.int(), regressions: z.int() });
export type Summary = z.infer<typeof summarySchema>;

/** Finished local reviews on disk: a folder for each, named so that they sort by time. */
export class PastReviews {
  private readonly folder: string;

  constructor(parent: string) {
    this.folder = join(parent, `reviews-v${FORMAT}`);
  }

  save(review: Review): void {
    const folder = this.folderOf(review);
    const { head: passed, total } = scoresOf(review);
    const summary = summarySchema.parse({
      ...review,
      passed,
      total,
      regressions: review.diff.regressions,
    });
    mkdirSync(folder, { recursive: true });
    try {
      writeFileSync(join(folder, 'review.json'), JSON.stringify(review));
      // Written last, so that a review is listed only once it is complete.
      writeFileSync(join(folder, 'summary.json'), JSON.stringify(summary));
    } catch (error) {
      rmSync(folder, { recursive: true, force: true });
      throw error;
    }
    evict(this.folder, BOUNDS);
  }

  /** Newest first. */
  list(): Summary[] {
    return this.names().flatMap((name) => {
      const path = join(this.folder, name, 'summary.json');
      const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
      return summarySchema.safeParse(parseJson(text)).data ?? [];
    });
  }

  /** Finds a review by a prefix of its id, or the newest review if no id is given. */
  find(id?: string): Review {
    const [found, other] = this.list().filter((each) => each.review_id.startsWith(id ?? ''));
    if (found && (id === undefined || !other))
      return readReview(join(this.folderOf(found), 'review.json'));
    throw new PreflightError(
      'run_not_found',
      id === undefined
        ? 'No review is stored yet. Run "dystopic ci review".'
        : `${other ? 'More than one' : 'No'} stored review has an id that starts with "${id}". See "odyssey runs list".`,
    );
  }

  /** Where a review's HTML report is kept. */
  reportOf(review: Review): string {
    return join(this.folderOf(review), 'report.html');
  }

  private folderOf({
    created_at: time,
    review_id: id,
  }: Pick<Review, 'created_at' | 'review_id'>): string {
    return join(this.folder, `${time.replace(/\D/g, '')}-${id.slice(0, SHORT_ID)}`);
  }

  private names(): string[] {
    if (!existsSync(this.folder)) return [];
    return readdirSync(this.folder)
      .filter((name) => BOUNDS.names.test(name))
      .sort()
      .reverse();
  }
}

export function readReview(path: string): Review {
  try {
    return reviewSchema.parse(readJson(new TextDecoder().decode(readFileSync(path))));
  } catch (error) {
    const cause =
      error instanceof z.ZodError ? 'it is not a review that this release knows' : messageOf(error);
    throw new PreflightError(
      'run_not_found',
      `${path} cannot be read: ${cause}. Run the review again.`,
    );
  }
}
