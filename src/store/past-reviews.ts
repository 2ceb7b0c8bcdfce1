import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Review, scoresOf } from '../schema/review.js';
import { evict } from './evict.js';

const FORMAT = 1;
export const FOLDER_NAME = /^\d{17}-/;
const BOUNDS = { names: FOLDER_NAME, folders: 100, bytes: 256 * 2 ** 20 };

/** The number of leading characters of a review's id that are enough to identify it. */
export const SHORT_ID = 8;

/** What `odyssey runs list` shows, kept beside each review so that listing need not read them all. */
function summaryOf(review: Review) {
  const { review_id, created_at, status, branch, config, suite, head_sha, uncommitted } = review;
  const { head: passed, total } = scoresOf(review);
  const { regressions } = review.diff;
  return {
    review_id,
    created_at,
    status,
    branch,
    config,
    suite,
    head_sha,
    uncommitted,
    passed,
    total,
    regressions,
  };
}

/** Finished local reviews on disk: a folder for each, named so that they sort by time. */
export class PastReviews {
  protected readonly folder: string;

  constructor(parent: string) {
    this.folder = join(parent, `reviews-v${FORMAT}`);
  }

  save(review: Review): void {
    const folder = this.folderOf(review);
    mkdirSync(folder, { recursive: true });
    try {
      writeFileSync(join(folder, 'review.json'), JSON.stringify(review));
      // Written last, so that a review is listed only once it is complete.
      writeFileSync(join(folder, 'summary.json'), JSON.stringify(summaryOf(review)));
    } catch (error) {
      rmSync(folder, { recursive: true, force: true });
      throw error;
    }
    evict(this.folder, BOUNDS);
  }

  /** Where a review's HTML report is kept. */
  reportOf(review: Review): string {
    return join(this.folderOf(review), 'report.html');
  }

  protected folderOf({
    created_at: time,
    review_id: id,
  }: Pick<Review, 'created_at' | 'review_id'>): string {
    return join(this.folder, `${time.replace(/\D/g, '')}-${id.slice(0, SHORT_ID)}`);
  }
}
