import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { Linter } from 'eslint';
import config from '../eslint.config.js';
import { projectRoot } from './support/folders.js';

const layerRules = config.filter(({ plugins }) => plugins?.layers);

test.each([
  ['review', "import '../trial/runner.js';", true],
  ['review/run', "import '../plan/plan.js';", true],
  ['review/run', "import '../../trial/runner.js';", true],
  ['trial', "import '../review/run/run.js';", false],
  ['trial/masking', "import '../../review/run/run.js';", false],
  ['schema', "export * from '../git/refs.js';", false],
  ['report', "await import('../cli/local/demo.js');", false],
  ['report/html/page', "import '../render.js';", false],
  ['platform/server/reviews', "import '../../db/queue.js';", true],
  ['platform/db', "import '../server/http.js';", false],
  ['action', "import '../platform/client/client.js';", true],
  ['action', "import '../platform/db/queue.js';", false],
  ['action', "import '@actions/core';", true],
  ['publish', "import '@actions/github';", false],
  ['platform/new-folder', "import './other.js';", false],
])('in src/%s, %s is allowed: %s', (folder, code, allowed) => {
  const file = join(projectRoot, 'src', folder, 'file.js');
  const problems = new Linter().verify(code, layerRules, file);
  expect(problems.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ['layers/import-direction']);
});
