// Turns a review into the text and labels that the HTML report shows.
import type { PageCase, PageData, Tone, TrialState } from './page/data.js';
import { hasFailed, isUnjudged } from '../../review/findings/failed-checks.js';
import { failureLines } from '../../review/findings/findings.js';
import { anchorOf, type Case, type Finding, type Review } from '../../schema/review.js';
import type { Trace } from '../../schema/trace.js';
import { SIDES } from '../../schema/trial.js';
import { clip, count } from '../../text/phrases.js';
import { isAtFault } from '../blame.js';
import {
  awaitsJudge,
  explainBlocks,
  explainCommits,
  explainGate,
  explainHarnessChanges,
  explainMissingTrials,
  explainNotes,
  explainPassRate,
  explainRateBasis,
  explainUnjudged,
} from '../explain.js';
import {
  describeChange,
  describeLocation,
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
  'not judged': 'unsure',
  improved: 'good',
  changed: 'plain',
  new: 'plain',
  edited: 'plain',
  'fails on both': 'plain',
  xfail: 'plain',
  passed: 'plain',
} satisfies Record<string, Tone>;

const LONGEST_CRITERION = 400;

type Kind = keyof typeof KINDS;

export function pageData(review: Review): PageData {
  const findings = new Map(review.findings.map((finding) => [finding.case_id, finding]));
  const ranks = new Map(review.findings.map((finding, rank) => [finding.case_id, rank]));
  const order = Object.keys(KINDS);
  const harness = explainHarnessChanges(review);
  const changes = review.harness_changes?.changes.map(({ what }) => `• head ${what}`) ?? [];
  const { status } = review;
  const isUnchecked = status === 'neutral' && (review.incomplete ?? review.override) !== null;
  return {
    status,
    tone: isUnchecked
      ? 'unsure'
      : ({ blocked: 'bad', error: 'bad', pass: 'good', neutral: 'plain' } as const)[status],
    headline: headline(review),
    facts: [
      describeRates(review, explainRateBasis(review)),
      describeTarget(review),
      explainCommits(review),
    ].flatMap((fact) => fact || []),
    details: [
      `suite ${review.suite} of ${review.config}`,
      `gate: ${explainGate(review)}`,
      describeUsage(review),
      describeTokens(review),
    ].flatMap((fact) => fact ?? []),
    reasons: [
      review.error,
      ...explainBlocks(review),
      explainPassRate(review),
      explainUnjudged(review),
    ].flatMap((line) => line ?? []),
    notes: [
      ...(review.override ? [describeOverride(review.override)] : []),
      ...(harness === undefined ? [] : [[`${harness}:`, ...changes].join('\n')]),
      ...explainNotes(review),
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
  const trials = { base: each.traces.base.map(stateOf), head: each.traces.head.map(stateOf) };
  const hasArrow =
    !each.xfail && each.origin !== 'edited' && (kind === 'regressed' || kind === 'improved');
  return {
    name: each.case_id,
    anchor: anchorOf(each.case_id),
    index,
    kind,
    label: hasArrow ? describeChange(each, review) : kind,
    tone: KINDS[kind],
    summary: finding?.title ?? each.failure ?? '',
    failure: each.failure ?? '',
    location: describeLocation(each.location),
    trials,
    shown: finding?.trials ?? {
      base: Math.max(0, trials.base.indexOf('pass')),
      head: Math.max(0, trials.head.indexOf('fail')),
    },
    criteria: each.criteria.map((text) => clip(text, LONGEST_CRITERION)),
    remarks: remarksOn(each),
    finding: finding && {
      severity: describeSeverity(finding),
      title: finding.title,
      rationale: rationaleWithoutFailures(each, finding),
    },
  };
}

function stateOf(trace: Trace): TrialState {
  return hasFailed(trace) ? 'fail' : isUnjudged(trace) ? 'unjudged' : 'pass';
}

/** The page lists the failed checks in its table of scorers instead. */
function rationaleWithoutFailures({ traces }: Case, { rationale, trials }: Finding): string {
  const [base, head] = [traces.base[trials.base], traces.head[trials.head]];
  const failures = base && head ? failureLines(base, head).join('\n') : '';
  return (failures ? rationale.split(failures) : [rationale])
    .map((part) => part.trim())
    .filter(Boolean)
    .join('\n');
}

function kindOf(review: Review, each: Case, finding?: Finding): Kind {
  const { change, failure, origin } = each;
  if (each.xfail) return 'xfail';
  if (change === 'regressed' || each.new_violations.length > 0) return 'regressed';
  if (isAtFault(review, each, finding)) return failure === null ? 'blocking' : 'failed';
  if (each.head.trials === 0) return 'not run';
  if (awaitsJudge(each)) return 'not judged';
  if (origin !== 'trusted') return origin;
  if (change === 'inconclusive' || change === 'flaky' || change === 'improved') return change;
  if (failure !== null) return each.base.trials === 0 ? 'failed' : 'fails on both';
  return finding ? 'changed' : 'passed';
}

function remarksOn(each: Case): string[] {
  const { preview } = each;
  return [
    ...SIDES.flatMap((side) => explainMissingTrials(each, side) ?? []),
    ...(preview
      ? [
          `With this pull request's changes to the test setup, head passed ${preview.passed} of ${count(preview.trials, 'trial')}.`,
        ]
      : []),
  ];
}
