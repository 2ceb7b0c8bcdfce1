import type { Review } from '../schema/review.js';

/** The review as JSON that is also safe to print in a CI log, where `##[` starts a command. */
export function renderJson(review: Review): string {
  return `${JSON.stringify(review, null, 2).replaceAll('##[', '##\\u005b')}\n`;
}
