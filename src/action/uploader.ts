// Uploads in a process of its own: the library is large, logs freely, and can wait for many minutes.
import { dirname } from 'node:path';
import { DefaultArtifactClient, GHESNotSupportedError } from '@actions/artifact';
import { serve } from '../process/serve.js';

const api = {
  /** Gives the artifact's id, or null where the server takes none. It is named after the file. */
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

export type UploaderApi = typeof api;

serve(api);
