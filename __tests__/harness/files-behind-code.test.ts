import { createHash } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { Tree } from '../../src/git/tree.js';
import { HarnessFiles } from '../../src/harness/files.js';
import { withImports } from '../../src/harness/code/imports.js';
import { loadCode } from '../../src/harness/code/load-code.js';

function filesOf(contents) {
  const blobs = new Map();
  const ids = Object.entries({ 'agent.mjs': '', ...contents }).map(([path, value]) => {
    const content = Buffer.from(typeof value === 'string' ? value : JSON.stringify(value));
    const id = createHash('sha1').update(content).digest('hex');
    blobs.set(id, content);
    return [path, id];
  });
  return new HarnessFiles(Tree.inMemory('test', Object.fromEntries(ids), blobs), 'dystopic.yaml');
}

const idsBehind = (source, others) =>
  withImports(['checks/scorer.ts'], filesOf({ 'checks/scorer.ts': source, ...others }));
const behind = async (source, others) =>
  Object.keys(await idsBehind(source, others)).filter((path) => path !== 'checks/scorer.ts');
const aliases = (paths, rest = {}) => ({ compilerOptions: { paths, ...rest } });
const LIB = { '@lib/*': ['./lib/*'] };

describe('an import is followed through', () => {
  const IMPORT = "import { limit } from '@lib/limit';";
  const member = (manifest) => ({
    'packages/limit/package.json': { name: '@lib/limit', ...manifest },
  });
  const workspaces = { 'package.json': { workspaces: ['packages/*'] } };

  test.each([
    [
      'a tsconfig in another folder that is extended',
      {
        'tsconfig.json': { extends: './config/base' },
        'config/base.json':
          '{ // shared\n "compilerOptions": { "paths": { "@lib/*": ["../lib/*"], } } }',
      },
      ['config/base.json', 'lib/limit.ts', 'tsconfig.json'],
    ],
    [
      'a list of them, of which one is not committed',
      {
        'tsconfig.json': { extends: ['@tsconfig/made-up/tsconfig.json', './a.json', './b.json'] },
        'a.json': aliases({ '@lib/*': ['./old/*'] }),
        'b.json': aliases(LIB),
        'old/limit.ts': '',
      },
      ['a.json', 'b.json', 'lib/limit.ts', 'tsconfig.json'],
    ],
    [
      'the tsconfig of a workspace package',
      {
        ...workspaces,
        'tsconfig.json': { extends: '@made-up/config/base.json' },
        'packages/config/package.json': { name: '@made-up/config' },
        'packages/config/base.json': aliases({ '@lib/*': ['${configDir}/lib/*'] }),
      },
      ['lib/limit.ts', 'packages/config/base.json', 'tsconfig.json'],
    ],
    [
      'the referenced project that includes the file',
      {
        'tsconfig.json': {
          files: [],
          references: [{ path: './app.json' }, { path: './checks.json' }],
        },
        'app.json': { include: ['app'], ...aliases({ '@lib/*': ['./app/*'] }) },
        'checks.json': { include: ['checks/*.ts'], ...aliases(LIB) },
        'app/limit.ts': '',
      },
      ['app.json', 'checks.json', 'lib/limit.ts', 'tsconfig.json'],
    ],
    [
      'the nearest tsconfig, its baseUrl, and the first target that exists',
      { 'checks/tsconfig.json': aliases({ '@lib/*': ['none/*', 'lib/*'] }, { baseUrl: '..' }) },
      ['checks/tsconfig.json', 'lib/limit.ts'],
    ],
    [
      "a workspace package's exports, under either condition",
      {
        ...workspaces,
        ...member({ exports: { types: './a.d.ts', import: './a.mjs', require: './a.cjs' } }),
        'packages/limit/a.mjs': '',
        'packages/limit/a.cjs': '',
        'packages/limit/other.mjs': '',
      },
      ['packages/limit/a.cjs', 'packages/limit/a.mjs', 'packages/limit/package.json'],
    ],
    [
      'a pnpm workspace package that has yet to be built',
      {
        'package.json': {},
        'pnpm-workspace.yaml': 'packages: [packages/*]',
        ...member({ main: 'dist/index.js' }),
        'packages/limit/src/index.ts': '',
      },
      ['packages/limit/package.json', 'packages/limit/src/index.ts'],
    ],
    [
      'a file: package',
      {
        'package.json': { dependencies: { '@lib/limit': 'file:vendor/limit' } },
        'vendor/limit/index.js': '',
      },
      ['package.json', 'vendor/limit/index.js'],
    ],
    [
      'nothing, where a package of that name is in no workspace',
      { 'package.json': { workspaces: ['apps/*'] }, ...member({}), 'packages/limit/index.js': '' },
      [],
    ],
    [
      'a tsconfig that extends itself, and has a glob that would backtrack',
      {
        'tsconfig.json': { extends: './tsconfig.json', references: [{ path: './a.json' }] },
        'a.json': { include: [`checks/${'*?'.repeat(60)}z`], ...aliases(LIB) },
      },
      ['a.json', 'lib/limit.ts', 'tsconfig.json'],
    ],
    [
      'nothing, where the settings are broken',
      { 'tsconfig.json': '{ "paths"', 'package.json': '{' },
      [],
    ],
  ])('%s', async (_, others, expected) => {
    expect(await behind(IMPORT, { 'lib/limit.ts': '', ...others })).toEqual(expected);
  });

  test('a tsconfig counts as changed only when an import leads elsewhere', async () => {
    const idWith = async (config) =>
      (await idsBehind(IMPORT, { 'tsconfig.json': config, 'lib/limit.ts': '', 'b/limit.ts': '' }))[
        'tsconfig.json'
      ];
    const before = await idWith(aliases(LIB));
    expect(await idWith(aliases({ ...LIB, '@new/*': ['./b/*'] }, { strict: true }))).toBe(before);
    expect(await idWith(aliases({ '@lib/*': ['./b/*'] }))).not.toBe(before);
  });
});

