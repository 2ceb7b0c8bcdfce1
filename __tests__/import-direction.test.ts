import { expect, test } from '@jest/globals';
import { Linter } from 'eslint';
import config from '../eslint.config.js';

const layerRules = config.filter(({ rules }) => rules?.['no-restricted-syntax']);

test.each([
  ['review', "import '../trial/runner.js';", true],
  ['review', "import './plan.js';", true],
  ['trial', "import '../review/run.js';", false],
  ['schema', "export * from '../git/refs.js';", false],
  ['report', "await import('../cli/demo.js');", false],
  ['action', "import '@actions/core';", true],
  ['publish', "import '@actions/github';", false],
])('in src/%s, %s is allowed: %s', (folder, code, allowed) => {
  const problems = new Linter().verify(code, layerRules, `src/${folder}/file.js`);
  expect(problems.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ['no-restricted-syntax']);
});
