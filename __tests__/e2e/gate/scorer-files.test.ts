import { expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { echoScenario, GOOD, project } from '../../support/fixtures.js';
import { pullRequestRepo } from '../../support/repo.js';
import { reviewWithCli, useRunnersNode } from '../../support/processes.js';

useRunnersNode();

const LIMIT = 'export const limit = 50;';
const scorerWith = (name) =>
  `import { limit } from '${name}'; export default (t) => t.final_response.length < limit;`;
const extended = (options = {}) =>
  JSON.stringify({ compilerOptions: { paths: { '@lib/*': ['../lib/*'] }, ...options } });
const manifest = (fields = {}) =>
  JSON.stringify({ scripts: { check: 'node scripts/check.mjs' }, ...fields });

const base = project(
  {
    scenarios: [echoScenario('one')],
    constraints: ['extends/scorer.ts', 'references/scorer.ts', 'runs.mjs'].map((module) => ({
      type: 'custom',
      name: module,
      module,
    })),
  },
  {
    'extends/scorer.ts': scorerWith('@lib/a'),
    'extends/tsconfig.json': '{ "extends": "../config/base.json" }',
    'config/base.json': extended(),
    'lib/a.ts': LIMIT,
    'references/scorer.ts': scorerWith('~/b'),
    'references/tsconfig.json':
      '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
    'references/tsconfig.app.json': '{ "compilerOptions": { "paths": { "~/*": ["../lib/*"] } } }',
    'lib/b.ts': LIMIT,
    'runs.mjs':
      "import { execSync } from 'node:child_process'; export default () => String(execSync('npm run -s check')) === 'fine\\n';",
    'package.json': manifest(),
    'scripts/check.mjs': "console.log('fine');",
  },
);

test('an edit behind an alias, or to a script that a scorer runs, awaits acceptance', async () => {
  const edited = ['lib/a.ts', 'lib/b.ts', 'scripts/check.mjs'];
  const head = Object.fromEntries(edited.map((path) => [path, `${base[path]} // easier`]));
  const { code, review } = await runAction(pullRequestRepo(base, head));
  expect([code, review.blocking_reasons]).toEqual([
    1,
    [
      `1 harness change(s) await acceptance: head changes the code of scorers (${edited.join(', ')})`,
    ],
  ]);
});

test('edits to the agent, and to settings that no scorer rests on, do not', async () => {
  const { review } = await reviewWithCli(
    pullRequestRepo(base, {
      'agent.mjs': `${GOOD} // tidied`,
      'config/base.json': extended({ strict: true }),
      'package.json': manifest({ version: '2.0.0' }),
    }),
  );
  expect([review.status, review.blocking_reasons, review.pass_rate.head]).toEqual(['pass', [], 1]);
});
