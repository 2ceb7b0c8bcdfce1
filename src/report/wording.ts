import { type Gate, isAtLeast } from '../schema/config/config.js';
import {
  ACCEPTED_BY_FLAG,
  awaitingAcceptance,
  type Case,
  type Finding,
  isOnPlatform,
  isRed,
  type Review,
} from '../schema/review.js';
import { type SideName, SIDES } from '../schema/trial.js';
import { count, grouped, percent, shortSha } from '../text/phrases.js';

/** What someone could do about a red verdict. */
export interface UnblockHint {
  text: string;
  command: string;
}

/** Comments do not steer the platform. A queue's commit is made anew each time, so dismissing it would not last. */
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
  if (each.change === 'improved' && isSingleFlip(each)) return '▲ improved once';
  if (each.change !== 'regressed' && each.new_violations.length > 0) return '▼ constraint';
  return headOnly ? '' : CHANGES[each.change];
}

/** A gain is not run again, so with one trial a side it may be luck. */
export function isSingleFlip({ base, head }: Case): boolean {
  return Math.min(base.trials, head.trials) === 1;
}

/** Trials of what flipped would bias a rate, so it can differ from the counts beside it. */
export function describeRateBasis({ cases, repeats }: Review): string {
  const differs = ({ change, head }: Case) =>
    change !== 'unchanged' && head.trials > repeats && head.passed % head.trials > 0;
  return cases.some(differs) ? ' before flips were re-run' : '';
}

export function describeRates(review: Review): string | undefined {
  const rates = SIDES.flatMap((side) => {
    const rate = review.pass_rate[side];
    return rate === null ? [] : `${side} ${percent(rate)}`;
  });
  return rates.length > 0
    ? `pass rate: ${rates.join(' → ')}${describeRateBasis(review)}`
    : undefined;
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

/** What is to become of the pull request's changes to the harness. */
export function describeHarnessChanges(review: Review): string | undefined {
  const by = review.harness_changes?.accepted_by;
  if (by === undefined) return undefined;
  if (by !== null)
    return `Changes to the harness, accepted ${by === ACCEPTED_BY_FLAG ? 'with' : 'by'} ${by}`;
  return "Changes to the harness, not accepted, so the base branch's versions gate";
}

/** A side's cell: a mark, and the counts where there is more than one trial to count. */
export function describeSide(each: Case, side: SideName): string {
  const { passed, trials } = each[side];
  const infra = each.infra[side];
  if (trials === 0) return infra === undefined ? '' : `infra: ${infra}`;
  const mark = passed === trials ? '✓' : passed === 0 ? '✗' : '~';
  return Math.max(each.base.trials, each.head.trials) > 1 ? `${mark} ${passed}/${trials}` : mark;
}

export function describeLocation(location: Case['location']): string {
  return location ? `${location.file}:${location.line}` : '';
}

/** The platform tells its gate only with a review that it has finished. */
export function describeGateOf(review: Review): string {
  const isUntold = isOnPlatform(review) && review.cases.length === 0;
  return isUntold ? 'held on the platform' : describeGate(review.gate, review.head_only);
}

export function describeGate(gate: Gate, headOnly: boolean): string {
  const floor = gate.block_on_min_pass_rate ? [`pass rate < ${gate.block_on_min_pass_rate}`] : [];
  const tiers = [
    ...(gate.block_on_regression ? ['regressions'] : []),
    ...(gate.block_on_constraint ? ['constraint regressions'] : []),
    ...(gate.block_on_reviewer_severity
      ? [`reviewer findings ≥ ${gate.block_on_reviewer_severity}`]
      : []),
    ...floor,
    ...gate.block_on_scorers.map((name) => `scorer ${name}`),
  ];
  if (tiers.length === 0) return 'advisory (no blocking tiers)';
  if (headOnly && floor.length === 0)
    return 'advisory (with no base, only block_on_min_pass_rate applies)';
  return `blocks on: ${(headOnly ? floor : tiers).join(', ')}`;
}

export function describeCommits(
  review: Pick<Review, 'base_sha' | 'head_sha' | 'uncommitted'>,
): string {
  const head = `head ${shortSha(review.head_sha)}${review.uncommitted ? ' with uncommitted edits' : ''}`;
  return review.base_sha === null
    ? `${head} · head-only (absolute gate)`
    : `base ${shortSha(review.base_sha)} → ${head}`;
}

export function describeUsage({ usage }: Review): string {
  const tokens = usage.tokens > 0 ? `, ${count(usage.tokens, 'token')}` : '';
  const reused = usage.trials_reused > 0 ? `, ${grouped(usage.trials_reused)} reused` : '';
  return `${count(usage.trials_run, 'trial')}${tokens} in ${(usage.duration_ms / 1000).toFixed(1)} s${reused}`;
}

/** Where the tokens went, if any role spent some. */
export function describeTokens({ usage, head_only: headOnly }: Review): string | undefined {
  const roles = Object.entries(usage.tokens_by_role)
    .filter(([, { base, head }]) => base + head > 0)
    .map(
      ([role, { base, head }]) =>
        `${role} ${headOnly || role === 'reviewer' ? '' : `${grouped(base)} / `}${grouped(head)}`,
    );
  return roles.length > 0
    ? `tokens${headOnly ? '' : ' (base / head)'}: ${roles.join(', ')}`
    : undefined;
}

/** Only the reviewer rates a change above a nit before it has reproduced. */
export function describeSeverity({
  severity,
  confirmed,
}: Pick<Finding, 'severity' | 'confirmed'>): string {
  return confirmed || severity === 'nit' ? severity : `${severity}, unconfirmed`;
}

/** They never gate, so a green verdict would otherwise hide them. */
export function failingNewCases({ cases }: Review): Case[] {
  return cases.filter((each) => each.origin === 'new' && !each.xfail && each.failure !== null);
}

/** The verdict in a few words, none of them the user's. */
export function headline(review: Review): string {
  const { length } = review.status === 'error' ? [] : failingNewCases(review);
  return (
    describeVerdict(review) + (length > 0 ? `; head fails ${count(length, 'new scenario')}` : '')
  );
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

  if (diff.regressions > 0) return `${lead}: ${grouped(diff.regressions)} of ${compared} regressed`;
  if (diff.constraint_regressions > 0)
    return `${lead}: a constraint is newly broken in ${diff.constraint_regressions} of ${compared}`;
  const grave = review.findings.filter(
    (each) => each.confirmed && isAtLeast(each.severity, review.gate.block_on_reviewer_severity),
  );
  if (grave.length > 0)
    return `${lead}: behaviour changed in ${grouped(grave.length)} of ${compared}`;
  if (status === 'blocked' && awaitingAcceptance(review).length > 0)
    return `${lead}: changes to the harness await acceptance`;
  if (review.override && (incomplete || diff.intersecting === 0))
    return `${lead}: this commit was not fully checked`;
  if (review.cases.length === 0) return `${lead}: no scenario is left to run`;
  if (diff.intersecting > 0 && status !== 'blocked' && !review.override)
    return `${lead}: no regression in ${compared}`;
  const gating = review.cases.filter((each) => !each.xfail && each.change !== 'new');
  const passing = gating.filter(({ head }) => head.trials > 0 && head.passed === head.trials);
  return `${lead}: head passes ${passing.length} of ${count(gating.length, 'scenario')}`;
}
