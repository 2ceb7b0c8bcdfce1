import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { reviewSteps } from '../../src/review/plan/planner.js';
import { drive, graded, planOf, resultOf, scripted } from '../support/planning.js';

const REGRESSION = { block_on_regression: true };
const FLOOR = { block_on_min_pass_rate: 0.6 };

function reviewOf(outcomes, gate, options = {}) {
  const script = Object.fromEntries(outcomes.map((each, index) => [`s${index}`, each]));
  const cases = Object.keys(script).map((name, index) => ({ name, ...options.cases?.[index] }));
  return drive(planOf(cases, gate, options), scripted(script));
}

describe('tiers', () => {
  test.each([
    [['P/P', 'P/F'], REGRESSION, ['1 case(s) regressed: s1']],
    [['P/P', 'F/P', 'F/F'], REGRESSION, []],
    [
      ['P/P', 'F/V'],
      { block_on_constraint: true },
      ['1 case(s) introduced a tracked-constraint violation (Tier-1 regression)'],
    ],
    [['P/F', 'V/V'], { block_on_constraint: true }, []],
    [
      ['P/V', 'P/F'],
      { block_on_reviewer_severity: 'critical' },
      ["1 reviewer finding(s) at or above 'critical'"],
    ],
    [
      ['P/V', 'P/F', 'F/P'],
      { block_on_reviewer_severity: 'warning' },
      ["2 reviewer finding(s) at or above 'warning'"],
    ],
    [['P/P', 'F/F'], FLOOR, ['head pass rate 50% below floor 60%']],
    [['P/P', 'P/FP'], FLOOR, []],
    [
      ['P/P', 'F/F'],
      { block_on_scorers: ['check'] },
      ["scorer 'check' failed on head in 1 case(s)"],
    ],
    [
      ['P/P', 'P/X'],
      { block_on_scorers: ['check'] },
      ["scorer 'check' never ran on head in 1 case(s), since the agent did not finish"],
    ],
    [
      ['P/P'],
      { block_on_scorers: ['gone'] },
      ["scorer 'gone' never ran on head: no gating scenario has a scorer of that name"],
    ],
    [['P/P', 'P/F'], { block_on_scorers: ['rule'] }, []],
  ])('%j under %j', (outcomes, gate, reasons) => {
    expect(reviewOf(outcomes, gate)).toMatchObject({
      blocking_reasons: reasons,
      status: reasons.length > 0 ? 'blocked' : 'pass',
    });
  });

  test.each([
    [['P/P', 'P/P'], 0.6, 2],
    [['P/P', 'P/FP'], 0.6, 4],
    [['P/P', 'P/F'], 0.6, 6],
    [['P/P', 'P/F'], 1, 2],
  ])('%j under a floor of %d takes %i trials of head', (outcomes, floor, trials) => {
    expect(
      reviewOf(outcomes, { block_on_min_pass_rate: floor }, { headOnly: true }).usage.trials_run,
    ).toBe(trials);
  });

  test('with no base, only the floor applies', () => {
    expect(
      reviewOf(['P/P', 'P/F'], { ...REGRESSION, block_on_scorers: ['check'] }, { headOnly: true })
        .status,
    ).toBe('neutral');
  });

  test.each([{ xfail: true }, { origin: 'new' }])(
    'a case that is %j runs and never gates',
    (kind) => {
      const gate = {
        ...REGRESSION,
        block_on_constraint: true,
        block_on_reviewer_severity: 'nit',
        block_on_min_pass_rate: 1,
        block_on_scorers: ['rule'],
      };
      const review = reviewOf(['P/P', 'P/V'], gate, { cases: [{}, kind] });
      expect([review.status, review.cases[1].head.trials]).toEqual(['pass', 1]);
      expect(reviewOf(['P/P', 'T/T'], gate, { cases: [{}, kind] }).status).toBe('pass');
    },
  );
});

