import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readJson } from '../schema/json/integers.js';
import type { Trace } from '../schema/trace.js';
import { orNothing } from '../text/or-nothing.js';
import { evict } from './evict.js';
import type { Reads } from './keys.js';

export const RESULTS_FORMAT = 'results-v1';

export const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;
const LONGEST_WRITE_MS = 60 * 60 * 1000;
const MOST_BYTES = 512 * 2 ** 20;
const MOST_CHARACTERS_PER_KEY = 128 * 2 ** 20;

/** The cached trials of one scenario. */
export interface Entry {
  storedAt: number;
  /** Empty if a later trial has cast doubt on the stored ones. */
  traces: Trace[];
  /** A hash of the secrets that the trials ran with, kept too short to reveal any of them. */
  secretsHint: string;
  /** The suite that the trials ran in, or null if only part of a suite ran. */
  suite: string | null;
  /** A review's verdict on head's failures here, and the key of the base that it compared with. */
  judged?: { as: 'cleared' | 'regressed'; against: string };
  /**
   * The files that the agent was seen to read. Set only in one extra entry, not in a scenario's.
   */
  reads?: Reads;
}

/**
 * An on-disk cache of trials, with a folder for each key (see `sideKey`) and an entry for each
 * scenario. Files are never modified: a writer merges the files that it read into a new one, and
 * deletes only those. So concurrent reviews need no lock, and a file from another machine can
 * simply be copied into the folder.
 */
export class ResultStore {
  private readonly root: string;
  /** The keys that were written to. */
  readonly updated = new Set<string>();

  constructor(parent: string) {
    this.root = join(parent, RESULTS_FORMAT);
  }

  folderOf(key: string): string {
    return join(this.root, key);
  }

  /** Entries that are missing, corrupt, expired or written for another key are cache misses. */
  read(key: string): Map<string, Entry> {
    return this.load(key).entries;
  }

  update(key: string, change: (entries: Map<string, Entry>) => void): void {
    const { entries, paths } = this.load(key);
    change(entries);
    const body = serialise(entries);
    const path = join(this.folderOf(key), `${Date.now()}-${randomUUID()}`);
    mkdirSync(this.folderOf(key), { recursive: true });
    try {
      writeFileSync(path, `${checksum(key, body)}\n${body}`);
      renameSync(path, `${path}.jsonl`);
    } finally {
      // If the disk is full, a partial file may be left behind.
      rmSync(path, { force: true });
    }
    for (const merged of paths) rmSync(merged, { force: true, recursive: true });
    this.updated.add(key);
  }

  /** Evicts old folders to keep the store within its size and age limits. */
  trim(): void {
    evict(this.root, { names: /^[\da-f]{32}$/, bytes: MOST_BYTES, ageMs: LIFETIME_MS });
  }

  private load(key: string): { entries: Map<string, Entry>; paths: string[] } {
    const folder = this.folderOf(key);
    const names = orNothing(() => readdirSync(folder)) ?? [];
    const paths = names
      // An old unfinished file was left by a killed review. It fails its checksum, and the next
      // update deletes it.
      .filter((name) => name.endsWith('.jsonl') || Date.now() - parseInt(name) > LONGEST_WRITE_MS)
      .sort()
      .map((name) => join(folder, name));
    const entries = new Map<string, Entry>();
    for (const path of paths) {
      const text = orNothing(() => readFileSync(path, 'utf8'));
      // Another review has just merged this file into a new one, so start again.
      if (text === undefined && !orNothing(() => readdirSync(folder))?.includes(basename(path)))
        return this.load(key);
      for (const [scenario, entry] of parse(key, text ?? ''))
        if (isLive(entry) && entry.storedAt >= (entries.get(scenario)?.storedAt ?? 0))
          entries.set(scenario, entry);
    }
    return { entries, paths };
  }
}

/** One line for each entry, newest first, until the size limit is reached. */
function serialise(entries: Map<string, Entry>): string {
  const lines: string[] = [];
  let room = MOST_CHARACTERS_PER_KEY;
  for (const pair of [...entries].sort(([, one], [, other]) => other.storedAt - one.storedAt)) {
    const line = JSON.stringify(pair);
    if ((room -= line.length) < 0) break;
    lines.push(line);
  }
  return lines.join('\n');
}

/**
 * Entries need no validation: the key includes the release that wrote the file, and the checksum
 * covers the key.
 */
function parse(key: string, text: string): [string, Entry][] {
  const end = text.indexOf('\n');
  const body = text.slice(end + 1);
  if (body === '' || text.slice(0, end) !== checksum(key, body)) return [];
  return body.split('\n').map((line) => readJson(line) as [string, Entry]);
}

function checksum(key: string, body: string): string {
  return `"${createHash('sha256').update(key).update(body).digest('hex')}"`;
}

function isLive({ storedAt }: Entry): boolean {
  return Math.abs(Date.now() - storedAt) < LIFETIME_MS;
}
