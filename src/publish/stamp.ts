/** Which run wrote a sticky comment. It stands, hidden, in the comment's first line. */
export interface Stamp {
  runId: number;
  attempt: number;
  startedMs: number;
  /** The pull request's own, also in a merge queue. */
  head: string;
}

const STAMP = /^<!-- dystopic:(\w+) run:(\d+)\.(\d+) at:(\d+) head:(\w+) -->/;

export function writeStamp(key: string, { runId, attempt, startedMs, head }: Stamp): string {
  return `<!-- dystopic:${key} run:${runId}.${attempt} at:${startedMs} head:${head} -->`;
}

export function readStamp(key: string, body: string): Stamp | undefined {
  const [, found, runId, attempt, startedMs, head = ''] = STAMP.exec(body) ?? [];
  if (found !== key) return undefined;
  return { runId: Number(runId), attempt: Number(attempt), startedMs: Number(startedMs), head };
}

/** GitHub numbers runs in order. A re-run keeps its number, and is news unless head has moved on. */
export function isNewer(one: Stamp, other: Stamp): boolean {
  const goesByTime =
    one.runId === other.runId ||
    (one.head === other.head && Math.max(one.attempt, other.attempt) > 1);
  return goesByTime ? one.startedMs > other.startedMs : one.runId > other.runId;
}
