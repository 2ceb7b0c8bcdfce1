// Detects changes to settings that could let through a regression that is now blocked.
import { type Gate, isAtLeast } from '../../schema/config/config.js';
import type { Harness } from '../../schema/harness.js';
import { same } from '../../schema/json/json.js';
import { findSuite, scenariosOf } from '../suites.js';

export function loosenedGateRules(before: Gate, after: Gate): string[] {
  const { block_on_reviewer_severity: severity } = before;
  const isLooser: Record<keyof Gate, boolean> = {
    block_on_regression: before.block_on_regression && !after.block_on_regression,
    block_on_constraint: before.block_on_constraint && !after.block_on_constraint,
    block_on_reviewer_severity:
      severity !== undefined && !isAtLeast(severity, after.block_on_reviewer_severity),
    block_on_min_pass_rate:
      (after.block_on_min_pass_rate ?? 0) < (before.block_on_min_pass_rate ?? 0),
    block_on_scorers: before.block_on_scorers.some(
      (name) => !after.block_on_scorers.includes(name),
    ),
    confirm: !before.confirm && after.confirm,
    accept_by: admitsMore(before.accept_by, after.accept_by),
  };
  return Object.keys(isLooser).filter((key) => isLooser[key as keyof Gate]);
}

function admitsMore(before: Gate['accept_by'], after: Gate['accept_by']): boolean {
  if (before === 'writers' || same(before, after)) return false;
  return (
    typeof before === 'string' ||
    typeof after === 'string' ||
    after.some((login) => !before.includes(login))
  );
}

/** The suites that are gone, run fewer times, or leave out a scenario that still exists. */
export function shrunkSuites(before: Harness, after: Harness): string[] {
  if (same(before.suites, after.suites)) return [];
  const existing = new Set(after.scenarios.map(({ name }) => name));
  return [...new Set(['default', ...Object.keys(before.suites)])].filter((name) => {
    const suite = findSuite(after, name);
    if (!suite || (suite.repeats ?? 1) < (findSuite(before, name)?.repeats ?? 1)) return true;
    const members = new Set(scenariosOf(after, name).map((scenario) => scenario.name));
    return scenariosOf(before, name).some(
      (scenario) => existing.has(scenario.name) && !members.has(scenario.name),
    );
  });
}

/**
 * Whether `paths` now covers less. It compares patterns and not files, because a pattern that
 * matches the same files today may miss files that are added later.
 */
export function narrowsPaths(
  before: string[] | undefined,
  after: string[] | undefined,
  isObsolete: (pattern: string) => boolean,
): boolean {
  if (after === undefined) return false;
  const plain = (pattern: string) =>
    pattern.replace(/^\.\//, '').replace(/(^|\/)(\*\*(\/\*)?|\.)?$/, '');
  const covers = (wide: string, narrow: string) =>
    wide === narrow || (wide === '' ? !narrow.startsWith('..') : narrow.startsWith(`${wide}/`));
  const isKept = (pattern: string) => after.some((other) => covers(plain(other), plain(pattern)));
  return before === undefined || before.some((pattern) => !isKept(pattern) && !isObsolete(pattern));
}
