import { posix } from 'node:path';
import { child, isList } from '../../schema/json/json.js';
import { LIMITS } from '../../schema/limits.js';
import { scenarioFileSchema } from '../../schema/config/scenario.js';
import { count, formatNumber, listSome } from '../../text/phrases.js';
import { tooManyScenarios } from '../parse/document.js';
import type { Entry } from '../parse/entry.js';
import type { HarnessFiles } from '../files.js';
import { SHEET, WORKBOOK } from '../parse/file.js';

/**
 * The files that a folder or a glob picks up. Any other file is read only if it is named directly.
 */
const DATA_FILE = /\.(ya?ml|json|jsonl|ndjson|csv|tsv)$/i;

export interface ScenarioEntries {
  entries: Entry[];
  files: string[];
  notes: string[];
}

/** Expands files, folders and globs, in order. A file that two of them match is read once. */
export async function findScenarios(list: Entry, files: HarnessFiles): Promise<ScenarioEntries> {
  const { tree, configPath } = files;
  const seen = new Set([configPath, tree.realPath(configPath)]);
  const groups: Entry[][] = [];
  const notes: string[] = [];
  for (const item of list.items()) {
    if (typeof item.value !== 'string') {
      groups.push([item]);
      continue;
    }
    const found = files.match(item.value, item);
    const matched = scenarioFilesIn(found, item, files);
    notes.push(...noteUnread(found, matched));
    const unseen = [...new Set(matched.map((path) => tree.realPath(path)))].filter(
      (path) => !seen.has(path),
    );
    for (const content of await files.read(unseen)) {
      groups.push(scenariosIn(content));
      if (content.note !== undefined) notes.push(content.note);
    }
    for (const path of unseen) seen.add(path);
  }
  const entries = groups.flat();
  if (entries.length > LIMITS.scenarios) {
    throw list.error(
      'limit_exceeded',
      `${count(entries.length, 'scenario')} are over the limit of ${formatNumber(LIMITS.scenarios)}. Split them between configs.`,
    );
  }
  return { entries, files: [...seen], notes };
}

/**
 * The scenario files among `found`. Throws for a broken link or a missing submodule, since any
 * scenarios there would be silently skipped.
 */
function scenarioFilesIn(found: string[], item: Entry, files: HarnessFiles): string[] {
  const { tree } = files;
  const written = String(item.value);
  const named = files.resolve(written, item);
  const matched = found.filter(
    (path) => (path === named || DATA_FILE.test(path)) && tree.blobOf(path) !== undefined,
  );
  const unreadable =
    found.find(
      (path) => (DATA_FILE.test(path) || !posix.extname(path)) && tree.isBrokenLink(path),
    ) ?? files.absentSubmoduleIn(written, item);
  if (unreadable !== undefined) throw item.error('file_not_found', files.missing(unreadable));
  if (matched.length > 0) return matched;
  throw item.error(
    'file_not_found',
    `No scenario file matches "${written}": ${files.missing(named)}`,
  );
}

/** A file holds one scenario, a list of them, or that list under `scenarios`. */
export function scenariosIn(content: Entry): Entry[] {
  const isWrapped = child(content.value, 'scenarios') !== undefined;
  if (isWrapped) content.parse(scenarioFileSchema);
  const list = isWrapped ? content.at('scenarios') : content;
  if (isList(list.value) && list.value.length > LIMITS.scenarios)
    throw tooManyScenarios(content.location.file);
  return list.items();
}

/** A note about spreadsheets that were not read, except those with an export of the same name. */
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
