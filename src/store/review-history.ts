import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { readJson } from '../schema/json/integers.js';
import { parseJson } from '../schema/json/json.js';
import { PreflightError } from '../schema/preflight.js';
import { type Review, reviewSchema } from '../schema/review-schema.js';
import { messageOf } from '../text/errors.js';
import { FOLDER_NAME, PastReviews } from './past-reviews.js';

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

/** Reads past reviews back. Saving one needs no schema, so a review does not load this file. */
export class ReviewHistory extends PastReviews {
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

  private names(): string[] {
    if (!existsSync(this.folder)) return [];
    return readdirSync(this.folder)
      .filter((name) => FOLDER_NAME.test(name))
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
