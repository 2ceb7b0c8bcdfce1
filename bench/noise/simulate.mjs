// Simulated pull requests, and the rules that judge them. A trial is one biased coin toss.
import { randomBeta } from 'd3-random';

const oneDropsTo = (chance, from) => (chances, draw, random) => {
  let reliable = from ?? draw();
  while (reliable < 0.9) reliable = draw();
  const broken = Math.floor(random() * chances.length);
  return { base: chances.with(broken, reliable), head: chances.with(broken, chance), broken };
};

/** Each gives the chances of base and head, and the scenario that it breaks, if any. */
export const PULL_REQUESTS = {
  harmless: (chances) => ({ base: chances, head: chances }),
  'one broken': oneDropsTo(0),
  'one weakened': oneDropsTo(0.25),
  'broad drop': (chances) => ({ base: chances, head: chances.map((chance) => 0.6 * chance) }),
  'clean break': oneDropsTo(0, 1),
};

/** The share of reviews that `rule` blocks, and that name the broken scenario, their cost and their rounds. */
export function measure(rule, { size, a, b }, pullRequest, reviews, random) {
  const draw = randomBeta.source(random)(a, b);
  const totals = { blocked: 0, named: 0, cost: 0, noVerdict: 0, rounds: 0 };
  for (let review = 0; review < reviews; review++) {
    const chances = pullRequest(Array.from({ length: size }, draw), draw, random);
    const passes = (side, scenario) => {
      totals.cost += 1 / (2 * size);
      return random() < chances[side][scenario];
    };
    const { blocked, named = [], noVerdict = false, rounds = 1 } = rule(size, passes);
    totals.blocked += blocked;
    totals.named += blocked && named.includes(chances.broken);
    totals.noVerdict += noVerdict;
    totals.rounds += rounds;
  }
  return Object.fromEntries(Object.entries(totals).map(([key, total]) => [key, total / reviews]));
}

const upTo = (count) => [...Array(count).keys()];

function cleanFlips(trials) {
  return (size, passes) => {
    const passed = (side, scenario) => upTo(trials).filter(() => passes(side, scenario)).length;
    const named = upTo(size).filter(
      (each) => passed('base', each) - passed('head', each) === trials,
    );
    return { blocked: named.length > 0, named };
  };
}

function signTest(size, passes) {
  const gaps = upTo(size).map((each) => passes('base', each) - passes('head', each));
  const named = upTo(size).filter((each) => gaps[each] > 0);
  const flips = gaps.filter(Boolean).length;
  let [chance, tail] = [0.5 ** flips, 0];
  for (let better = 0; better <= flips - named.length; better++) {
    tail += chance;
    chance *= (flips - better) / (better + 1);
  }
  return { blocked: tail <= 0.05, named };
}

export const SIMPLE_RULES = {
  'Any flip': cleanFlips(1),
  'Base 5/5 and head 0/5': cleanFlips(5),
  'Sign test, p ≤ 0.05': signTest,
};

const outcomeOf = (result) => ({
  outcome: result,
  trace: {
    turns: [],
    tool_calls: [],
    world_changes: [],
    checks: [{ id: 'check', name: 'check', type: 'custom', kind: 'scorer', result }],
    warnings: [],
    tokens: 0,
    latency_ms: 0,
  },
});
const [PASS, FAIL] = [outcomeOf('pass'), outcomeOf('fail')];

/** The planner that ships, with default settings, a JS agent and nothing stored. */
export function ourRule({ reviewSteps, defaultMaxTrials, gateSchema }) {
  const gate = gateSchema.parse({ block_on_regression: true });
  const location = { file: 'dystopic.yaml', line: 1 };
  const subject = { gate, repeats: 1, base_sha: 'base', harness_changes: null, override: null };
  return (size, passes) => {
    const plan = {
      subject,
      cases: upTo(size).map((each) => ({
        name: String(each),
        origin: 'trusted',
        checks: ['check'],
        checkIds: ['check'],
        criteria: [''],
        recalled: {},
        location,
      })),
      maxTrials: defaultMaxTrials(size, 1),
      sharesProcess: true,
      notes: [],
    };
    const trials = new Map();
    const steps = reviewSteps(plan, { trials, elapsedMs: 0 });
    for (let rounds = 0; ; rounds++) {
      const { done, value } = steps.next();
      if (done) {
        const { status, cases } = value.review;
        const named = upTo(size).filter((each) => cases[each].change === 'regressed');
        return {
          blocked: status === 'blocked',
          named,
          rounds,
          noVerdict: !['pass', 'blocked'].includes(status),
        };
      }
      for (const spec of value) {
        if (spec.phase === 'standby') continue;
        const { outcome, trace } = passes(spec.side, spec.scenario) ? PASS : FAIL;
        trials.set(spec.id, { outcome, trace, spec });
      }
    }
  };
}
