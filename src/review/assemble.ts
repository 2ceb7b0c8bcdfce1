import type { Case, Review } from '../schema/review.js';
import type { SideName } from '../schema/trial.js';
import { count, listSome } from '../text/phrases.js';
import { compare } from './compare.js';
import { findingsOf } from './findings.js';
import { applyGate, type GateResult } from './gate.js';
import { gates, isHeadOnly, type Plan, type Results } from './plan.js';
import { type CaseRecord, recordCases, tally } from './record.js';
import { findBaseProblem, findShortfall, type Shortfall } from './shortfall.js';

/** One fault can word itself differently in every trial. The traces keep them all. */
const MOST_WARNINGS = 5;

export function assembleReview(plan: Plan, results: Results): Review {
  const records = recordCases(plan, results.trials.values());
  const comparisons = records.map((record) => compare(plan, record));
  const cases = comparisons.map((comparison) => comparison.case);
  const findings = findingsOf(comparisons);
  const shortfall = findShortfall(plan, records);
  const baseProblem = findBaseProblem(records);
  const gate = applyGate({ plan, records, cases, findings });
  const status = statusOf(gate, shortfall);
  const incomplete =
    shortfall && shortfall.kind !== 'fault' && shortfall.kind !== 'stall' ? shortfall.kind : null;
  const traces = [...results.trials.values()].flatMap((result) =>
    'trace' in result ? result.trace : [],
  );
  const warnings = new Set(
    cases.flatMap((each) => each.traces.head.flatMap((trace) => trace.warnings)),
  );
  const changed = (change: Case['change']) => cases.filter((each) => each.change === change).length;

  return {
    schema_version: 1,
    review_id: plan.reviewId,
    status,
    ...plan.subject,
    head_only: isHeadOnly(plan),
    incomplete,
    quota_deferred: incomplete === 'quota',
    error: status === 'error' ? (shortfall?.message ?? null) : null,
    blocking_reasons: status === 'blocked' ? gate.reasons : [],
    notes: [
      ...(shortfall && status !== 'error' ? [shortfall.message] : []),
      ...plan.notes,
      ...(baseProblem === undefined || shortfall?.kind === 'base' || status === 'error'
        ? []
        : [baseProblem]),
      ...noteCases(cases),
      ...[...warnings].slice(0, MOST_WARNINGS),
    ],
    pass_rate: { base: passRate(records, 'base'), head: passRate(records, 'head') },
    findings,
    cases,
    diff: {
      intersecting: comparisons.filter(({ exhibits }) => exhibits).length,
      regressions: changed('regressed'),
      constraint_regressions: cases.filter((each) => each.new_violations.length > 0).length,
      improvements: changed('improved'),
      ...plan.harnessDiff,
    },
    usage: {
      trials_run: traces.length,
      trials_reused: 0,
      tokens: traces.reduce((total, { tokens }) => total + tokens, 0),
      duration_ms: Math.round(results.elapsedMs),
    },
  };
}

function statusOf(
  { armed, reasons }: GateResult,
  shortfall: Shortfall | undefined,
): Review['status'] {
  if (shortfall?.kind === 'fault') return 'error';
  if (reasons.length > 0) return 'blocked';
  if (shortfall?.kind === 'stall') return 'error';
  return armed && !shortfall ? 'pass' : 'neutral';
}

function passRate(records: CaseRecord[], side: SideName): number | null {
  const tallies = records
    .filter(gates)
    .map((record) => tally(record[side]))
    .filter(({ trials }) => trials > 0);
  if (tallies.length === 0) return null;
  return tallies.reduce((total, { passed, trials }) => total + passed / trials, 0) / tallies.length;
}

function noteCases(cases: Case[]): string[] {
  const names = cases.filter(({ change }) => change === 'inconclusive').map((each) => each.case_id);
  return names.length > 0
    ? [
        `${count(names.length, 'scenario')} looked worse on head when trials ran out: ${listSome(names)}.`,
      ]
    : [];
}
