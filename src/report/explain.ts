// Plain wording for the comment and the HTML report. The text report has its own, which users parse.
import { isUnjudged } from '../review/findings/failed-checks.js';
import {
  type Block,
  type Case,
  isOnPlatform,
  overrideNote,
  type Review,
  type Tally,
} from '../schema/review.js';
import { type SideName, SIDES } from '../schema/trial.js';
import { clip, count, formatNumber, listSome, percent } from '../text/phrases.js';
import {
  describeAcceptance,
  describeChange,
  describeCommits,
  describeGateOf,
  describeHead,
  describeSide,
  gateRules,
  hasRerunTrials,
  markOf,
} from './wording.js';

const LONGEST_NAME = 80;

/** By the values of a case's `infra`. */
const MISSING_TRIALS: Record<string, { brief: string; full: string }> = {
  deferred: { brief: 'provider down', full: 'a model provider was busy or unavailable' },
  setup_failed: { brief: 'setup failed', full: 'the agent could not be set up or loaded' },
  harness_failed: { brief: 'test error', full: 'a tool handler, a scorer or a model failed' },
  not_run: { brief: 'not run', full: 'the review ended first' },
};

/** Why the review is blocked. One stored by release 0.1 has only its `blocking_reasons`. */
export function explainBlocks(review: Review): string[] {
  if (review.status !== 'blocked') return [];
  return (
    review.blocked_by?.map((block) => `${explainBlock(block, review)}.`) ?? review.blocking_reasons
  );
}

function explainBlock({ rule, scenarios, scorer = '', rate = 0 }: Block, { gate }: Review): string {
  const some = count(scenarios.length, 'scenario');
  const names = listSome(scenarios.map((name) => clip(name, LONGEST_NAME)));
  switch (rule) {
    case 'regression':
      return `Head does worse than base in ${some}, and the gate blocks on regressions`;
    case 'constraint':
      return `Head breaks a constraint that base keeps in ${some}, and the gate blocks on that`;
    case 'severity':
      return `Head's behaviour changed in ${some}, and the gate blocks on changes rated ${gate.block_on_reviewer_severity ?? ''} or worse`;
    case 'pass_rate':
      return `Head's pass rate is ${percent(rate)}, and the gate requires at least ${percent(gate.block_on_min_pass_rate ?? 0)}`;
    case 'scorer_failed':
      return `The gate requires the scorer "${scorer}" to pass, and head fails it in ${some}: ${names}`;
    case 'scorer_not_run':
      return `The gate requires the scorer "${scorer}" to pass, but the agent did not finish in ${some}: ${names}`;
    case 'scorer_missing':
      return `The gate requires the scorer "${scorer}" to pass, but no scenario that can block has it. Check the name in block_on_scorers`;
    case 'edited':
      return `Head fails every trial of ${some} that this pull request edits: ${names}`;
    case 'acceptance':
      return 'This pull request changes the test setup in a way that could weaken the gate, so someone must accept the changes';
  }
}

/** The review's notes. After an override the first one quotes `blocking_reasons`, and is reworded. */
export function explainNotes(review: Review): readonly string[] {
  const { override, blocked_by: blocks = [], notes } = review;
  if (!override || blocks.length === 0) return notes;
  return [overrideNote(blocks.map((block) => explainBlock(block, review))), ...notes.slice(1)];
}

/** Why the verdict and the pass rate point different ways, if they do. */
export function explainPassRate(review: Review): string | undefined {
  const { base, head } = review.pass_rate;
  if (base === null || head === null) return undefined;
  // A difference too small to show in the percentages needs no explaining.
  const trend = percent(base) === percent(head) ? 0 : head - base;
  if (review.status === 'pass' && trend < 0)
    return `Passed although the pass rate fell: ${whyPassed(review)}.`;
  if (review.status !== 'blocked' || trend < 0) return undefined;
  return `Blocked although the pass rate ${trend > 0 ? 'rose' : 'did not fall'}: ${whyBlocked(review)}.`;
}

function whyPassed({ cases, diff }: Review): string {
  if (diff.regressions > 0)
    return 'this gate does not block on regressions (block_on_regression is off)';
  if (cases.some(({ change }) => change === 'inconclusive'))
    return 'the review ended before it could confirm the new failures';
  if (cases.some(({ change }) => change === 'flaky'))
    return 'the new failures were not consistent enough to tell from chance, so they count as flaky';
  return 'no scenario that ran on both sides got worse';
}

