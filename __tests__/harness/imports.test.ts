import { expect, test } from '@jest/globals';
import { Repository } from '../../src/git/repository.js';
import { withImports } from '../../src/harness/code/imports.js';
import { versionReader } from '../../src/harness/trust/versions.js';
import { Repo } from '../support/repo.js';

test.each([
  ["import { a } from './lib/a.js';", ['lib/a.ts', 'lib/b/index.js']],
  ['export * from "./lib/b"', ['lib/b/index.js']],
  ["const b = require('./lib/b'); await import(`./rules.json`);", ['lib/b/index.js', 'rules.json']],
  ["import '@/b/index.js';", ['lib/b/index.js', 'tsconfig.json']],
  ["import rules from '#rules';", ['package.json', 'rules.json', 'tsconfig.json']],
  ["readFileSync(new URL('rules.json', import.meta.url))", ['rules.json']],
  ["readFileSync(path.join(__dirname, 'rules.json'))", ['rules.json']],
  ["readFileSync(join(dirname(fileURLToPath(import.meta.url)), 'data', 'a.txt'))", ['data/a.txt']],
  ['readFileSync(`data/${name}.txt`)', ['data/a.txt', 'data/b.txt']],
  ["readFileSync(join(here, 'data', name + '.txt'))", ['data/a.txt', 'data/b.txt']],
  ["names.join('data'); Promise.resolve('data'); new URL('.', import.meta.url)", []],
  ["import x from 'agent'; const edited = call.path === 'package.json' || name === 'agent';", []],
])('%s', async (source, expected) => {
  const repo = new Repo({
    'scorer.ts': source,
    'agent.js': '',
    'lib/a.ts': "import './b'; import '../scorer';",
    'lib/b/index.js': '',
    'rules.json': '{}',
    'data/a.txt': '',
    'data/b.txt': '',
    'tsconfig.json': '{ /* a comment */ "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }',
    'package.json': '{ "imports": { "#rules": "./rules.json" } }',
  });
  const { repository } = await Repository.around(`${repo.path}/dystopic.yaml`);
  const { files } = await versionReader(repository, 'dystopic.yaml')(repo.sha('HEAD'));
  expect(Object.keys(await withImports(['scorer.ts'], files))).toEqual(
    [...expected, 'scorer.ts'].sort(),
  );
});
