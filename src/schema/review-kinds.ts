// Lists that the review's schema and the code both need.

/** Worst first. */
export const CAUSE_KINDS = [
  'ban',
  'constraint',
  'crash',
  'call',
  'check',
  'reply',
  'other',
] as const;

/** Why a review checked less than it set out to. Only the first two can end green. */
export const INCOMPLETE = ['timeout', 'quota', 'budget', 'base'] as const;
