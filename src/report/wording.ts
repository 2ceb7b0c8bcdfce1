// Phrases that the reports share. Users parse some of these in the text report; see explain.ts for plainer ones.
import { type Gate, isAtLeast } from '../schema/config/config.js';
import {
  ACCEPTED_BY_FLAG,
  awaitingAcceptance,
  type Case,
  type Finding,
  isOnPlatform,
  isRed,
  type Review,
  type Tally,
} from '../schema/review.js';
import { type SideName, SIDES } from '../schema/trial.js';
import { clip, count, formatNumber, oneLine, percent, shortSha } from '../text/phrases.js';
import { logSafe } from '../text/terminal.js';
import { isAtFault } from './blame.js';
import { groupFailures, groupFindings } from './groups.js';

const LONGEST_FAILURE_IN_HEADLINE = 100;

/** What someone could do about a red verdict. */
export interface UnblockHint {
  text: string;
  command: string;
}

/**
 * The platform ignores comment commands, so an admin has to dismiss the review. In a merge queue
 * that must be the pull request's own review, since the queue makes a new commit each time.
 */
export function platformUnblockHints(review: Review, inMergeQueue: boolean): UnblockHint[] {
  if (!isOnPlatform(review) || !isRed(review)) return [];
  return [
    {
      text: `To merge this commit whatever the verdict, have an admin of the platform run this, then ${retry(inMergeQueue)}:`,
      command: `dystopic ci dismiss ${inMergeQueue ? "<the pull request's own review>" : review.review_id} --reason <reason>`,
    },
  ];
}

export function retry(inMergeQueue: boolean): string {
  return inMergeQueue ? 'queue the pull request again' : 're-run this job';
}

const CHANGES: Record<Case['change'], string> = {
  regressed: '▼ regressed',
  improved: '▲ improved',
  flaky: '~ flaky',
  inconclusive: '? inconclusive',
  unchanged: '−',
  new: '+ new',
  excluded: 'excluded',
};

export function describeChange(each: Case, { head_only: headOnly }: Review): string {
  if (each.xfail) return 'xfail';
  if (each.origin === 'edited') return '✎ edited';
  if (each.change === 'improved' && isSingleTrial(each)) return '▲ improved once';
  if (each.change !== 'regressed' && each.new_violations.length > 0) return '▼ constraint';
  return headOnly ? '' : CHANGES[each.change];
}

/** Improvements are not run again, so with one trial per side an improvement may be luck. */
export function isSingleTrial({ base, head }: Case): boolean {
  return Math.min(base.trials, head.trials) === 1;
}

/** Re-runs of failures would bias the pass rate and are left out of it, so it can differ from the trial counts. */
export function hasRerunTrials({ cases, repeats }: Review): boolean {
  const differs = ({ change, head }: Case) =>
    change !== 'unchanged' && head.trials > repeats && head.passed % head.trials > 0;
  return cases.some(differs);
}

export function describeRates(
  review: Review,
  basis = hasRerunTrials(review) ? ' before flips were re-run' : '',
): string | undefined {
  const rates = SIDES.flatMap((side) => {
    const rate = review.pass_rate[side];
    return rate === null ? [] : `${side} ${percent(rate)}`;
  });
  return rates.length > 0 ? `pass rate: ${rates.join(' → ')}${basis}` : undefined;
}

export function describeTarget({
  repo,
  pr_number: number,
  branch,
}: Pick<Review, 'repo' | 'pr_number' | 'branch'>): string {
  if (number !== null) return `${repo ?? ''}#${number}`;
  return [repo, branch].filter(Boolean).join('@');
}

export function describeOverride({ by, reason }: NonNullable<Review['override']>): string {
  return `${by} overrode the verdict on this commit: ${reason}`;
}

export function describeAcceptance(by: string): string {
  return `accepted ${by === ACCEPTED_BY_FLAG ? 'with' : 'by'} ${by}`;
}

