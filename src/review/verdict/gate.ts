// Applies the gate's rules. Users parse the `reason` strings, so their wording must not change.
import { isAtLeast } from '../../schema/config/config.js';
import { awaitingAcceptance, type Block, type Case, type Finding } from '../../schema/review.js';
import { clip, listSome, percent } from '../../text/phrases.js';
import {
  hasResult,
  countsForHeadOnlyTiers,
  failedEditedScenarios,
  measureFloor,
} from '../plan/head-only-tiers.js';
import { isGating, isHeadOnly, type Plan } from '../plan/plan.js';
import type { CaseRecord } from '../plan/record.js';

export interface GateResult {
  /** Whether any rule could have blocked. */
  canBlock: boolean;
  reasons: string[];
  /** The same as `reasons`, as data. */
  blocks: Block[];
  /** A rule that compares the sides blocks. */
  hasRegression: boolean;
}

export interface GateInput {
  plan: Plan;
  records: CaseRecord[];
  cases: Case[];
  findings: Finding[];
}

interface Broken {
  reason: string;
  blocks: Block[];
}

/** A rule is broken, is `met`, or is `off` because it does not apply. */
type Rule = (input: GateInput) => Broken | 'met' | 'off';

function broken(reason: string, rule: Block['rule'], details: Partial<Block> = {}): Broken {
  return { reason, blocks: [{ rule, scenarios: [], ...details }] };
}

function listNames(names: string[]): string {
  return listSome(
    names.map((name) => clip(name, 80)),
    10,
  );
}

const regressions: Rule = ({ plan, cases }) => {
  if (!plan.subject.gate.block_on_regression) return 'off';
  const scenarios = cases
    .filter(({ change }) => change === 'regressed')
    .map((each) => each.case_id);
  if (scenarios.length === 0) return 'met';
  const reason = `${scenarios.length} case(s) regressed: ${listNames(scenarios)}`;
  return broken(reason, 'regression', { scenarios });
};

const constraints: Rule = ({ plan, records, cases }) => {
  const hasConstraint = ({ hasConstraints }: CaseRecord) => hasConstraints;
  if (!plan.subject.gate.block_on_constraint || !records.filter(isGating).some(hasConstraint))
    return 'off';
  const scenarios = cases
    .filter((each) => each.new_violations.length > 0)
    .map((each) => each.case_id);
  if (scenarios.length === 0) return 'met';
  const reason = `${scenarios.length} case(s) introduced a tracked-constraint violation (Tier-1 regression)`;
  return broken(reason, 'constraint', { scenarios });
};

const severity: Rule = ({ plan, findings }) => {
  const threshold = plan.subject.gate.block_on_reviewer_severity;
  if (threshold === undefined) return 'off';
  const scenarios = findings
    .filter((finding) => finding.confirmed && isAtLeast(finding.severity, threshold))
    .map((finding) => finding.case_id);
  if (scenarios.length === 0) return 'met';
  const reason = `${scenarios.length} reviewer finding(s) at or above '${threshold}'`;
  return broken(reason, 'severity', { scenarios });
};

const floor: Rule = ({ plan, records }) => {
  const measured = measureFloor(plan, records);
  if (measured.state !== 'missed') return measured.state === 'none' ? 'off' : 'met';
  // A rate just short of the floor must not be rounded up to it.
  const rate = Math.min(measured.rate, measured.floor - 0.001);
  const reason = `head pass rate ${percent(rate)} below floor ${percent(measured.floor)}`;
  return broken(reason, 'pass_rate', { rate });
};

function namedScorer({ plan, records }: GateInput, scorer: string): ReturnType<Rule> {
  const users = records.filter((record) => isGating(record) && record.checks.includes(scorer));
  if (users.length === 0 && !plan.scorersElsewhere.includes(scorer)) {
    const reason = `scorer '${scorer}' never ran on head: no gating scenario has a scorer of that name`;
    return broken(reason, 'scorer_missing', { scorer });
  }
  const counted = users.filter(countsForHeadOnlyTiers);
  if (counted.length === 0) return 'off';
  const namesWhere = (result: 'fail' | 'not_run') =>
    counted.filter(({ head }) => hasResult(head.fresh, scorer, result)).map(({ name }) => name);
  const [failed, skipped] = [namesWhere('fail'), namesWhere('not_run')];
  if (failed.length > 0) {
    const reason = `scorer '${scorer}' failed on head in ${failed.length} case(s)`;
    return broken(reason, 'scorer_failed', { scorer, scenarios: failed });
  }
  if (skipped.length === 0) return 'met';
  const reason = `scorer '${scorer}' never ran on head in ${skipped.length} case(s), since the agent did not finish`;
  return broken(reason, 'scorer_not_run', { scorer, scenarios: skipped });
}

const namedScorers: Rule = (input) => {
  const answers = input.plan.subject.gate.block_on_scorers.map((name) => namedScorer(input, name));
  const failures = answers.filter((answer) => typeof answer === 'object');
  if (failures.length === 0) return answers.includes('met') ? 'met' : 'off';
  return {
    reason: failures.map(({ reason }) => reason).join('; '),
    blocks: failures.flatMap(({ blocks }) => blocks),
  };
};

const editedScenarios: Rule = ({ plan, records }) => {
  const scenarios = failedEditedScenarios(plan, records).map(({ name }) => name);
  if (scenarios.length === 0) return 'off';
  const reason = `${scenarios.length} edited case(s) keep failing on head: ${listNames(scenarios)}`;
  return broken(reason, 'edited', { scenarios });
};

const harnessChanges: Rule = ({ plan }) => {
  const pending = awaitingAcceptance(plan.subject);
  if (pending.length === 0) return 'off';
  const reason = `${pending.length} harness change(s) await acceptance: head ${clip(pending.join('; '), 1000)}`;
  return broken(reason, 'acceptance');
};

export function applyGate(input: GateInput): GateResult {
  const { base_sha: base, head_sha: head, uncommitted } = input.plan.subject;
  // A commit that is compared with itself cannot regress, so that must not count as a pass.
  const comparing = base === head && !uncommitted ? [] : [regressions, constraints, severity];
  const rules = isHeadOnly(input.plan)
    ? [floor]
    : [...comparing, floor, namedScorers, editedScenarios, harnessChanges];
  const answers = rules.map((rule) => rule(input));
  const failures = answers.filter((answer) => typeof answer === 'object');
  return {
    canBlock: input.records.some(isGating) && answers.some((answer) => answer !== 'off'),
    reasons: failures.map(({ reason }) => reason),
    blocks: failures.flatMap(({ blocks }) => blocks),
    hasRegression: rules.some(
      (rule, index) => comparing.includes(rule) && typeof answers[index] === 'object',
    ),
  };
}
