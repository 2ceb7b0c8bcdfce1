// Calls GitHub's cache and artifact storage from a separate process, because those libraries are
// large, log a lot and can hang for minutes. It runs in an empty folder, which the libraries treat
// as the workspace.
import { cpSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { DefaultArtifactClient, GHESNotSupportedError } from '@actions/artifact';
import { restoreCache, saveCache } from '@actions/cache';
import { serve } from '../process/serve.js';

/** A folder of the result store, and how the cache identifies it. */
export interface CacheEntry {
  folder: string;
  /**
   * The path given to the cache. It is part of the entry's identity, so it must be the same in
   * every job.
   */
  name: string;
  /** To restore, the prefixes to try in turn. To save, the one key. */
  keys: readonly [string, ...string[]];
}

const api = {
  /** Adds the entry's files to those in `folder`. */
  async restore({ folder, name, keys: [key, ...fallbacks] }: CacheEntry): Promise<void> {
    if (await restoreCache([name], key, fallbacks)) cpSync(name, folder, { recursive: true });
  },

  async save({ folder, name, keys: [key] }: CacheEntry): Promise<boolean> {
    rmSync(name, { recursive: true, force: true });
    cpSync(folder, name, { recursive: true });
    return (await saveCache([name], key)) >= 0;
  },

  /**
   * Uploads a file as an artifact of the same name. Returns its id, or null on GitHub Enterprise
   * Server, which does not support this.
   */
  async upload(path: string): Promise<number | null> {
    try {
      const client = new DefaultArtifactClient();
      return (
        (await client.uploadArtifact('', [path], dirname(path), { skipArchive: true })).id ?? null
      );
    } catch (error) {
      if (error instanceof GHESNotSupportedError) return null;
      throw error;
    }
  },
};

export type StorageApi = typeof api;

serve(api);
