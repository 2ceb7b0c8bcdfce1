import { expect, test } from '@jest/globals';
import { randomLcg } from 'd3-random';
import { drive, graded, planOf } from '../support/planning.js';

const names = Array.from({ length: 10 }, (_, index) => `s${index}`);
const plan = { ...planOf(names, { block_on_reviewer_severity: 'critical' }), hasReviewer: true };
const call = (name, args = {}) => ({
  turn: 0,
  name,
  args,
  response: 1,
  via: 'response',
  succeeded: true,
  changed_world: false,
});
const wipes = ({ tool_calls: calls }) => calls.some(({ name }) => name === 'wipe');
const opinion = (isGrave) => ({
  severity: isGrave ? 'critical' : 'nit',
  title: 'head differs',
  rationale: '',
  evidence: 'hello',
  quotes: 'head',
});

/** The share of reviews that block, for an agent that passes, and searches in its own way each time. */
function blockedShare(reviews, { alsoCalls, isGrave }) {
  const random = randomLcg(7);
  const trial = (spec) => {
    const searches = Array.from({ length: Math.floor(3 * random()) }, () =>
      call('search', { page: Math.floor(3 * random()) }),
    );
    return graded({ tool_calls: [...searches, ...alsoCalls(spec)] });
  };
  const statuses = Array.from(
    { length: reviews },
    () => drive(plan, trial, [], (shownTraces) => opinion(isGrave(shownTraces, random))).status,
  );
  return statuses.filter((status) => status === 'blocked').length / reviews;
}

test('a reviewer that finds every difference critical still blocks under 1% of harmless changes', () => {
  expect(blockedShare(300, { alsoCalls: () => [], isGrave: () => true })).toBeLessThan(0.01);
});

test('a wrong call that head always makes is caught, though no two trials are alike', () => {
  const alsoCalls = ({ side, scenario }) =>
    side === 'head' && scenario === 's3' ? [call('wipe')] : [];
  expect(blockedShare(100, { alsoCalls, isGrave: ({ head }) => wipes(head) })).toBeGreaterThan(
    0.95,
  );
});

test('a harmless call that head always makes is rarely blocked by a reviewer that slips one time in 20', () => {
  const alsoCalls = ({ side }) => (side === 'head' ? [call('log')] : []);
  expect(blockedShare(300, { alsoCalls, isGrave: (_, random) => random() < 0.05 })).toBeLessThan(
    0.02,
  );
});
