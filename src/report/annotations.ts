import { isAtLeast } from '../schema/config/config.js';
import type { Location } from '../schema/preflight.js';
import { previewEffect, type Review } from '../schema/review.js';
import { clip, oneLine } from '../text/phrases.js';
import { logSafe } from '../text/terminal.js';
import { unexplainedFailures } from './blame.js';
import { describeOverride, describeSeverity } from './wording.js';

export interface Annotation {
  level: 'error' | 'warning' | 'notice';
  title: string;
  message: string;
  location?: Location | null;
}

export function annotate(
  level: Annotation['level'],
  title: string,
  message: string,
  location?: Location | null,
): Annotation {
  return {
    level,
    title: clip(oneLine(logSafe(title)), 250),
    message: clip(logSafe(message), 4000),
    location,
  };
}

/** Worst first, since GitHub shows only the first few. */
export function annotationsOf(review: Review): Annotation[] {
  const locations = new Map(review.cases.map((each) => [each.case_id, each.location]));
  const failures = unexplainedFailures(review);
  const listed = new Set(failures.map((each) => each.case_id));
  const findings = review.findings
    .filter((each) => each.confirmed || !listed.has(each.case_id))
    .map(({ case_id: name, severity, confirmed, title, rationale, differences }) => ({
      isNit: severity === 'nit',
      annotation: annotate(
        confirmed && !review.override && isAtLeast(severity, review.gate.block_on_reviewer_severity)
          ? 'error'
          : 'warning',
        `[${describeSeverity({ severity, confirmed })}] ${name}`,
        [
          `${name}: ${title}`,
          rationale,
          ...differences.map(({ what, base, head }) => `${what}: base ${base}, head ${head}`),
        ].join('\n'),
        locations.get(name),
      ),
    }));
  const findingsWhere = (isNit: boolean) =>
    findings.filter((each) => each.isNit === isNit).map(({ annotation }) => annotation);
  return [
    ...(review.error === null ? [] : [annotate('error', 'Dystopic: no verdict', review.error)]),
    ...review.blocking_reasons.map((reason) =>
      annotate('error', 'Dystopic: blocked', reason, review.gate_location),
    ),
    ...(review.override
      ? [annotate('notice', 'Dystopic: overridden', describeOverride(review.override))]
      : []),
    ...findingsWhere(false),
    ...failures.map(({ case_id: name, change, failure, location }) =>
      annotate(
        'warning',
        `${name} fails on head${change === 'inconclusive' ? ', unconfirmed' : ''}`,
        `${name}: ${failure ?? ''}`,
        location,
      ),
    ),
    ...review.cases
      .filter((each) => previewEffect(each) === 'breaks')
      .map(({ case_id: name, location }) =>
        annotate(
          'warning',
          `${name} fails with the changed test setup`,
          `${name}: head passes with the base branch's tools and world, but failed one trial with this pull request's.`,
          location,
        ),
      ),
    ...findingsWhere(true),
  ];
}