/** Whether the pull request's changes to the harness were accepted. */
export function describeHarnessChanges(review: Review): string | undefined {
  const by = review.harness_changes?.accepted_by;
  if (by === undefined) return undefined;
  if (by !== null) return `Changes to the test setup, ${describeAcceptance(by)}`;
  return "Changes to the test setup, not accepted, so the base branch's versions apply";
}

export function markOf({ passed, trials }: Tally): string {
  return passed === trials ? '✓' : passed === 0 ? '✗' : '~';
}

/** A side's cell: a mark, and the counts where there is more than one trial to count. */
export function describeSide(each: Case, side: SideName): string {
  const { passed, trials } = each[side];
  const infra = each.infra[side];
  if (trials === 0) return infra === undefined ? '' : `infra: ${infra}`;
  const mark = markOf(each[side]);
  return Math.max(each.base.trials, each.head.trials) > 1 ? `${mark} ${passed}/${trials}` : mark;
}

export function describeLocation(location: Case['location']): string {
  return location ? `${location.file}:${location.line}` : '';
}

/** The platform sends its gate only with a finished review, so an empty review has none to show. */
export function describeGateOf(review: Review): string {
  const isUnknown = isOnPlatform(review) && review.cases.length === 0;
  return isUnknown ? 'held on the platform' : describeGate(review.gate, review.head_only);
}

/** The gate's rules that apply. With no base, only the minimum pass rate does. */
export function gateRules(gate: Gate, headOnly: boolean): string[] {
  const floor = gate.block_on_min_pass_rate ? [`pass rate < ${gate.block_on_min_pass_rate}`] : [];
  if (headOnly) return floor;
  return [
    ...(gate.block_on_regression ? ['regressions'] : []),
    ...(gate.block_on_constraint ? ['constraint regressions'] : []),
    ...(gate.block_on_reviewer_severity
      ? [`reviewer findings ≥ ${gate.block_on_reviewer_severity}`]
      : []),
    ...floor,
    ...gate.block_on_scorers.map((name) => `scorer ${name}`),
  ];
}

export function describeGate(gate: Gate, headOnly: boolean): string {
  const rules = gateRules(gate, headOnly);
  if (rules.length > 0) return `blocks on: ${rules.join(', ')}`;
  return gateRules(gate, false).length === 0
    ? 'advisory (no blocking tiers)'
    : 'advisory (with no base, only block_on_min_pass_rate applies)';
}

export function describeHead(review: Pick<Review, 'head_sha' | 'uncommitted'>): string {
  return `head ${shortSha(review.head_sha)}${review.uncommitted ? ' with uncommitted edits' : ''}`;
}

export function describeCommits(
  review: Pick<Review, 'base_sha' | 'head_sha' | 'uncommitted'>,
): string {
  const head = describeHead(review);
  return review.base_sha === null
    ? `${head} · head-only (absolute gate)`
    : `base ${shortSha(review.base_sha)} → ${head}`;
}

export function describeUsage({ usage }: Review): string {
  const tokens = usage.tokens > 0 ? `, ${count(usage.tokens, 'token')}` : '';
  const reused = usage.trials_reused > 0 ? `, ${formatNumber(usage.trials_reused)} reused` : '';
  return `${count(usage.trials_run, 'trial')}${tokens} in ${(usage.duration_ms / 1000).toFixed(1)} s${reused}`;
}

/** Where the tokens went, if any role spent some. */
export function describeTokens({ usage, head_only: headOnly }: Review): string | undefined {
  const roles = Object.entries(usage.tokens_by_role)
    .filter(([, { base, head }]) => base + head > 0)
    .map(
      ([role, { base, head }]) =>
        `${role} ${headOnly || role === 'reviewer' ? '' : `${formatNumber(base)} / `}${formatNumber(head)}`,
    );
  return roles.length > 0
    ? `tokens${headOnly ? '' : ' (base / head)'}: ${roles.join(', ')}`
    : undefined;
}