const REPOSITORY = {
  'package.json': {
    scripts: { check: 'npm run inner', inner: 'node scripts/a.mjs', start: 'node agent.mjs' },
  },
  Makefile: 'run:\n\tnode agent.mjs\ncheck: first\n\t@echo done\nfirst:\n\tnode scripts/a.mjs\n',
  'scripts/a.mjs': '',
  'scripts/b.sh': '# not node agent.mjs\n. "$(dirname "$0")/c.sh"',
  'scripts/c.sh': 'grep -f words.txt',
  'scripts/d.py': "import json; import rules\nopen('words.txt', 'r')",
  'scripts/rules.py': '',
  'scripts/tool': '#!/usr/bin/env python3\ntry: import rules\nexcept ImportError: pass',
  'grader/__init__.py': '',
  'grader/__main__.py': '',
  'checks/rules/a.ts': '',
  'checks/worker.js': '',
  'words.txt': '',
};
const PYTHON = ['scripts/d.py', 'scripts/rules.py', 'words.txt'];
const PROCESSES = "import * as processes from 'node:child_process';";

test.each([
  ["execSync('node scripts/a.mjs --strict')", ['scripts/a.mjs']],
  ["execFileSync(process.execPath, ['scripts/a.mjs'])", ['scripts/a.mjs']],
  ["spawnSync('python3', [join(root, 'scripts', 'd.py')])", PYTHON],
  ["spawnSync('python3', ['d.py'], { cwd: 'scripts' })", PYTHON],
  ['execSync(`cd scripts && python3 d.py ${reply}`)', PYTHON],
  ['execSync(`python3 ${import.meta.dirname}/../scripts/d.py`)', PYTHON],
  ["const DIR = 'scripts'; execSync(`python3 ${DIR}/d.py`)", PYTHON],
  [
    "const run = promisify(execFile); await run('./scripts/tool')",
    ['scripts/rules.py', 'scripts/tool'],
  ],
  ["execSync('bash scripts/b.sh')", ['scripts/b.sh', 'scripts/c.sh', 'words.txt']],
  ["execSync('uv run python -m grader')", ['grader/__init__.py', 'grader/__main__.py']],
  ["execSync('pytest -q grader')", ['grader/__init__.py', 'grader/__main__.py']],
  ["spawnSync('npm', ['run', 'check'])", ['package.json', 'scripts/a.mjs']],
  ["execSync('make check')", ['Makefile', 'scripts/a.mjs']],
  ['await $`node scripts/a.mjs`', ['scripts/a.mjs']],
  ["new Worker(new URL('worker.js', import.meta.url))", ['checks/worker.js']],
  ["fork(__dirname + '/worker.js')", ['checks/worker.js']],
  [`${PROCESSES} ownHelper('scripts/a.mjs')`, ['scripts/a.mjs']],
  ['await import(`./rules/${name}.js`)', ['checks/rules/a.ts']],
  ["const RULE = './rules/a.js'; await import(RULE)", ['checks/rules/a.ts']],
  ["await import(new URL('./worker.js', import.meta.url))", ['checks/worker.js']],
  ["createRequire(import.meta.url)('./worker')", ['checks/worker.js']],
  [
    "import { readFileSync as load } from 'fs'; const WORDS = 'words.txt'; load(WORDS)",
    ['words.txt'],
  ],
  ["ownReader('../words.txt')", ['words.txt']],
  ["import type { Task } from '../agent.mjs'; // import './worker.js'", []],
  ['await import(`../${name}.mjs`)', []],
  [
    `${PROCESSES} if (path === 'agent.mjs') fail('It did not run npm start, or read words.txt')`,
    [],
  ],
])('%s', async (source, expected) => {
  expect(await behind(source, REPOSITORY)).toEqual(expected);
});