test.each([
  ['PPP/FFF', true, 'regressed'],
  ['PPP/FFP', true, 'flaky'],
  ['PPP/FPP', true, 'flaky'],
  ['PPP/FPP', false, 'regressed'],
  ['FFF/PPP', true, 'improved'],
  ['PFP/FPP', true, 'unchanged'],
  ['PPP/FTT', true, 'inconclusive'],
])('over three repeats, %s with confirm: %s is %s', (outcomes, confirm, change) => {
  expect(reviewOf([outcomes], { confirm }, { repeats: 3 }).cases[0].change).toBe(change);
});

test.each([
  ['nothing passes in three tries', ['F/F', 'X/X'], 'error', null],
  ['something passes on the second try', ['FP/FP'], 'pass', null],
  ['head is unavailable', ['P/U'], 'error', null],
  ['a scorer broke beside a regression', ['P/F', 'B/P'], 'error', null],
  ['both sides are deferred', ['P/P', 'D/D'], 'neutral', 'quota'],
  ['head alone is deferred', ['P/P', 'P/D'], 'error', null],
  ['an outage began after base had finished', ['P/P', 'PD/D'], 'neutral', 'quota'],
  ['base alone is deferred where head passes', ['D/P'], 'pass', null],
  ['base alone is deferred where head fails', ['P/P', 'D/F'], 'neutral', 'quota'],
  ['a regression stands beside an outage', ['P/F', 'D/D'], 'blocked', 'quota'],
  ['time ends on both sides', ['P/P', 'T/T'], 'neutral', 'timeout'],
  ['time ends with head just behind', ['P/P', 'P/T'], 'neutral', 'timeout'],
  ['base is unavailable and head fails one', ['U/P', 'U/F'], 'error', 'base'],
  ['base only crashes and head fails one', ['X/P', 'X/F'], 'error', 'base'],
  ['base only crashes and head passes', ['X/P'], 'pass', null],
  ['head is deferred where base is not, and both are elsewhere', ['D/D', 'P/D'], 'error', null],
  [
    'head was deferred, and time ends before base is asked again',
    ['P/P', 'PT/D'],
    'neutral',
    'quota',
  ],
  ['one scenario crashes on both sides', ['P/P', 'P/P', 'X/X'], 'error', null],
  ['a crash on both sides does not recur', ['P/P', 'XP/XP'], 'pass', null],
  ['a regression stands beside a crash on both sides', ['P/F', 'X/X'], 'blocked', null],
  ['base crashed once where head fails', ['P/P', 'XP/F'], 'blocked', null],
  ['base fails one check, and head that and another', ['P/P', 'F/W'], 'blocked', null],
  ['head fails another check than base', ['P/P', 'V/F'], 'blocked', null],
  ['head crashes where base only fails', ['P/P', 'W/X'], 'blocked', null],
  ['head fails fewer checks than base', ['P/P', 'W/F'], 'pass', null],
  ['the provider cannot be reached', ['P/P', 'N/N'], 'error', null],
  ['one provider is busy and another cannot be reached', ['D/D', 'N/N'], 'error', null],
  ['only base cannot reach its provider, and head passes', ['N/P'], 'pass', null],
  ['the account has no credit', ['P/P', 'C/C'], 'error', null],
  ['base is unavailable, head fails one, and time ends', ['U/F', 'U/P', 'U/T'], 'error', 'base'],
  ['base is unavailable and head fails all', ['U/F'], 'error', null],
])('when %s', (_, outcomes, status, incomplete) => {
  expect(reviewOf(outcomes, REGRESSION)).toMatchObject({ status, incomplete });
});

test('an outage that has ended by the second chance costs nothing', () => {
  const review = drive(planOf(['s'], REGRESSION), ({ side, id }) =>
    side === 'head' && !id.startsWith('retry')
      ? { outcome: 'deferred', cause: 'busy', reason: '429' }
      : graded(),
  );
  expect(review).toMatchObject({ status: 'pass', cases: [{ head: { passed: 1, trials: 1 } }] });
});

test.each([
  [1000, 'neutral'],
  [4000, 'error'],
])('when time ends %i ms after base finished its 1 s trials, the status is %s', (later, status) => {
  const review = drive(planOf(['a', 'b'], REGRESSION), ({ side, scenario }) =>
    side === 'head' && scenario === 'b'
      ? { outcome: 'unfinished', endedMs: 9000 + later }
      : { ...graded({ latency_ms: 1000 }), endedMs: 9000 },
  );
  expect(review.status).toBe(status);
});

