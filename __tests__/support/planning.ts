import { defaultMaxTrials } from '../../src/review/plan/plan.js';
import { reviewSteps } from '../../src/review/plan/planner.js';
import { gateSchema } from '../../src/schema/config/config.js';

const location = { file: 'dystopic.yaml', line: 1 };

/** Each case is a name, or a name with overrides. */
export function planOf(
  cases,
  gate = {},
  {
    repeats = 1,
    headOnly = false,
    maxTrials = defaultMaxTrials(cases.length, repeats),
    subject = {},
  } = {},
) {
  return {
    reviewId: 'id',
    createdAt: '2027-01-02T10:00:00.000Z',
    maxTrials,
    notes: [],
    equalSides: false,
    sharesProcess: true,
    scorersElsewhere: [],
    harnessDiff: { suite_changed: [], suite_structurally_changed: false },
    cases: cases.map((each) => ({
      location,
      xfail: false,
      origin: 'trusted',
      wantsPreview: false,
      recalled: {},
      postdatesBranch: false,
      checks: ['rule', 'check'],
      checkIds: ['rule', 'check'],
      hasConstraints: true,
      criteria: ['', ''],
      ...(typeof each === 'string' ? { name: each } : each),
    })),
    subject: {
      repo: 'o/r',
      pr_number: 1,
      branch: 'feature',
      config: 'dystopic.yaml',
      suite: 'default',
      repeats,
      base_sha: headOnly ? null : 'b'.repeat(40),
      head_sha: 'c'.repeat(40),
      harness_sha: 'b'.repeat(40),
      uncommitted: false,
      gate: gateSchema.parse(gate),
      gate_location: location,
      harness_changes: null,
      override: null,
      ...subject,
    },
  };
}

export function graded({
  check = 'pass',
  rule = 'pass',
  reason = 'it is wrong',
  reply = 'hello',
  ...rest
} = {}) {
  const checks = [
    { id: 'rule', name: 'rule', type: 'custom', kind: 'constraint', result: rule, reason },
    { id: 'check', name: 'check', type: 'custom', kind: 'scorer', result: check, reason },
  ];
  const trace = {
    turns: [{ user: 'hi', reply }],
    tool_calls: [],
    world_changes: [],
    checks,
    warnings: [],
    tokens: 0,
    latency_ms: 1,
    ...rest,
  };
  return { outcome: check === 'pass' && rule === 'pass' ? 'pass' : 'fail', trace };
}

const OUTCOMES = {
  P: graded(),
  F: graded({ check: 'fail' }),
  V: graded({ rule: 'fail' }),
  W: graded({ check: 'fail', rule: 'fail' }),
  X: graded({ check: 'not_run', agent_error: 'threw' }),
  D: { outcome: 'deferred', cause: 'busy', reason: '429' },
  N: { outcome: 'deferred', cause: 'unreachable', reason: 'ECONNREFUSED' },
  C: { outcome: 'deferred', cause: 'no_credit', reason: 'insufficient_quota' },
  U: { outcome: 'unavailable', reason: 'no install' },
  B: { outcome: 'broken', reason: 'bug' },
  T: { outcome: 'unfinished' },
};

/** Stored trials, as letters. */
export function stored(letters) {
  return [...letters].map((letter) => OUTCOMES[letter].trace);
}

/**
 * Outcomes as "base/head", a letter for each run of the suite. Every other trial gets the last:
 * Pass, Fail, Violation, Wrong in both ways, eXception, Deferred, No answer, no Credit, Unavailable,
 * Broken, out of Time.
 */
export function scripted(script) {
  return ({ scenario, side, index, phase }) => {
    const letters = script[scenario].split('/')[side === 'base' ? 0 : 1];
    const run = { screen: index, rerun: index + 1 }[phase];
    return OUTCOMES[letters[run] ?? letters.at(-1)];
  };
}

export function resultOf(spec, outcome) {
  return { elapsedMs: 1, endedMs: 1, ...outcome, spec };
}

/** `asked` collects the trials that ran. Head is never late, so no standby trial does. */
export function drive(plan, outcomeOf, asked = [], opinionOn = undefined) {
  const [trials, opinions] = [new Map(), new Map()];
  const steps = reviewSteps(plan, { trials, opinions, elapsedMs: 10_000 });
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value.review;
    for (const { id, shownTraces } of value.consultations ?? [])
      opinions.set(id, { outcome: 'opinion', opinion: opinionOn(shownTraces) });
    for (const spec of value.filter?.(({ phase }) => phase !== 'standby') ?? []) {
      asked.push(spec);
      trials.set(spec.id, resultOf(spec, outcomeOf(spec)));
    }
  }
}
