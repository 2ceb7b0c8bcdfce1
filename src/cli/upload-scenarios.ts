import { type ScenarioBody, scenarioBody } from '../api/suites.js';
import type { Client } from '../client/client.js';
import type { Entry } from '../harness/entry.js';
import { scenariosIn } from '../harness/find-scenarios.js';
import { describeFailure, PlatformError } from '../schema/preflight.js';
import { count } from '../text/phrases.js';
import { say } from './print.js';
import { readEntry } from './read-file.js';

export function readScenarios(path: string): Entry[] {
  const content = readEntry(path);
  if (content.note !== undefined) say(content.note);
  const entries = scenariosIn(content);
  if (entries.length === 0)
    throw content.error(
      'config_invalid',
      'The file holds no scenario. Check that it is the right one.',
    );
  for (const entry of entries) entry.parse(scenarioBody);
  return entries;
}

/** Gives their ids. A scenario that the server turns down is named by its place in the user's file. */
export async function uploadScenarios(
  client: Client,
  agentId: number,
  entries: Entry[],
  binding: { suite_id?: number; append?: boolean } = {},
): Promise<number[]> {
  const scenarios = entries.map((entry) => entry.asLoaded as ScenarioBody);
  const reply = await client
    .importScenarios({ agent_id: agentId, body: { scenarios, ...binding } })
    .catch((error: unknown) => {
      if (!(error instanceof PlatformError)) throw error;
      const entry = entries[Number(/\bscenarios\[(\d+)\]/.exec(error.message)?.[1])];
      if (!entry) throw error;
      const message = error.message.replace(
        /\bscenarios\[\d+\](: |\.(?=\w))| in scenarios\[\d+\](?=\. )/,
        '',
      );
      const placed = describeFailure(entry.error('config_invalid', message)).replace(/^\w+: /, '');
      throw new PlatformError(error.status, `${placed} Nothing was imported.`);
    });
  const { created, updated } = reply;
  say(
    `${count(entries.length, 'scenario')}: ${created} created, ${updated} updated, ${entries.length - created - updated} unchanged.`,
  );
  return reply.scenario_ids;
}
