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
const MOST_CHARACTERS_A_KEY = 128 * 2 ** 20;

export interface Entry {
  storedAt: number;
  /** None, where a later trial has made the earlier ones doubtful. */
  traces: Trace[];
  /** Tells the secrets that it ran with from most others, and is too short to give one away. */
  secretsHint: string;
  /** The suite that it ran in, or null for part of one. */
  suite: string | null;
  /** What a review made of head's failures here, and the key of the base that it compared with. */
  judged?: { as: 'cleared' | 'regressed'; against: string };
  /** In the one entry that is no scenario's. */
  reads?: Reads;
}

/**
 * Trials kept by content: a folder for each agent and harness, with an entry for each scenario.
 * No file is ever changed. A writer adds one that holds all it read, and removes only those, so
 * reviews need no lock, and a file from another machine can simply be put beside the others.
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

  /** What is missing, damaged, another key's or too old is a miss. */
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
      // On a full disk, part of it may be there.
      rmSync(path, { force: true });
    }
    for (const merged of paths) rmSync(merged, { force: true, recursive: true });
    this.updated.add(key);
  }

  /** Keeps the store within its bounds. */
  trim(): void {
    evict(this.root, { names: /^[\da-f]{32}$/, bytes: MOST_BYTES, ageMs: LIFETIME_MS });
  }

  private load(key: string): { entries: Map<string, Entry>; paths: string[] } {
    const folder = this.folderOf(key);
    const names = orNothing(() => readdirSync(folder)) ?? [];
    const paths = names
      // An unfinished file of that age is from a review that was killed. It reads as damaged, and goes.
      .filter((name) => name.endsWith('.jsonl') || Date.now() - parseInt(name) > LONGEST_WRITE_MS)
      .sort()
      .map((name) => join(folder, name));
    const entries = new Map<string, Entry>();
    for (const path of paths) {
      const text = orNothing(() => readFileSync(path, 'utf8'));
      // Another review has just merged it into a new one.
      if (text === undefined && !orNothing(() => readdirSync(folder))?.includes(basename(path)))
        return this.load(key);
      for (const [scenario, entry] of parse(key, text ?? ''))
        if (isLive(entry) && entry.storedAt >= (entries.get(scenario)?.storedAt ?? 0))
          entries.set(scenario, entry);
    }
    return { entries, paths };
  }
}

/** The newest entries, as far as there is room. */
function serialise(entries: Map<string, Entry>): string {
  const lines: string[] = [];
  let room = MOST_CHARACTERS_A_KEY;
  for (const pair of [...entries].sort(([, one], [, other]) => other.storedAt - one.storedAt)) {
    const line = JSON.stringify(pair);
    if ((room -= line.length) < 0) break;
    lines.push(line);
  }
  return lines.join('\n');
}

/** The key names the release that wrote the file, so one that matches its checksum has the right shape. */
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
