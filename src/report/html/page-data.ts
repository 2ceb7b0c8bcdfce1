import type { PageCase, PageData, Tone } from './page/data.js';
import { anchorOf, type Case, type Finding, type Review } from '../../schema/review.js';
import { isPass } from '../../schema/trace.js';
import { SIDES } from '../../schema/trial.js';
import { clip, count } from '../../text/phrases.js';
import { isAtFault } from '../blame.js';
import {
  describeChange,
  describeCommits,
  describeGateOf,
  describeLocation,
  describeHarnessChanges,
  describeOverride,
  describeRates,
  describeSeverity,
  describeTarget,
  describeTokens,
  describeUsage,
  headline,
} from '../wording.js';

/** Worst first. */
const KINDS = {
  regressed: 'bad',
  blocking: 'bad',
  failed: 'bad',
  inconclusive: 'unsure',
  flaky: 'unsure',
  'not run': 'unsure',
  improved: 'good',
  changed: 'plain',
  new: 'plain',
  edited: 'plain',
  'fails on both': 'plain',
  xfail: 'plain',
  passed: 'plain',
} satisfies Record<string, Tone>;

const CAUSES: Record<string, string> = {
  deferred: 'a provider stayed busy',
  setup_failed: 'it could not be set up or loaded',
  harness_failed: 'a handler, a scorer or a model broke',
  not_run: 'the review ended first',
};

const LONGEST_CRITERION = 400;

type Kind = keyof typeof KINDS;

export function pageData(review: Review): PageData {
  const findings = new Map(review.findings.map((finding) => [finding.case_id, finding]));
  const ranks = new Map(review.findings.map((finding, rank) => [finding.case_id, rank]));
  const order = Object.keys(KINDS);
  const harness = describeHarnessChanges(review);
  const changes = review.harness_changes?.changes.map(({ what }) => `• head ${what}`) ?? [];
  const { status } = review;
  const isUnchecked = status === 'neutral' && (review.incomplete ?? review.override) !== null;
  return {
    status,
    tone: isUnchecked
      ? 'unsure'
      : ({ blocked: 'bad', error: 'bad', pass: 'good', neutral: 'plain' } as const)[status],
    headline: headline(review),
    facts: [describeRates(review), describeTarget(review), describeCommits(review)].flatMap(
      (fact) => fact || [],
    ),
    details: [
      `suite ${review.suite} of ${review.config}`,
      `gate: ${describeGateOf(review)}`,
      describeUsage(review),
      describeTokens(review),
    ].flatMap((fact) => fact ?? []),
    reasons: [...(review.error === null ? [] : [review.error]), ...review.blocking_reasons],
    notes: [
      ...(review.override ? [describeOverride(review.override)] : []),
      ...(harness === undefined ? [] : [[`${harness}:`, ...changes].join('\n')]),
      ...review.notes,
    ],
    sides: review.head_only ? ['head'] : SIDES,
    cases: review.cases
      .map((each, index) => pageCase(review, each, index, findings.get(each.case_id)))
      .sort(
        (one, other) =>
          order.indexOf(one.kind) - order.indexOf(other.kind) ||
          (ranks.get(one.name) ?? ranks.size) - (ranks.get(other.name) ?? ranks.size),
      ),
  };
}

function pageCase(review: Review, each: Case, index: number, finding?: Finding): PageCase {
  const kind = kindOf(review, each, finding);
  const trials = { base: each.traces.base.map(isPass), head: each.traces.head.map(isPass) };
  const change = describeChange(each, review);
  return {
    name: each.case_id,
    anchor: anchorOf(each.case_id),
    index,
    kind,
    label: /^[▼▲] /.test(change) ? change : kind,
    tone: KINDS[kind],
    summary: finding?.title ?? each.failure ?? '',
    failure: each.failure ?? '',
    location: describeLocation(each.location),
    trials,
    shown: finding?.trials ?? {
      base: Math.max(0, trials.base.indexOf(true)),
      head: Math.max(0, trials.head.indexOf(false)),
    },
    criteria: each.criteria.map((text) => clip(text, LONGEST_CRITERION)),
    remarks: remarksOn(each),
    finding: finding && {
      severity: describeSeverity(finding),
      title: finding.title,
      // The table of scorers has the rest.
      rationale: finding.rationale.replace(/^(Head|Base) fails — .*\n?/gm, '').trim(),
    },
  };
}

function kindOf(review: Review, each: Case, finding?: Finding): Kind {
  const { change, failure, origin } = each;
  if (each.xfail) return 'xfail';
  if (change === 'regressed' || each.new_violations.length > 0) return 'regressed';
  if (isAtFault(review, each, finding)) return failure === null ? 'blocking' : 'failed';
  if (each.head.trials === 0) return 'not run';
  if (origin !== 'trusted') return origin;
  if (change === 'inconclusive' || change === 'flaky' || change === 'improved') return change;
  if (failure !== null) return each.base.trials === 0 ? 'failed' : 'fails on both';
  return finding ? 'changed' : 'passed';
}

function remarksOn({ infra, preview }: Case): string[] {
  return [
    ...SIDES.flatMap((side) =>
      infra[side] === undefined
        ? []
        : `Some trials of ${side} are missing: ${CAUSES[infra[side]] ?? infra[side]}.`,
    ),
    ...(preview
      ? [
          `Under the changed harness, head passed ${preview.passed} of ${count(preview.trials, 'trial')}.`,
        ]
      : []),
  ];
}
