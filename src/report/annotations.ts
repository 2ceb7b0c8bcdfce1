import { isAtLeast } from '../schema/config.js';
import type { Location } from '../schema/preflight.js';
import type { Review } from '../schema/review.js';
import { clip, oneLine } from '../text/phrases.js';
import { logSafe } from '../text/terminal.js';
import { unexplainedFailures } from './wording.js';

export interface Annotation {
  level: 'error' | 'warning' | 'notice';
  title: string;
  message: string;
  location?: Location;
}

export function annotate(
  level: Annotation['level'],
  title: string,
  message: string,
  location?: Location,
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
  const findings = review.findings.map(
    ({ case_id: name, severity, title, rationale, differences }) => ({
      isNit: severity === 'nit',
      annotation: annotate(
        isAtLeast(severity, review.gate.block_on_reviewer_severity) ? 'error' : 'warning',
        `[${severity}] ${name}`,
        [
          `${name}: ${title}`,
          rationale,
          ...differences.map(({ what, base, head }) => `${what}: base ${base}, head ${head}`),
        ].join('\n'),
        locations.get(name),
      ),
    }),
  );
  const findingsWhere = (isNit: boolean) =>
    findings.filter((each) => each.isNit === isNit).map(({ annotation }) => annotation);
  return [
    ...(review.error === null ? [] : [annotate('error', 'Dystopic: no verdict', review.error)]),
    ...review.blocking_reasons.map((reason) =>
      annotate('error', 'Dystopic: blocked', reason, review.gate_location),
    ),
    ...findingsWhere(false),
    ...unexplainedFailures(review).map(({ case_id: name, failure, location }) =>
      annotate('warning', `${name} fails on head`, `${name}: ${failure ?? ''}`, location),
    ),
    ...findingsWhere(true),
  ];
}
