import { randomUUID } from 'node:crypto';
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { traceSchema } from '../schema/trace.js';

const FORMAT = 1;
const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

const entrySchema = z.object({
  storedAt: z.number(),
  traces: z.array(traceSchema),
  /** How many reviews in a row have seen it fail. */
  failedIn: z.int(),
  /** Tells the secrets that it ran with from most others, and is too short to give one away. */
  secretsHint: z.string(),
  /** The suite that it ran in, or null for part of one. */
  suite: z.string().nullable(),
  /** What a review made of head's failures here, and the key of the base that it compared with. */
  judged: z.object({ as: z.enum(['cleared', 'regressed']), against: z.string() }).optional(),
});
export type Entry = z.infer<typeof entrySchema>;

const fileSchema = z.object({
  format: z.literal(FORMAT),
  key: z.string(),
  entries: z.record(z.string(), entrySchema),
});

/** Trials kept by content: a file for each agent and harness, with an entry for each scenario. */
export class ResultStore {
  private readonly folder: string;

  constructor(parent: string) {
    this.folder = join(parent, `results-v${FORMAT}`);
  }

  /** What is missing, damaged or too old is a miss. */
  read(key: string): Map<string, Entry> {
    try {
      const file = fileSchema.parse(JSON.parse(readFileSync(this.pathOf(key), 'utf8')));
      return new Map(
        Object.entries(file.entries).filter(
          ([, { storedAt }]) => file.key === key && isLive(storedAt),
        ),
      );
    } catch {
      return new Map();
    }
  }

  /** Reads again first, and replaces the file whole, since another review may be using it. */
  update(key: string, change: (entries: Map<string, Entry>) => void): void {
    const entries = this.read(key);
    change(entries);
    mkdirSync(this.folder, { recursive: true });
    const draft = this.pathOf(randomUUID());
    writeFileSync(
      draft,
      JSON.stringify({ format: FORMAT, key, entries: Object.fromEntries(entries) }),
    );
    renameSync(draft, this.pathOf(key));
  }

  removeExpired(): void {
    for (const name of readdirSync(this.folder)) {
      const path = join(this.folder, name);
      const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Date.now() - written > LIFETIME_MS) rmSync(path, { force: true });
    }
  }

  private pathOf(key: string): string {
    return join(this.folder, `${key}.json`);
  }
}

function isLive(storedAt: number): boolean {
  return Math.abs(Date.now() - storedAt) < LIFETIME_MS;
}
