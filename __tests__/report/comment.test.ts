import { describe, expect, test } from '@jest/globals';
import { annotationsOf } from '../../src/report/annotations.js';
import { pageData } from '../../src/report/html/page-data.js';
import { renderJunit } from '../../src/report/junit.js';
import { renderMarkdown } from '../../src/report/markdown/render.js';
import { renderText } from '../../src/report/text.js';
import { headline } from '../../src/report/wording.js';
import { reviewSchema } from '../../src/schema/review-schema.js';
import { drive, graded, planOf, scripted } from '../support/planning.js';

const GATE = { block_on_regression: true, confirm: false };
const JARGON = /\(s\)|\btiers?\b|\bflip|infra:|absolute gate|head-only \(/i;

const names = (length) => Array.from({ length }, (_, index) => `s${index}`);
const commentOn = (review, limit = 65_000) =>
  renderMarkdown(review, { limit })
    .replaceAll('&nbsp;', ' ')
    .replace(/[\\\u2060]/g, '');
const unfolded = (comment) => comment.split('<details')[0];
const rowsIn = (text) => text.split('\n').filter((line) => /^\| [`*]/.test(line));

const reviewOf = (script, gate = GATE, options = {}) =>
  drive(planOf(Object.keys(script), gate, options), scripted(script));

/** Base passes every scenario, and head does what `onHead` gives for its name. */
function against(cases, onHead, gate = GATE) {
  return drive(planOf(cases, gate), ({ side, scenario }) =>
    side === 'base' ? graded() : onHead(scenario),
  );
}

const call = (name, args = {}, rest = {}) => ({
  turn: 0,
  name,
  args,
  response: {},
  via: 'handler',
  succeeded: true,
  changed_world: false,
  ...rest,
});

function failing(index, type, reason, rest = {}) {
  const trial = graded({ [index === 0 ? 'rule' : 'check']: 'fail', reason, ...rest });
  Object.assign(trial.trace.checks[index], { type, name: type });
  return trial;
}
const missesPhrase = (phrase, rest) =>
  failing(1, 'contains', `no reply contains "${phrase}"`, rest);
const breaksBan = (index, tool, args) =>
  failing(index, 'tool_not_called', `${tool} was called`, {
    tool_calls: [call('look'), call(tool, args)],
  });
const withOwnPhrase = (name) => ({ name, criteria: ['', `says "${name}"`] });

describe('the headline', () => {
  test.each([
    ['a constraint', 0],
    ['a scorer', 1],
  ])('names a broken ban that is %s, and findings are ordered worst first', (_, index) => {
    const heads = {
      phrase: missesPhrase('sorry'),
      crash: graded({ check: 'not_run', agent_error: 'threw oops' }),
      ban: breaksBan(index, 'refund'),
    };
    const review = against(Object.keys(heads), (name) => heads[name]);
    expect(review.findings.map((each) => each.case_id)).toEqual(['ban', 'crash', 'phrase']);
    expect(headline(review)).toBe(
      'Blocked: 3 of 3 scenarios regressed — worst: head makes a banned call to refund',
    );
    expect(review.findings[0].differences[0].head).toBe('refund({})');
    expect(review.findings[0].title).toMatch(/^head breaks a (ban|constraint): refund was called/);
  });

  test('names the failure with no base too, and none when the review passes', () => {
    const floor = { block_on_min_pass_rate: 1 };
    expect(headline(reviewOf({ a: 'P/P', b: 'P/F' }, floor, { headOnly: true }))).toBe(
      'Blocked: head passes 1 of 2 scenarios — it is wrong [check]',
    );
    expect(headline(reviewOf({ a: 'P/P', b: 'F/F' }))).toBe('Passed: no regression in 2 scenarios');
  });

  test('keeps what the agent wrote short, on one line and as text', () => {
    const review = against(['s'], () => missesPhrase(`<b>\n@all \u001b[1m${'x'.repeat(500)}`));
    expect(headline(review)).toMatch(/^Blocked: [^\p{Cc}]{100,140}$/u);
    expect(renderMarkdown(review, { limit: 65_000 }).split('\n')[0]).toContain(
      '\\<b\\> @\u2060all',
    );
    expect(renderJunit(review)).not.toContain('<b>');
  });
});

describe('scenarios with one cause are one row and one piece of evidence', () => {
  test.each([
    ['a ban', (id) => breaksBan(0, 'refund', { id }), 'refund was called'],
    [
      'a check whose reason varies',
      (id) => graded({ check: 'fail', reason: `${id} is wrong` }),
      'head fails a check: check',
    ],
    [
      'a crash',
      (id) => graded({ check: 'not_run', agent_error: `threw no order ${id} (at a.js:5)` }),
      'head threw no order s… (at a.js:5)',
    ],
    [
      'a changed call',
      (id) =>
        graded({
          check: 'fail',
          tool_calls: [call('cancel', { id }, { changed_world: true })],
          world_changes: [{ path: ['order', id], after: 1 }],
        }),
      'head now calls cancel |',
    ],
  ])('%s', (_, onHead, text) => {
    const comment = commentOn(against(names(300), onHead));
    expect(rowsIn(unfolded(comment))).toEqual([expect.stringContaining(text)]);
    expect(comment).toContain('**300 scenarios:** `s0`, `s1`, `s2` and 297 more | ✓ 300/300 |');
    expect(comment.match(/one of 300 with this cause/g)).toHaveLength(1);
    expect(comment).toMatch(/The 300 scenarios with this cause<\/summary>\n\n`s0`.*`s299`\n/);
  });

  test('a changed call that makes each fail a check of its own', () => {
    const review = against(names(3).map(withOwnPhrase), (id) =>
      missesPhrase(id, { tool_calls: [call('search', { id })] }),
    );
    expect(rowsIn(unfolded(commentOn(review)))).toEqual([
      expect.stringContaining('head now calls search |'),
    ]);
  });

  test('failures with no base', () => {
    const script = Object.fromEntries(
      names(30).map((name, index) => [name, index ? 'P/F' : 'P/P']),
    );
    const review = reviewOf(script, { block_on_min_pass_rate: 1 }, { headOnly: true });
    expect(rowsIn(unfolded(commentOn(review)))).toEqual([expect.stringContaining('29 scenarios')]);
  });
});

test('300 different causes are ten rows and a fold, which leaves room for the rest', () => {
  const review = against(names(300).map(withOwnPhrase), missesPhrase);
  const comment = commentOn(review, 20_000);
  expect(rowsIn(unfolded(comment))).toHaveLength(10);
  expect(comment).toMatch(/<details>\n<summary>290 more findings[^]*⛔[^]*Evidence for 300/);
  expect(Buffer.byteLength(renderMarkdown(review, { limit: 20_000 }))).toBeLessThan(20_000);
});

describe('when the verdict and the pass rate point different ways, a line says why', () => {
  const confirming = { block_on_regression: true };
  test.each([
    [{ a: 'P/F', b: 'F/P', c: 'F/P' }, GATE, /Blocked although the pass rate rose: gains in/],
    [{ a: 'P/F', b: 'F/P' }, GATE, /did not fall: gains in/],
    [{ a: 'P/P', b: 'F/W' }, GATE, /did not fall: .* that base already fails/],
    [{ a: 'F/P', b: 'F/F' }, { block_on_min_pass_rate: 1 }, /rose: .* the gate's minimum/],
    [{ a: 'P/P', b: 'F/F' }, { block_on_scorers: ['check'] }, /did not fall: a required scorer/],
    [{ a: 'P/P', b: 'P/FP' }, confirming, /Passed although the pass rate fell: .* flaky/],
    [{ a: 'P/P', b: 'P/F' }, { block_on_constraint: true }, /fell: .* not block on regressions/],
  ])('%j under %j', (script, gate, line) => {
    expect(commentOn(reviewOf(script, gate))).toMatch(line);
  });

  test.each([{ a: 'P/F' }, { a: 'P/P', b: 'F/P' }])('but not for %j', (script) => {
    expect(commentOn(reviewOf(script))).not.toContain('although');
  });
});

describe('plain words', () => {
  const EVERY_RULE = {
    ...GATE,
    block_on_constraint: true,
    block_on_reviewer_severity: 'warning',
    block_on_min_pass_rate: 0.9,
    block_on_scorers: ['check', 'absent'],
  };
  const script = { a: 'P/W', b: 'F/P', c: 'P/F' };
  const changes = [{ what: 'removes a scenario', needs_acceptance: true }];
  const pending = { harness_changes: { digest: 'd', changes, accepted_by: null } };
  const override = { by: 'ada', reason: 'agreed' };

  test.each([
    ['every rule', () => reviewOf(script, EVERY_RULE, { subject: pending })],
    ['an override', () => reviewOf(script, EVERY_RULE, { subject: { override } })],
    ['no gate', () => reviewOf(script, {})],
    ['no base', () => reviewOf(script, {}, { headOnly: true })],
    ['missing trials', () => reviewOf({ a: 'P/P', b: 'P/T' })],
    ['re-runs', () => reviewOf({ a: 'P/P', b: 'P/FP' }, { block_on_regression: true })],
  ])('in the comment, the page and the titles of annotations, with %s', (_, make) => {
    const review = make();
    const titles = annotationsOf(review).map(({ title }) => title);
    const shown = commentOn(review) + JSON.stringify([pageData(review), titles]);
    expect(shown).not.toMatch(JARGON);
    expect(shown.replaceAll(/\\?"harness\\?": scenarios, tools/g, '')).not.toContain('harness');
  });

  test('each blocking rule is explained, while the JSON and the text report keep their lines', () => {
    const review = reviewOf(script, EVERY_RULE, { subject: pending });
    expect(commentOn(review).match(/^⛔/gm)).toHaveLength(7);
    expect(commentOn(review)).toContain(
      'requires the scorer "check" to pass, and head fails it in 2',
    );
    expect(review.blocking_reasons.slice(0, 2)).toEqual([
      '2 case(s) regressed: a, c',
      '1 case(s) introduced a tracked-constraint violation (Tier-1 regression)',
    ]);
    expect(renderText(review)).toContain('BLOCK: 2 case(s) regressed: a, c');
  });

  test('a review stored by the last release still opens and renders', () => {
    const json = JSON.stringify(reviewOf(script), (key, value) =>
      key === 'blocked_by' || key === 'causes' ? undefined : value,
    );
    const review = reviewSchema.parse(JSON.parse(json));
    expect(commentOn(review)).toMatch(/regressed — worst: head breaks[^]*⛔ 2 case\(s\) regressed/);
    expect(pageData(review).reasons).toEqual(review.blocking_reasons);
  });
});

test('checks that a busy judge left out are shown as neither passed nor failed', () => {
  const review = drive(planOf(['ban', 'fine'], GATE), ({ side, scenario }) => {
    const trial = side === 'head' && scenario === 'ban' ? breaksBan(0, 'refund') : graded();
    Object.assign(trial.trace.checks[1], { type: 'llm_judge', reason: undefined });
    if (side === 'base') return trial;
    trial.trace.checks[1].result = 'not_run';
    return { ...trial, outcome: 'unjudged', cause: 'busy', reason: '429' };
  });
  expect([review.status, review.findings.map((each) => each.case_id)]).toEqual([
    'blocked',
    ['ban'],
  ]);
  const comment = commentOn(review);
  expect(comment).toMatch(/did not answer in 2 scenarios.*The block does not depend on them/);
  expect(rowsIn(comment).at(-1)).toMatch(/`fine`.* without judge \| not judged \|/);
  const fine = pageData(review).cases[1];
  expect([fine.label, new Set(fine.trials.head)]).toEqual(['not judged', new Set(['unjudged'])]);
  expect(renderJunit(review)).toContain('<skipped message="the judge model did not answer"');
});