describe('harness_setup', () => {
  const project = {
    'package.json': {
      scripts: { build: 'node build.mjs && tsc src/server.ts', postinstall: 'sh patch.sh' },
    },
    'build.mjs':
      "import './build-options.mjs'; bundle(['src/agent.ts', 'checks/main.ts']); cpSync('prompts', 'out');",
    'build-options.mjs': '',
    'patch.sh': '',
    'requirements.txt': '',
    'generate.py': "open('rules.csv')",
    'rules.csv': '',
    'prompts/system.md': '',
    'src/agent.ts': '',
    'src/server.ts': '',
    'checks/main.ts': '',
  };
  async function idsOf(setup, changes = {}) {
    const scorer = { file: 'out/scorer.mjs', export: 'default' };
    const files = filesOf({ ...project, ...changes });
    const { code } = await loadCode([scorer], setup, 'out/agent.js', files);
    return code.get('out/scorer.mjs#default').files;
  }

  test.each([
    ['npm run build', ['build-options.mjs', 'build.mjs', 'package.json']],
    ['npm ci', ['package.json', 'patch.sh']],
    ['npm ci --ignore-scripts', []],
    ['npx esbuild checks/main.ts src/agent.ts --outfile=out/scorer.mjs', ['checks/main.ts']],
    ['python -m pip install -r requirements.txt; uv pip install -r requirements.txt', []],
    ['uv run --with made-up generate.py', ['generate.py', 'rules.csv']],
  ])('%s', async (setup, expected) => {
    expect(Object.keys(await idsOf(setup))).toEqual(expected);
  });

  test('rests on the scripts that it runs, and on nothing else in package.json', async () => {
    const { scripts } = project['package.json'];
    const withManifest = (manifest) => idsOf('npm run build', { 'package.json': manifest });
    const before = await withManifest({ scripts });
    expect(await withManifest({ version: '2.0.0', scripts: { ...scripts, lint: 'x' } })).toEqual(
      before,
    );
    expect(await withManifest({ scripts: { build: `${scripts.build} --lax` } })).not.toEqual(
      before,
    );
  });
});
