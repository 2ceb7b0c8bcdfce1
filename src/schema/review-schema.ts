// The finished review: the JSON that users get, and that every report is rendered from.
import * as z from 'zod';
import { gateSchema, SEVERITIES } from './config/config.js';
import { CAUSE_KINDS, INCOMPLETE } from './review-kinds.js';
import { traceSchema } from './trace-schema.js';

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

const harnessChangesSchema = z.object({
  digest: z.string().describe('The argument to give to "/dystopic accept".'),
  changes: z.array(z.object({ what: z.string(), needs_acceptance: z.boolean() })),
  accepted_by: z.string().nullable().describe('A login, or "--accept".'),
});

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
