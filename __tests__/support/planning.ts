import { next } from '../../src/review/planner.js';
import { gateSchema } from '../../src/schema/config.js';

const location = { file: 'dystopic.yaml', line: 1 };

/** Each case is a name, or a name with overrides. */
export function planOf(cases, gate = {}, { repeats = 1, headOnly = false, maxTrials = 1000 } = {}) {
  return {
    reviewId: 'id',
    maxTrials,
    notes: [],
    scorersElsewhere: [],
    harnessDiff: { suite_changed: [], suite_structurally_changed: false },
    cases: cases.map((each) => ({
      location,
      xfail: false,
      isNew: false,
      postdatesBranch: false,
      checks: ['rule', 'check'],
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
    { name: 'rule', type: 'custom', kind: 'constraint', result: rule, reason },
    { name: 'check', type: 'custom', kind: 'scorer', result: check, reason },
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
  X: graded({ check: 'not_run', agent_error: 'threw' }),
  D: { outcome: 'deferred', reason: '429' },
  U: { outcome: 'unavailable', reason: 'no install' },
  B: { outcome: 'broken', reason: 'bug' },
  T: { outcome: 'unfinished' },
};

/**
 * Outcomes as "base/head", a letter a trial, the last letter repeating: Pass, Fail, Violation,
 * eXception, Deferred, Unavailable, Broken, out of Time.
 */
export function scripted(script) {
  return ({ scenario, side, index, phase }) => {
    const letters = script[scenario].split('/')[side === 'base' ? 0 : 1];
    return OUTCOMES[phase === 'probe' ? letters.at(-1) : (letters[index] ?? letters.at(-1))];
  };
}

export function drive(plan, outcomeOf) {
  const trials = new Map();
  for (;;) {
    const step = next(plan, { trials, elapsedMs: 0 });
    if (step.review) return step.review;
    for (const spec of step.run)
      trials.set(spec.id, { elapsedMs: 1, endedMs: 1, ...outcomeOf(spec), spec });
  }
}
