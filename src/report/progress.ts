import type { Progress, Watcher } from '../review/run/progress.js';
import { formatNumber } from '../text/phrases.js';

const BAR_WIDTH = 20;

const ACTIVITIES: Partial<Record<Progress['phase'], string>> = {
  screen: 'Running the suite',
  rerun: 'Running the suite again',
  preview: 'Trying the changed test setup',
  reviewer: 'Asking the reviewer',
};

export function describeProgress(progress: Progress, withBar: boolean): string {
  const { phase, done, total, failedOnHead, settingUp, elapsedMs } = progress;
  const filled = Math.floor((BAR_WIDTH * done) / Math.max(1, total));
  const bar = withBar ? `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ` : '';
  const activity =
    settingUp.length > 0
      ? `Setting up ${settingUp.join(' and ')}`
      : (ACTIVITIES[phase] ?? 'Confirming changes');
  return [
    `${bar}${activity}: ${formatNumber(done)}/${formatNumber(total)}`,
    ...(failedOnHead > 0 ? [`${formatNumber(failedOnHead)} failed on head`] : []),
    `${Math.floor(elapsedMs / 1000)} s`,
  ].join(' · ');
}

/** For a log, where a line cannot be redrawn. */
export function periodicLines(print: (line: string) => void): Watcher {
  return {
    afterMs: 5000,
    everyMs: 15_000,
    show: (progress) => print(describeProgress(progress, false)),
  };
}
