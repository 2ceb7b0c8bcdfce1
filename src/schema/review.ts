import * as z from 'zod';
import { gateSchema, SEVERITIES } from './config.js';
import { traceSchema } from './trace.js';

const locationSchema = z.object({ file: z.string(), line: z.int() });

const tallySchema = z.object({ passed: z.int(), trials: z.int() });
export type Tally = z.infer<typeof tallySchema>;

const caseSchema = z.object({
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
  xfail: z.boolean(),
  new_violations: z.array(z.string()).describe('Constraints that head breaks and base keeps.'),
  failure: z.string().nullable().describe('Why head failed, if it did.'),
  infra: z
    .object({ base: z.string().optional(), head: z.string().optional() })
    .describe('What kept a side from finishing its trials.'),
  location: locationSchema,
  traces: z.object({ base: z.array(traceSchema), head: z.array(traceSchema) }),
});
export type Case = z.infer<typeof caseSchema>;

const findingSchema = z.object({
  case_id: z.string(),
  severity: z.enum(SEVERITIES),
  title: z.string(),
  rationale: z.string(),
  evidence: z.string().describe("A quotation from head's trace."),
  differences: z.array(z.object({ what: z.string(), base: z.string(), head: z.string() })),
  deep_link: z.string().describe("The scenario's file and line, relative to the repository."),
});
export type Finding = z.infer<typeof findingSchema>;

export const reviewSchema = z
  .object({
    schema_version: z.literal(1),
    review_id: z.string(),
    status: z.enum(['pass', 'neutral', 'blocked', 'error']),
    repo: z.string().nullable(),
    pr_number: z.int().nullable(),
    branch: z.string().nullable(),
    config: z.string(),
    suite: z.string(),
    repeats: z.int(),
    base_sha: z.string().nullable(),
    head_sha: z.string(),
    harness_sha: z.string().describe('The trusted commit.'),
    uncommitted: z.boolean().describe('Head is head_sha plus the edits in the working tree.'),
    head_only: z.boolean(),
    incomplete: z.enum(['timeout', 'quota', 'budget', 'base']).nullable(),
    quota_deferred: z.boolean(),
    error: z.string().nullable().describe('Why no verdict is possible, when status is "error".'),
    gate: gateSchema,
    gate_location: locationSchema,
    blocking_reasons: z.array(z.string()),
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
      improvements: z.int(),
      suite_changed: z.array(z.string()),
      suite_structurally_changed: z.boolean(),
    }),
    usage: z.object({
      trials_run: z.int(),
      trials_reused: z.int(),
      tokens: z.number(),
      duration_ms: z.number(),
    }),
  })
  .meta({ title: 'Dystopic review' });
export type Review = z.infer<typeof reviewSchema>;
