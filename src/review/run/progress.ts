import type { Phase, SideName } from '../../schema/trial.js';

/** How far the current round has got. Whether another follows depends on its results. */
export interface Progress {
  phase: Phase | 'reviewer';
  done: number;
  total: number;
  failedOnHead: number;
  settingUp: SideName[];
  elapsedMs: number;
}

export interface Watcher {
  /** A review that is over sooner shows no progress. */
  afterMs: number;
  everyMs: number;
  show(progress: Progress): void;
}

/** Shows the watcher the result of `read` at intervals, until the returned function is called. */
export function watch(watcher: Watcher | undefined, read: () => Progress): () => void {
  let timer: NodeJS.Timeout | undefined;
  if (watcher) {
    const tick = () => {
      watcher.show(read());
      timer = setTimeout(tick, watcher.everyMs);
    };
    timer = setTimeout(tick, watcher.afterMs);
  }
  return () => clearTimeout(timer);
}
