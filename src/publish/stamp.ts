/** Records which run wrote a sticky comment. It is hidden in the comment's first line. */
export interface CommentMarker {
  runId: number;
  attempt: number;
  startedMs: number;
  /** The pull request's head commit, even in a merge queue. */
  head: string;
}

const MARKER = /^<!-- dystopic:(\w+) run:(\d+)\.(\d+) at:(\d+) head:(\w+) -->/;

export function writeMarker(
  key: string,
  { runId, attempt, startedMs, head }: CommentMarker,
): string {
  return `<!-- dystopic:${key} run:${runId}.${attempt} at:${startedMs} head:${head} -->`;
}

export function readMarker(key: string, body: string): CommentMarker | undefined {
  const [, found, runId, attempt, startedMs, head = ''] = MARKER.exec(body) ?? [];
  if (found !== key) return undefined;
  return { runId: Number(runId), attempt: Number(attempt), startedMs: Number(startedMs), head };
}

/**
 * Run ids increase over time, but a re-run keeps its id. So attempts of one run, and re-runs on the
 * same head commit, are compared by start time instead.
 */
export function isNewer(one: CommentMarker, other: CommentMarker): boolean {
  const compareByTime =
    one.runId === other.runId ||
    (one.head === other.head && Math.max(one.attempt, other.attempt) > 1);
  return compareByTime ? one.startedMs > other.startedMs : one.runId > other.runId;
}
