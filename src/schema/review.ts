// The finished review: the JSON that users get, and that every report is rendered from.
import * as z from 'zod';
import { gateSchema, SEVERITIES } from './config/config.js';
import { traceSchema } from './trace.js';

const locationSchema = z
  .object({ file: z.string(), line: z.int() })
  .nullable()
  .describe('Null if it is defined on the platform, and not in a file.');

const tallySchema = z.object({ passed: z.int(), trials: z.int() });
export type Tally = z.infer<typeof tallySchema>;

const bySide = z.object({ base: z.number(), head: z.number() });

const tokensByRoleSchema = z
  .object({ agent: bySide, judge: bySide, user: bySide, world: bySide, reviewer: bySide })
  .describe(
    "A model answer that both sides share counts for the side that asked first. The reviewer's tokens count for head.",
  );
export type TokensByRole = z.infer<typeof tokensByRoleSchema>;

export type ModelTokens = Omit<TokensByRole, 'agent'>;

export function noModelTokens(): ModelTokens {
  const none = () => ({ base: 0, head: 0 });
  return { judge: none(), user: none(), world: none(), reviewer: none() };
}

export const caseSchema = z.object({
  case_id: z.string(),
  change: z.enum([
    'regressed',
    'flaky',
    'inconclusive',
    'improved',
    'unchanged',
    'new',
    'excluded',
  ]),
  base: tallySchema,
  head: tallySchema,
  preview: tallySchema
    .nullable()
    .describe(
      "Head's trials under the pull request's own test setup, if its changes are not accepted.",
    ),
  xfail: z.boolean(),
  origin: z
    .enum(['trusted', 'new', 'edited'])
    .describe(
      "Which version of the scenario ran: the base branch's (trusted), or one that the pull request adds or edits.",
    ),
  criteria: z.array(z.string()).describe("What each of a trace's checks asks for."),
  new_violations: z.array(z.string()).describe('Constraints that head breaks and base keeps.'),
  failure: z.string().nullable().describe('Why head failed, if it did.'),
  infra: z
    .object({ base: z.string().optional(), head: z.string().optional() })
    .describe('What kept a side from finishing its trials.'),
  location: locationSchema,
  traces: z.object({ base: z.array(traceSchema), head: z.array(traceSchema) }),
});
export type Case = z.infer<typeof caseSchema>;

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

const causeSchema = z.object({ kind: z.enum(CAUSE_KINDS), text: z.string() });
export type Cause = z.infer<typeof causeSchema>;

const findingSchema = z.object({
  case_id: z.string(),
  severity: z.enum(SEVERITIES),
  confirmed: z
    .boolean()
    .describe('The change reproduced in fresh trials. Only confirmed findings can block.'),
  by_model: z.boolean().describe('The reviewer wrote it and set its severity.'),
  title: z.string(),
  causes: z
    .array(causeSchema)
    .optional()
    .describe(
      'What went wrong, without the details of this scenario; the most direct cause first. Reports group findings by it.',
    ),
  rationale: z.string(),
  evidence: z.string().describe("A quotation from head's trace."),
  differences: z.array(z.object({ what: z.string(), base: z.string(), head: z.string() })),
  trials: z
    .object({ base: z.int(), head: z.int() })
    .describe("Which of the scenario's traces the finding describes, counted from 0."),
  deep_link: z
    .string()
    .describe('A link to the scenario in the HTML report: report_url, if any, and a fragment.'),
});
export type Finding = z.infer<typeof findingSchema>;

const blockSchema = z.object({
  rule: z.enum([
    'regression',
    'constraint',
    'severity',
    'pass_rate',
    'scorer_failed',
    'scorer_not_run',
    'scorer_missing',
    'edited',
    'acceptance',
  ]),
  scenarios: z.array(z.string()).describe('The scenarios that break the rule, if it is about any.'),
  scorer: z.string().optional(),
  rate: z.number().optional().describe("Head's pass rate, from 0 to 1."),
});
export type Block = z.infer<typeof blockSchema>;

/** The value of `accepted_by` for the CLI's flag. No GitHub login starts with a hyphen. */
export const ACCEPTED_BY_FLAG = '--accept';

const harnessChangesSchema = z.object({
  digest: z.string().describe('The argument to give to "/dystopic accept".'),
  changes: z.array(z.object({ what: z.string(), needs_acceptance: z.boolean() })),
  accepted_by: z.string().nullable().describe('A login, or "--accept".'),
});

/** Why a review checked less than it set out to. Only the first two can end green. */
export const INCOMPLETE = ['timeout', 'quota', 'budget', 'base'] as const;

export const reviewSchema = z
  .object({
    schema_version: z.literal(1),
    review_id: z.string(),
    created_at: z.iso.datetime(),
    report_url: z.string().nullable().describe('Where the HTML report is, if one was kept.'),
    status: z.enum(['pass', 'neutral', 'blocked', 'error']),
    repo: z.string().nullable(),
    pr_number: z.int().nullable(),
    branch: z.string().nullable(),
    config: z.string(),
    suite: z.string(),
    repeats: z.int(),
    base_sha: z.string().nullable(),
    head_sha: z.string(),
    harness_sha: z
      .string()
      .nullable()
      .describe('The commit that the test setup was read from. Null if it came from the platform.'),
    uncommitted: z.boolean().describe('Head is head_sha plus the edits in the working tree.'),
    head_only: z.boolean(),
    incomplete: z.enum(INCOMPLETE).nullable(),
    quota_deferred: z.boolean(),
    error: z.string().nullable().describe('Why no verdict is possible, when status is "error".'),
    gate: gateSchema,
    gate_location: locationSchema,
    harness_changes: harnessChangesSchema
      .nullable()
      .describe("The pull request's changes to the test setup. Null if there are none to accept."),
    override: z.object({ by: z.string(), reason: z.string() }).nullable(),
    blocking_reasons: z.array(z.string()),
    blocked_by: z
      .array(blockSchema)
      .optional()
      .describe('The gate rules that block, or that would block without the override.'),
    notes: z.array(z.string()),
    pass_rate: z
      .object({ base: z.number().nullable(), head: z.number().nullable() })
      .describe('The mean over gating scenarios, from 0 to 1.'),
    findings: z.array(findingSchema).describe('Worst first.'),
    cases: z.array(caseSchema),
    diff: z.object({
      intersecting: z.int(),
      regressions: z.int(),
      constraint_regressions: z.int(),
      broad_drop: z.boolean().describe('The suite as a whole is confirmed to do worse.'),
      improvements: z.int(),
      suite_changed: z.array(z.string()),
      suite_structurally_changed: z.boolean(),
    }),
    usage: z.object({
      trials_run: z.int(),
      trials_reused: z.int(),
      tokens: z.number(),
      tokens_by_role: tokensByRoleSchema,
      duration_ms: z.number(),
    }),
  })
  .meta({ title: 'Dystopic review' });
/** A finished review is never edited. Helpers such as `withNotes` return a changed copy. */
export type Review = Readonly<
  Omit<z.infer<typeof reviewSchema>, 'notes'> & { notes: readonly string[] }
>;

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
