// Helpers for a finished review. Its schema is in a file of its own, because building that takes
// time, and a review that is only written does not need it.
import type { Case, ModelTokens, Review } from './review-schema.js';

export * from './review-kinds.js';
export type {
  Block,
  Case,
  Cause,
  Finding,
  ModelTokens,
  Review,
  Tally,
  TokensByRole,
} from './review-schema.js';

export function noModelTokens(): ModelTokens {
  const none = () => ({ base: 0, head: 0 });
  return { judge: none(), user: none(), world: none(), reviewer: none() };
}

/** The value of `accepted_by` for the CLI's flag. No GitHub login starts with a hyphen. */
export const ACCEPTED_BY_FLAG = '--accept';

export function withNotes(review: Review, ...notes: string[]): Review {
  return { ...review, notes: [...review.notes, ...notes] };
}

/** The fragment that opens a scenario in the HTML report. */
export function anchorOf(name: string): string {
  return `#${new URLSearchParams({ case: name }).toString()}`;
}

export function isOnPlatform({ harness_sha: sha }: Review): boolean {
  return sha === null;
}

/** The review, with its links pointing into the HTML report at `url`. A platform review keeps its links. */
export function linkedTo(url: string, review: Review): Review {
  if (isOnPlatform(review)) return review;
  const findings = review.findings.map((finding) => ({
    ...finding,
    deep_link: url + anchorOf(finding.case_id),
  }));
  return { ...review, report_url: url, findings };
}

export function overrideNote(reasons: string[]): string {
  return `Without the override, this would block: ${reasons.join('. ')}.`;
}

/** Makes a review neutral, whatever its verdict was. The reason for a red verdict becomes its first note. */
export function overridden(review: Review, override: Review['override']): Review {
  if (!override) return review;
  const { status, blocking_reasons: reasons, error, notes } = review;
  const overriddenReasons = [
    ...(error === null ? [] : [error]),
    ...(status === 'blocked' ? [overrideNote(reasons)] : []),
  ];
  return {
    ...review,
    override,
    status: 'neutral',
    blocking_reasons: [],
    error: null,
    notes: [...overriddenReasons, ...notes],
  };
}

/** How many of the gating scenarios each side passed in every trial. */
export function scoresOf({ cases }: Review): Record<'base' | 'head' | 'total', number> {
  const gating = cases.filter(({ xfail }) => !xfail);
  const passed = (side: 'base' | 'head') =>
    gating.filter(({ [side]: tally }) => tally.trials > 0 && tally.passed === tally.trials).length;
  return { base: passed('base'), head: passed('head'), total: gating.length };
}

export function isRed({ status }: Review): boolean {
  return status === 'blocked' || status === 'error';
}

/** What the pull request's unaccepted changes to the test setup would do to a scenario on head. */
export function previewEffect({ preview, head }: Case): 'breaks' | 'fixes' | undefined {
  if (!preview || head.trials === 0) return undefined;
  if (preview.passed === 0) return head.passed === head.trials ? 'breaks' : undefined;
  return head.passed === 0 ? 'fixes' : undefined;
}

/** The harness changes that block until someone accepts them. */
export function awaitingAcceptance({
  harness_changes: harness,
}: Pick<Review, 'harness_changes'>): string[] {
  if (harness?.accepted_by !== null) return [];
  return harness.changes.filter((change) => change.needs_acceptance).map(({ what }) => what);
}
