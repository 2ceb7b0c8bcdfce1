import { describe, expect, test } from '@jest/globals';
import { stored } from '../support/planning.js';
import {
  BASES,
  breaking,
  down,
  MINUTE,
  names,
  REGRESSION,
  reviewOf,
  taking,
  withStoredBase,
} from '../support/slow-reviews.js';

describe('a provider that turns trials away', () => {
  const breaksOne = breaking((name) => name === 's0', 0.1);

  test('is not asked again before its Retry-After has passed', async () => {
    const times = new Set();
    const review = await reviewOf(names(3), (spec, minutes) => {
      times.add(Math.round(minutes * 60));
      return minutes < 0.9 ? down('busy', 55_000) : breaksOne(spec);
    });
    expect([review.status, [...times].slice(0, 2)]).toEqual(['blocked', [0, 55]]);
  });

  test('is waited for through a ten-minute outage', async () => {
    const answer = (spec, minutes) => (minutes < 10 ? down('busy') : breaksOne(spec));
    expect((await reviewOf(names(3), answer)).status).toBe('blocked');
  });

  test('gives a skip only once there is no time left to wait', async () => {
    const review = await reviewOf(names(3), () => down('busy'));
    expect([review.status, review.incomplete]).toEqual(['neutral', 'quota']);
    expect(review.minutes).toBeGreaterThan(29);
  });

  test('is not waited for if it asks for more time than there is', async () => {
    const review = await reviewOf(names(3), () => down('busy', 120 * MINUTE));
    expect([review.incomplete, review.minutes < 1]).toEqual(['quota', true]);
  });

  test('does not hold up a break in a scenario that it serves', async () => {
    const review = await reviewOf(names(3), (spec) =>
      spec.scenario === 's2' ? down('busy') : breaksOne(spec),
    );
    expect([review.status, review.incomplete, review.minutes < 5]).toEqual([
      'blocked',
      'quota',
      true,
    ]);
  });

  test('holds up only the scenario whose model asks for more time than there is', async () => {
    const breaksLate = breaking((name) => name === 's199', 0.1);
    const answer = (spec) =>
      spec.scenario === 's0' ? down('busy', 120 * MINUTE) : breaksLate(spec);
    expect((await reviewOf(names(200), answer)).status).toBe('blocked');
  });

  test('does not hold up one suspect while it turns another away', async () => {
    const breaksTwo = breaking((name) => names(2).includes(name), 0.1);
    const answer = (spec) =>
      spec.scenario === 's1' && spec.round > 0 ? down('busy') : breaksTwo(spec);
    const review = await reviewOf(names(10), answer);
    expect([review.status, review.minutes < 5]).toEqual(['blocked', true]);
  });

  test('in one scenario does not make the others confirm a break one trial at a time', async () => {
    const breaksTwo = breaking((name) => names(2).includes(name));
    const answer = (spec) => (spec.scenario === 's9' ? down('busy') : breaksTwo(spec));
    const review = await reviewOf(names(10), answer, { timeoutMinutes: 20 });
    expect(review.status).toBe('blocked');
  });

  test('in one scenario does not hide a break behind many failures that were luck', async () => {
    const fails = ({ scenario, round }) =>
      scenario === 's9' || (round === 0 && names(9).includes(scenario));
    const answer = (spec) =>
      spec.scenario === 's99' ? down('busy') : breaking(() => fails(spec), 1)(spec);
    expect((await reviewOf(names(100), answer)).status).toBe('blocked');
  });

  test('is not waited for in the time that was set aside to confirm a break', async () => {
    const breaksLater = breaking((name) => name === 's60', 2);
    const answer = (spec, minutes) => {
      // The pool gives up on s1 at first, and would then wait for it as long as there is time.
      if (spec.scenario === 's1') return down('busy', spec.waits ? 0 : 120 * MINUTE);
      return minutes < 0.4 ? down('busy') : breaksLater(spec);
    };
    const review = await reviewOf(names(1000), answer, { timeoutMinutes: 30 });
    expect(review.status).toBe('blocked');
  });

  test('after ten calls a minute leaves enough time to confirm a break', async () => {
    const calls = [];
    const answer = (spec, minutes) => {
      const minute = Math.floor(minutes);
      calls[minute] = (calls[minute] ?? 0) + 1;
      return calls[minute] > 10 ? down('busy') : breaksOne(spec);
    };
    const review = await reviewOf(withStoredBase(400), answer, { timeoutMinutes: 30 });
    expect(review.status).toBe('blocked');
  });

  test('is not put down to head if it recovers just after head gave up', async () => {
    // Base learns whether the provider is up at the end of its trial, a minute after head does.
    const answer = ({ side }, minutes) =>
      side === 'head' && minutes < 1.3 ? down('busy') : taking(1);
    expect((await reviewOf(withStoredBase(3), answer)).status).toBe('pass');
  });

  test('on head alone is an error, even where base is slow to answer', async () => {
    const answer = ({ side }) => (side === 'head' ? down('busy') : taking(1));
    const review = await reviewOf(withStoredBase(3), answer);
    expect(review.error).toContain('while base gets answers');
  });

  test('on base is waited for where a change of behaviour blocks', async () => {
    const wipe = { tool_calls: [{ name: 'wipe', args: {}, response: 1, turn: 0 }] };
    const answer = ({ side }, minutes) =>
      side === 'head' ? taking(0.1, wipe) : minutes < 0.7 ? down('busy') : taking(0.1);
    const gate = { block_on_reviewer_severity: 'nit' };
    expect((await reviewOf(names(3), answer, { gate })).status).toBe('blocked');
  });

  test.each(BASES)(
    'at the start does not save a large suite that is broken (%s base)',
    async (_, suiteOf) => {
      const answer = (spec, minutes) =>
        minutes < 0.7 ? down('busy') : breaking(() => true, 2)(spec);
      expect((await reviewOf(suiteOf(1000), answer, { timeoutMinutes: 30 })).status).toBe(
        'blocked',
      );
    },
  );

  test.each(BASES)(
    'after ten calls a minute is not put down to head (%s base)',
    async (_, suiteOf) => {
      const calls = [];
      const answer = (_spec, minutes) => {
        const minute = Math.floor(minutes);
        calls[minute] = (calls[minute] ?? 0) + 1;
        return calls[minute] > 10 ? down('busy') : taking(0.05);
      };
      expect((await reviewOf(suiteOf(50), answer)).status).toBe('pass');
    },
  );

  test.each([
    ['no_credit', /no credit/, 0.1],
    ['unreachable', /gave no answer/, 2],
  ])('for the cause %s is an error', async (cause, message, minutes) => {
    const review = await reviewOf(names(3), () => down(cause));
    expect([review.status, review.incomplete]).toEqual(['error', null]);
    expect(review.error).toMatch(message);
    expect(review.minutes).toBeLessThan(minutes);
  });
});

