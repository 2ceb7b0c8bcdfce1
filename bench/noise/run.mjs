// Prints how often each rule blocks, as Markdown. Usage: run.mjs [--reviews N] [--seed N] [size,a,b ...]
import { parseArgs } from 'node:util';
import { randomLcg } from 'd3-random';
import { defaultMaxTrials } from '../../build/js/review/plan/plan.js';
import { reviewSteps } from '../../build/js/review/plan/planner.js';
import { gateSchema } from '../../build/js/schema/config/config.js';
import { PROFILES } from './profiles.mjs';
import { measure, ourRule, PULL_REQUESTS, SIMPLE_RULES } from './simulate.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { reviews: { type: 'string', default: '5000' }, seed: { type: 'string', default: '1' } },
});
const asked = positionals.map((text) => {
  const [size, a, b] = text.split(',').map(Number);
  return { name: `Beta(${a}, ${b})`, size, a, b };
});
const reviews = Number(values.reviews);
if (
  !(reviews >= 1) ||
  !asked.every(({ size, a, b }) => Number.isInteger(size) && size > 0 && a > 0 && b > 0)
) {
  console.error('Give each profile as size,a,b and --reviews as a number: --reviews 1000 80,2,0.5');
  process.exit(2);
}

const rules = { Dystopic: ourRule({ reviewSteps, defaultMaxTrials, gateSchema }), ...SIMPLE_RULES };
const random = randomLcg(Number(values.seed));
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const print = (cells) => console.log(`| ${cells.join(' | ')} |`);

const titles = [
  'Rule',
  'Profile',
  'Harmless',
  'One broken',
  'One weakened',
  'Broad drop',
  'Cost',
  'No verdict',
  'Rounds, harmless',
  'Rounds, one broken',
  'Rounds, clean break',
];
print(titles);
print(titles.map(() => '---'));
for (const [name, rule] of Object.entries(rules)) {
  for (const profile of asked.length > 0 ? asked : PROFILES) {
    const [harmless, broken, weakened, broad, clean] = Object.values(PULL_REQUESTS).map(
      (pullRequest) => measure(rule, profile, pullRequest, reviews, random),
    );
    print([
      name,
      `${profile.name}, ${profile.size}`,
      ...[harmless.blocked, broken.named, weakened.named, broad.blocked].map(percent),
      `${harmless.cost.toFixed(2)}×`,
      percent(harmless.noVerdict),
      ...[harmless, broken, clean].map(({ rounds }) => rounds.toFixed(2)),
    ]);
  }
}
