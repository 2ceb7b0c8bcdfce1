import { child } from '../schema/json.js';
import { LIMITS } from '../schema/limits.js';
import { scenarioFileSchema } from '../schema/scenario.js';
import { count, grouped, listSome } from '../text/phrases.js';
import type { Entry } from './entry.js';
import type { HarnessFiles } from './files.js';
import { SHEET, WORKBOOK } from './parse-file.js';

/** What a folder or a glob stands for. Another file is read only where it is named. */
const DATA_FILE = /\.(ya?ml|json|jsonl|ndjson|csv|tsv)$/i;

export interface ScenarioEntries {
  entries: Entry[];
  files: string[];
  notes: string[];
}

/** Expands files, folders and globs, in order. A file that two of them match is read once. */
export async function findScenarios(list: Entry, files: HarnessFiles): Promise<ScenarioEntries> {
  const seen = new Set([files.configPath]);
  const groups: Entry[][] = [];
  const notes: string[] = [];
  for (const item of list.items()) {
    if (typeof item.value !== 'string') {
      groups.push([item]);
      continue;
    }
    const named = files.resolve(item.value, item);
    const found = files.match(item.value, item);
    const matched = found.filter((path) => path === named || DATA_FILE.test(path));
    notes.push(...noteUnread(found, matched));
    if (matched.length === 0)
      throw item.error(
        'file_not_found',
        `No scenario file matches "${item.value}": ${files.missing(named)}`,
      );
    for (const content of await files.read(matched.filter((path) => !seen.has(path)))) {
      groups.push(scenariosIn(content));
      if (content.note !== undefined) notes.push(content.note);
    }
    for (const path of matched) seen.add(path);
  }
  const entries = groups.flat();
  if (entries.length > LIMITS.scenarios) {
    throw list.error(
      'limit_exceeded',
      `${count(entries.length, 'scenario')} are over the limit of ${grouped(LIMITS.scenarios)}. Split them between configs.`,
    );
  }
  return { entries, files: [...seen], notes };
}

/** A file holds one scenario, a list of them, or that list under `scenarios`. */
function scenariosIn(content: Entry): Entry[] {
  if (child(content.value, 'scenarios') === undefined) return content.items();
  content.parse(scenarioFileSchema);
  return content.at('scenarios').items();
}

/** A workbook beside its own export is only the source of that. */
function noteUnread(found: string[], read: string[]): string[] {
  const stem = (path: string) => path.replace(/\.\w+$/, '');
  const stems = new Set(read.map(stem));
  const unread = found.filter(
    (path) => (WORKBOOK.test(path) || SHEET.test(path)) && !stems.has(stem(path)),
  );
  return unread.length > 0
    ? [`Not read: ${listSome(unread)}. If there are scenarios in it, save it as a .csv file.`]
    : [];
}