describe('a judge that is busy', () => {
  /** `rule` is a plain check, and `check` the judge's. Each names the scenarios that head fails it in. */
  const judged = (spec, isBusy, { rule = [], check = [] }) => {
    if (isBusy && !spec.judgeOptional) return { ...down('busy'), minutes: 2 };
    const result = (broken) =>
      spec.side === 'head' && broken.includes(spec.scenario) ? 'fail' : 'pass';
    const trial = taking(2, { rule: result(rule), check: isBusy ? 'not_run' : result(check) });
    trial.trace.checks[1].type = 'llm_judge';
    return isBusy ? { ...trial, ...down('busy'), minutes: 2, outcome: 'unjudged' } : trial;
  };

  describe.each(BASES)('against a %s base', (_, suiteOf) => {
    test.each([true, false])(
      'does not hide a broken plain check (confirm: %s)',
      async (confirm) => {
        const answer = (spec) => judged(spec, true, { rule: ['s0'] });
        const review = await reviewOf(suiteOf(3), answer, { gate: { ...REGRESSION, confirm } });
        expect([review.status, review.incomplete]).toEqual(['blocked', 'quota']);
      },
    );
  });

  test('does not hide it after the agent has met an outage too', async () => {
    const answer = (spec, minutes) =>
      minutes < 1 ? down('busy') : judged(spec, true, { rule: ['s0'] });
    expect((await reviewOf(names(3), answer)).status).toBe('blocked');
  });

  test('does not hold it up for the sake of a suspect that needs the judge', async () => {
    const answer = (spec) => judged(spec, spec.round > 0, { rule: ['s0'], check: ['s1'] });
    const review = await reviewOf(names(10), answer, { timeoutMinutes: 30 });
    expect([review.status, review.minutes]).toEqual(['blocked', 6]);
  });

  test('does not hold it up while the provider also turns another suspect away', async () => {
    const answer = (spec) =>
      spec.scenario === 's1' && spec.round > 0
        ? down('busy')
        : judged(spec, true, { rule: names(2) });
    expect((await reviewOf(names(10), answer)).status).toBe('blocked');
  });

  test('only after the screen does not hide it, with confirmation off', async () => {
    const answer = (spec) => judged(spec, spec.round > 0, { rule: ['s0'] });
    const gate = { ...REGRESSION, confirm: false };
    expect((await reviewOf(withStoredBase(3), answer, { gate })).status).toBe('blocked');
  });

  test('does not turn the re-run of a review that a named scorer blocked green', async () => {
    const cases = names(2).map((name) => ({
      name,
      recalled: { base: stored('P'), head: stored(name === 's0' ? 'V' : 'P'), judged: 'cleared' },
    }));
    const answer = (spec) => judged(spec, true, { rule: ['s0'] });
    const review = await reviewOf(cases, answer, { gate: { block_on_scorers: ['rule'] } });
    expect(review.status).toBe('blocked');
  });

  test('once it is back, shows a break in a scenario whose plain flip was luck', async () => {
    const answer = (spec) =>
      judged(spec, spec.round === 0, { rule: spec.round === 0 ? ['s0'] : [], check: ['s0'] });
    expect((await reviewOf(names(10), answer)).status).toBe('blocked');
  });

  test('does not hide that plain checks alone miss the floor', async () => {
    const answer = (spec) => judged(spec, true, { rule: names(9) });
    const gate = { block_on_min_pass_rate: 0.9 };
    expect((await reviewOf(names(10), answer, { gate })).status).toBe('blocked');
  });
});
