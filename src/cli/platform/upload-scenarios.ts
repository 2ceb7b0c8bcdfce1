import type { Client } from '../../platform/client/client.js';
import {
  bodiesOf,
  describeImport,
  entriesIn,
  withFileLocation,
} from '../../platform/client/scenario-files.js';
import type { Entry } from '../../harness/parse/entry.js';
import { PlatformError } from '../../schema/preflight.js';
import { printProgress } from '../print.js';
import { readEntry } from './read-file.js';

export function readScenarios(path: string): Entry[] {
  const file = readEntry(path);
  if (file.note !== undefined) printProgress(file.note);
  return entriesIn(file);
}

/** Returns the scenarios' ids. */
export async function uploadScenarios(
  client: Client,
  agentId: number,
  entries: Entry[],
  binding: { suite_id?: number; append?: boolean } = {},
): Promise<number[]> {
  const body = { scenarios: bodiesOf(entries), ...binding };
  const reply = await client
    .importScenarios({ agent_id: agentId, body })
    .catch((error: unknown) => {
      throw error instanceof PlatformError
        ? new PlatformError(error.status, withFileLocation(error.message, entries))
        : error;
    });
  printProgress(describeImport(reply));
  return reply.scenario_ids;
}
