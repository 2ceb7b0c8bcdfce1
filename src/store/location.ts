import { join, resolve } from 'node:path';
import type { Repository } from '../git/repository.js';

/** The folder that holds stored results and past reviews. */
export function storeFolder({ gitDir }: Repository): string {
  const chosen = process.env.DYSTOPIC_CACHE_DIR;
  return chosen ? resolve(chosen) : join(gitDir, 'dystopic');
}
