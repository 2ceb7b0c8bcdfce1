import { isAtLeast } from '../../schema/config/config.js';
import { awaitingAcceptance, type Case, type Finding } from '../../schema/review.js';
import { clip, listSome, percent } from '../../text/phrases.js';
import {
  hasResult,
  countsForHeadOnlyTiers,
  keptFailing,
  measureFloor,
} from '../plan/head-only-tiers.js';
import { gates, isHeadOnly, type Plan } from '../plan/plan.js';
import type { CaseRecord } from '../plan/record.js';

export interface GateResult {
  /** Whether any tier could have fired. */
  armed: boolean;
  reasons: string[];
  /** A tier that compares the sides has fired. */
  hasRegression: boolean;
}

export interface GateInput {
  plan: Plan;
  records: CaseRecord[];
  cases: Case[];
  findings: Finding[];
}

/** A tier answers with its blocking reason, `held` or `off`. */
type Tier = (input: GateInput) => { reason: string } | 'held' | 'off';

const regressions: Tier = ({ plan, cases }) => {
  if (!plan.subject.gate.block_on_regression) return 'off';
  const names = cases
    .filter(({ change }) => change === 'regressed')
    .map((each) => clip(each.case_id, 80));
  return names.length > 0
    ? { reason: `${names.length} case(s) regressed: ${listSome(names, 10)}` }
    : 'held';
};

const constraints: Tier = ({ plan, records, cases }) => {
  const hasConstraint = ({ hasConstraints }: CaseRecord) => hasConstraints;
  if (!plan.subject.gate.block_on_constraint || !records.filter(gates).some(hasConstraint))
    return 'off';
  const { length } = cases.filter((each) => each.new_violations.length > 0);
  return length > 0
    ? { reason: `${length} case(s) introduced a tracked-constraint violation (Tier-1 regression)` }
    : 'held';
};

const severity: Tier = ({ plan, findings }) => {
  const threshold = plan.subject.gate.block_on_reviewer_severity;
  if (threshold === undefined) return 'off';
  const { length } = findings.filter(
    (finding) => finding.confirmed && isAtLeast(finding.severity, threshold),
  );
  return length > 0
    ? { reason: `${length} reviewer finding(s) at or above '${threshold}'` }
    : 'held';
};

const floor: Tier = ({ plan, records }) => {
  const measured = measureFloor(plan, records);
  if (measured.state !== 'missed') return measured.state === 'none' ? 'off' : 'held';
  // A rate just short of the floor must not be rounded up to it.
  const shown = Math.min(measured.rate, measured.floor - 0.001);
  return {
    reason: `head pass rate ${percent(shown)} below floor ${percent(measured.floor)}`,
  };
};

const namedScorers: Tier = ({ plan, records }) => {
  const verdicts = plan.subject.gate.block_on_scorers.flatMap((name) => {
    const users = records.filter((record) => gates(record) && record.checks.includes(name));
    const held = users.filter(countsForHeadOnlyTiers);
    if (users.length === 0 && !plan.scorersElsewhere.includes(name))
      return `scorer '${name}' never ran on head: no gating scenario has a scorer of that name`;
    if (held.length === 0) return [];
    const casesWhere = (result: 'fail' | 'not_run') =>
      held.filter(({ head }) => hasResult(head.fresh, name, result)).length;
    const [failed, skipped] = [casesWhere('fail'), casesWhere('not_run')];
    if (failed > 0) return `scorer '${name}' failed on head in ${failed} case(s)`;
    return skipped > 0
      ? `scorer '${name}' never ran on head in ${skipped} case(s), since the agent did not finish`
      : '';
  });
  if (verdicts.length === 0) return 'off';
  const reason = verdicts.filter(Boolean).join('; ');
  return reason ? { reason } : 'held';
};

const editedScenarios: Tier = ({ plan, records }) => {
  const names = keptFailing(plan, records).map(({ name }) => clip(name, 80));
  return names.length > 0
    ? { reason: `${names.length} edited case(s) keep failing on head: ${listSome(names, 10)}` }
    : 'off';
};

const harnessChanges: Tier = ({ plan }) => {
  const pending = awaitingAcceptance(plan.subject);
  return pending.length > 0
    ? {
        reason: `${pending.length} harness change(s) await acceptance: head ${clip(pending.join('; '), 1000)}`,
      }
    : 'off';
};

export function applyGate(input: GateInput): GateResult {
  const { base_sha: base, head_sha: head, uncommitted } = input.plan.subject;
  // A commit that is compared with itself cannot regress, so that is no pass.
  const comparing = base === head && !uncommitted ? [] : [regressions, constraints, severity];
  const tiers = isHeadOnly(input.plan)
    ? [floor]
    : [...comparing, floor, namedScorers, editedScenarios, harnessChanges];
  const answers = tiers.map((tier) => tier(input));
  return {
    armed: input.records.some(gates) && answers.some((answer) => answer !== 'off'),
    reasons: answers.flatMap((answer) => (typeof answer === 'object' ? answer.reason : [])),
    hasRegression: tiers.some(
      (tier, index) => comparing.includes(tier) && typeof answers[index] === 'object',
    ),
  };
}