/** A finding is above a nit and unconfirmed only if the reviewer model rated it. */
export function describeSeverity({
  severity,
  confirmed,
}: Pick<Finding, 'severity' | 'confirmed'>): string {
  return confirmed || severity === 'nit' ? severity : `${severity}, unconfirmed`;
}

/** New scenarios never block, so a green verdict has to mention those that fail. */
export function failingNewCases({ cases }: Review): Case[] {
  return cases.filter((each) => each.origin === 'new' && !each.xfail && each.failure !== null);
}

/**
 * The verdict and the worst failure, as one line of plain text. The failure can quote the agent or
 * a scenario, so a caller that writes markup passes `escape`.
 */
export function headline(review: Review, escape = (text: string) => text): string {
  if (review.status === 'error') return describeVerdict(review);
  const { length } = failingNewCases(review);
  const [worst, ...others] = failuresWorstFirst(review);
  const failure = worst && clip(oneLine(logSafe(worst)), LONGEST_FAILURE_IN_HEADLINE);
  return [
    describeVerdict(review),
    length > 0 ? `; head fails ${count(length, 'new scenario')}` : '',
    failure ? ` — ${others.length > 0 ? 'worst: ' : ''}${escape(failure)}` : '',
  ].join('');
}

/** One description for each cause of the failures that count against head. */
function failuresWorstFirst(review: Review): string[] {
  const regressed = new Set(
    review.cases.filter(({ change }) => change === 'regressed').map((each) => each.case_id),
  );
  const findings = review.findings.filter(
    (each) => regressed.has(each.case_id) || (each.confirmed && isMajor(each, review)),
  );
  if (findings.length > 0)
    return groupFindings(findings, () => '').map(({ items: [{ causes }], text }) =>
      causes?.[0]?.kind === 'ban' ? causes[0].text : text,
    );
  if (review.status !== 'blocked' || awaitingAcceptance(review).length > 0) return [];
  const failing = review.cases.filter((each) => isAtFault(review, each));
  return groupFailures(failing, () => '').map(({ text }) => text);
}

/** Nits are minor, unless the gate blocks on them. */
export function isMajor({ severity, confirmed }: Finding, { gate }: Review): boolean {
  return severity !== 'nit' || (confirmed && gate.block_on_reviewer_severity === 'nit');
}

function describeVerdict(review: Review): string {
  const { status, incomplete, diff } = review;
  const compared = count(diff.intersecting, 'scenario');
  if (status === 'error') return 'Error: no verdict is possible';
  if (status === 'neutral' && incomplete && !review.override)
    return 'Incomplete: this commit was not fully checked';
  const lead = {
    blocked: 'Blocked',
    pass: 'Passed',
    neutral: review.override ? 'Overridden' : 'Advisory',
  }[status];

  if (diff.regressions > 0)
    return `${lead}: ${formatNumber(diff.regressions)} of ${compared} regressed`;
  if (diff.constraint_regressions > 0)
    return `${lead}: a constraint is newly broken in ${diff.constraint_regressions} of ${compared}`;
  const blocking = review.findings.filter(
    (each) => each.confirmed && isAtLeast(each.severity, review.gate.block_on_reviewer_severity),
  );
  if (blocking.length > 0)
    return `${lead}: behaviour changed in ${formatNumber(blocking.length)} of ${compared}`;
  if (status === 'blocked' && awaitingAcceptance(review).length > 0)
    return `${lead}: changes to the test setup need to be accepted`;
  if (review.override && (incomplete || diff.intersecting === 0))
    return `${lead}: this commit was not fully checked`;
  if (review.cases.length === 0) return `${lead}: no scenario is left to run`;
  if (diff.intersecting > 0 && status !== 'blocked' && !review.override)
    return `${lead}: no regression in ${compared}`;
  const gating = review.cases.filter((each) => !each.xfail && each.change !== 'new');
  const passing = gating.filter(({ head }) => head.trials > 0 && head.passed === head.trials);
  return `${lead}: head passes ${passing.length} of ${count(gating.length, 'scenario')}`;
}
