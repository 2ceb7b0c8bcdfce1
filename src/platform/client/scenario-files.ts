// Turns a user's scenario file into a request for the import route, and describes the result.
import { type ScenarioBody, scenarioBody } from '../api/suites.js';
import { asJson } from '../../harness/parse/as-json.js';
import type { Entry } from '../../harness/parse/entry.js';
import { scenariosIn } from '../../harness/load/find-scenarios.js';
import { count } from '../../text/phrases.js';

export function entriesIn(file: Entry): Entry[] {
  const entries = scenariosIn(file);
  if (entries.length > 0) return entries;
  throw file.error('config_invalid', 'The file holds no scenario. Check that it is the right one.');
}

export function bodiesOf(entries: Entry[]): ScenarioBody[] {
  return entries.map((entry) => asJson(entry, scenarioBody) as ScenarioBody);
}

/** Rewrites the server's `scenarios[3]` in an error as the scenario's file and line. */
export function withFileLocation(detail: string, entries: Entry[]): string {
  const entry = entries[Number(/\bscenarios\[(\d+)\]/.exec(detail)?.[1])];
  if (!entry) return detail;
  const cause = detail.replace(/\bscenarios\[\d+\](: |\.(?=\w))| in scenarios\[\d+\](?=\. )/, '');
  const { file, line } = entry.location;
  return `${file}:${line}: ${entry.error('config_invalid', cause).message} Nothing was imported.`;
}

export function describeImport({
  scenario_ids: ids,
  created,
  updated,
}: {
  scenario_ids: number[];
  created: number;
  updated: number;
}): string {
  return `${count(ids.length, 'scenario')}: ${created} created, ${updated} updated, ${ids.length - created - updated} unchanged.`;
}