test('the cap on trials is never passed', () => {
  const review = reviewOf(['P/P', 'P/P', 'P/P'], REGRESSION, { maxTrials: 3 });
  expect(review).toMatchObject({
    status: 'error',
    incomplete: 'budget',
    usage: { trials_run: 3 },
  });
});

describe('findings', () => {
  const call = (name, args, rest = {}) => ({
    turn: 0,
    name,
    args,
    response: {},
    via: 'handler',
    succeeded: true,
    changed_world: true,
    ...rest,
  });
  const wrote = (after) => [{ path: ['order', '1', 'status'], before: 'open', after }];
  const read = call('look', {}, { changed_world: false });
  const base = graded({
    tool_calls: [read, call('refund', { id: 1 })],
    world_changes: wrote('refunded'),
  });

  test.each([
    [{ tool_calls: [call('refund', { id: 2 })] }, 'critical', 'head calls refund with id 2, not 1'],
    [
      { tool_calls: [call('cancel', { id: 1 })], world_changes: wrote('cancelled') },
      'critical',
      'head calls cancel({"id":1}) instead of refund',
    ],
    [{ tool_calls: [read] }, 'critical', 'head no longer calls refund'],
    [
      { tool_calls: [call('refund', { id: 1 }, { changed_world: false })] },
      'critical',
      'head calls refund to no effect',
    ],
    [
      { tool_calls: base.trace.tool_calls, world_changes: wrote('refunded') },
      'warning',
      'it is wrong [check]',
    ],
    [
      {
        check: 'pass',
        tool_calls: base.trace.tool_calls.toReversed(),
        world_changes: wrote('refunded'),
      },
      'nit',
      'head makes the same calls in another order',
    ],
  ])('%#: %j', (head, severity, title) => {
    const { findings } = drive(planOf(['s']), ({ side }) =>
      side === 'base' ? base : graded({ check: 'fail', ...head }),
    );
    expect(findings).toMatchObject([{ severity, title }]);
  });

  test('other wording alone is no finding', () => {
    expect(drive(planOf(['s']), ({ side }) => graded({ reply: side })).findings).toEqual([]);
  });
});

describe('for any outcomes', () => {
  const letters = fc.string({
    unit: fc.constantFrom(...'PPPPPPFFVXDTU'),
    minLength: 1,
    maxLength: 3,
  });
  const outcomes = fc.array(
    fc.tuple(letters, letters).map((sides) => sides.join('/')),
    { minLength: 1, maxLength: 4 },
  );
  const settings = { seed: 20270102, numRuns: 1500 };

  test('a pass means that head ran every scenario, and failed none that a working base always passed', async () => {
    await fc.assert(
      fc.property(outcomes, (script) => {
        const { status, cases } = reviewOf(script, REGRESSION);
        const isChecked = ({ base, head }) =>
          head.trials > 0 && (head.passed > 0 || base.passed < base.trials);
        const hasBaseline = cases.some(({ traces }) =>
          traces.base.some((trace) => !trace.agent_error),
        );
        return (
          status !== 'pass' ||
          (cases.every(isChecked) &&
            (hasBaseline || cases.every(({ head }) => head.passed === head.trials)))
        );
      }),
      settings,
    );
  });

  test('a driver that records one result at a time, last first, reaches the same review', async () => {
    await fc.assert(
      fc.property(
        outcomes.filter((script) => !/[TU]/.test(script.join())),
        (script) => {
          const named = Object.fromEntries(script.map((each, index) => [`s${index}`, each]));
          const plan = planOf(Object.keys(named), { ...REGRESSION, ...FLOOR });
          const trials = new Map();
          let step;
          while (!(step = reviewSteps(plan, { trials, elapsedMs: 10_000 }).next()).done) {
            const spec = step.value.findLast(({ phase }) => phase !== 'standby');
            trials.set(spec.id, resultOf(spec, scripted(named)(spec)));
          }
          expect(step.value.review).toEqual(drive(plan, scripted(named)));
        },
      ),
      { ...settings, numRuns: 200 },
    );
  });
});