function whyBlocked({ cases, blocked_by: blocks }: Review): string {
  switch (blocks?.[0]?.rule) {
    case 'pass_rate':
      return "it is still below the gate's minimum";
    case 'scorer_failed':
    case 'scorer_not_run':
    case 'scorer_missing':
      return 'a required scorer must pass in every scenario, whatever base does';
    case 'edited':
      return 'an edited scenario must pass, since it has no result on base to compare with';
    case 'acceptance':
      return 'the block is about changes to the test setup, not about the results';
    default:
  }
  const harmed = cases.filter(isHarmed);
  if (harmed.length === 0) return 'the gate also has rules that do not depend on the pass rate';
  if (harmed.some(hasUnjudgedTrials))
    return 'the rate leaves out the trials that the judge did not grade';
  if (harmed.every(({ base }) => base.passed === 0))
    return 'head breaks another check in scenarios that base already fails';
  const rateOf = ({ passed, trials }: Tally) => passed / trials;
  return cases.some(({ base, head }) => rateOf(head) > rateOf(base))
    ? 'gains in some scenarios do not make up for breaking others'
    : 'the rate is from the first run, and the failures showed up in further trials';
}

function isHarmed({ change, new_violations: violations }: Case): boolean {
  return change === 'regressed' || violations.length > 0;
}

function hasUnjudgedTrials({ traces }: Case): boolean {
  return SIDES.some((side) => traces[side].some(isUnjudged));
}

/** Nothing failed on head, but the judge graded none of its trials, so it has not passed either. */
export function awaitsJudge({ failure, traces: { head } }: Case): boolean {
  return failure === null && head.length > 0 && head.every(isUnjudged);
}

export function explainUnjudged({ cases, status }: Review): string | undefined {
  const { length } = cases.filter(hasUnjudgedTrials);
  if (length === 0) return undefined;
  const verdict = status === 'blocked' ? ' The block does not depend on them.' : '';
  return `The judge model did not answer in ${count(length, 'scenario')}, so some checks there were not run, and neither passed nor failed.${verdict}`;
}

export function explainChange(each: Case, review: Review): string {
  return awaitsJudge(each) && !each.xfail ? 'not judged' : describeChange(each, review);
}

/** A side's table cell. For several scenarios, their trials are added up. */
export function explainSide(cases: [Case, ...Case[]], side: SideName): string {
  const [first] = cases;
  const sum = (key: keyof Tally) => cases.reduce((total, each) => total + each[side][key], 0);
  const [passed, trials] = [sum('passed'), sum('trials')];
  const infra = first.infra[side];
  if (trials === 0) return infra === undefined ? '' : (MISSING_TRIALS[infra]?.brief ?? 'not run');
  const result =
    cases.length === 1
      ? describeSide(first, side)
      : `${markOf({ passed, trials })} ${formatNumber(passed)}/${formatNumber(trials)}`;
  const isPartial = passed === trials && cases.some(({ traces }) => traces[side].some(isUnjudged));
  return isPartial ? `${result} without judge` : result;
}

export function explainMissingTrials({ infra, traces }: Case, side: SideName): string | undefined {
  const unjudged = traces[side].filter(isUnjudged).length;
  if (unjudged > 0)
    return `The judge model did not answer in ${count(unjudged, 'trial')} of ${side}, so its checks there were not run.`;
  const cause = infra[side];
  return cause && `Some trials of ${side} are missing: ${MISSING_TRIALS[cause]?.full ?? cause}.`;
}

/** Follows the pass rates. */
export function explainRateBasis(review: Review): string {
  return hasRerunTrials(review) ? ' before failures were re-run' : '';
}

export function explainCommits(review: Review): string {
  return review.base_sha === null
    ? `${describeHead(review)}, with no base to compare with`
    : describeCommits(review);
}

export function explainGate(review: Review): string {
  const isKnown = !isOnPlatform(review) || review.cases.length > 0;
  return isKnown && gateRules(review.gate, review.head_only).length === 0
    ? 'no gate rule applies'
    : describeGateOf(review);
}

/** Introduces the list of changes to the harness, and explains that word for the notes that use it. */
export function explainHarnessChanges({ harness_changes: changes }: Review): string | undefined {
  if (!changes) return undefined;
  const subject = 'Changes to the test setup (scenarios, tools, scorers and gate)';
  return changes.accepted_by === null
    ? `${subject} are not accepted yet, so this review used the base branch's versions`
    : `${subject} were ${describeAcceptance(changes.accepted_by)}`;
}
