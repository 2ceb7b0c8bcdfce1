import { describeProgress, periodicLines } from '../../report/progress.js';
import type { Watcher } from '../../review/run/progress.js';

/** Shows progress on stderr while `work` runs: a bar on a terminal, and lines anywhere else. */
export async function withProgress<Result>(
  work: (watcher: Watcher) => Promise<Result>,
): Promise<Result> {
  const { stderr, env } = process;
  if (!stderr.isTTY || env.TERM === 'dumb' || env.CI)
    return work(periodicLines((line) => stderr.write(`${line}\n`)));

  const draw = (line = '') => {
    stderr.cursorTo(0);
    // A line that wraps could not be erased.
    stderr.write(line.slice(0, (stderr.columns || 80) - 1));
    stderr.clearLine(1);
  };
  const erase = () => draw();
  process.once('exit', erase);
  try {
    return await work({
      afterMs: 100,
      everyMs: 100,
      show: (progress) => draw(describeProgress(progress, true)),
    });
  } finally {
    process.off('exit', erase);
    erase();
  }
}
