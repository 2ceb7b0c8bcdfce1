import type { Review } from '../schema/review.js';
import { renderJson } from './json.js';

/** The reports that are files. `dist` is the folder that holds our bundles. */
export const FILE_FORMATS = {
  json: (review) => Promise.resolve(renderJson(review)),
  junit: async (review) => (await import('./junit.js')).renderJunit(review),
  html: async (review, dist) => (await import('./html/render.js')).renderHtml(review, dist),
} satisfies Record<string, (review: Review, dist: string) => Promise<string>>;

export type FileFormat = keyof typeof FILE_FORMATS;
