// Whatever is in a harness file, it loads, or the error names the file and the cause.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { parse, stringify } from 'yaml';
import { Repository } from '../../src/git/repository.js';
import { Tree } from '../../src/git/tree.js';
import { HarnessFiles } from '../../src/harness/files.js';
import { loadConfig } from '../../src/harness/load/config.js';
import { parseFile } from '../../src/harness/parse/file.js';
import { describeFailure } from '../../src/schema/preflight.js';
import { projectRoot } from '../support/folders.js';
import { hostile, SEED } from '../support/hostile.js';
import { Repo } from '../support/repo.js';
import { timesOf } from '../support/soak.js';

const RUNS = timesOf(150, 25_000);

const example = (path) => parse(readFileSync(join(projectRoot, 'examples', path), 'utf8'));
const support = example('support-agent/dystopic.yaml');
const CONFIG = {
  agent: { entrypoint_file: 'agent.mjs', env: { A: 'b' }, pass_env: ['C_*'] },
  paths: ['*.mjs'],
  model: 'openai/any',
  models: { judge: { id: 'small', base_url: 'http://localhost:1/v1' } },
  tools: [...example('shop/tools.yaml'), { name: 'simulated', output_schema: { type: 'object' } }],
  world: example('shop/world.yaml'),
  ledger_schema: { entities: [{ type: 'order', fields: [{ name: 'status', type: 'string' }] }] },
  constraints: ['Never promise a refund.', { type: 'custom', module: 'agent.mjs#check' }],
  suites: { smoke: { scenarios: ['all'], repeats: 2 } },
  gate: { ...support.gate, block_on_scorers: ['custom'], accept_by: ['admin'] },
  scenarios: [
    ...example('shop/scenarios.yaml'),
    {
      name: 'all',
      user_instruction: 'Hello.',
      initial_state: { order: { 9: { status: 'new' } } },
      conversation: {
        scripted_user_turns: ['More.'],
        user_simulator_persona: 'Curt.',
        max_turns: 3,
      },
      failure_rules: [
        { trigger: 'random', probability: 0.5, error: { message: 'busy' } },
        'It lies.',
      ],
      scorers: [
        { type: 'regex', value: 'a+' },
        { type: 'json_schema', schema: { type: 'object', properties: { a: { enum: [1] } } } },
        { type: 'tool_called', tool: 'simulated', args: { a: 1 }, max: 2 },
        { type: 'state_equals_replay', actions: [{ name: 'simulated', args: {} }] },
      ],
    },
  ],
};

const pathsIn = (value, path = []) =>
  value && typeof value === 'object'
    ? Object.entries(value).flatMap(([key, item]) => [
        [...path, key],
        ...pathsIn(item, [...path, key]),
      ])
    : [];
const WORDS = [
  ...new Set(pathsIn(CONFIG).flat()),
  '__proto__',
  'constructor',
  '.',
  '..',
  '*',
  '{a',
  '**/[',
  '',
];
const word = fc.oneof(fc.constantFrom(...WORDS), hostile);
const junk = fc.oneof(
  word,
  fc.jsonValue({ maxDepth: 2 }),
  fc.array(word),
  fc.dictionary(word, word),
);

/** The config, with one value replaced or removed, or one key renamed. */
const mutated = fc
  .tuple(
    fc.constantFrom(...pathsIn(CONFIG)),
    fc.constantFrom('replace', 'remove', 'rename'),
    junk,
    word,
  )
  .map(([path, how, value, name]) => {
    const config = JSON.parse(JSON.stringify(CONFIG));
    const [parent, key] = [
      path.slice(0, -1).reduce((node, step) => node[step], config),
      path.at(-1),
    ];
    if (how === 'rename' && !Array.isArray(parent))
      Object.defineProperty(parent, name, {
        value: parent[key],
        enumerable: true,
        configurable: true,
      });
    if (how === 'replace') parent[key] = value;
    else Reflect.deleteProperty(parent, key);
    return stringify(config);
  });

const sheet =
  'name,user,must_say,max_turns,scorers\none,"Hi, there",hello,2,"{""type"":""budget"",""tool_calls"":1}"\n';
const rows = CONFIG.scenarios.map((each) => JSON.stringify(each));
const TEXTS = {
  'a.yaml': stringify(CONFIG.scenarios),
  'a.json': `[${rows}]`,
  'a.jsonl': rows.join('\n'),
  'a.csv': sheet,
};
const MARKS = [
  ...':-,[]{}"\'&*!|>?#%@\\;\t\n',
  '&a ',
  '*a',
  '<<: ',
  '!!str ',
  '? ',
  '---\n',
  '\ufeff',
  '1e999',
];

/** A scenario file with stretches cut out, and marks or stray bytes put in. */
const damaged = (text) =>
  fc
    .array(
      fc.tuple(
        fc.nat(text.length),
        fc.nat(12),
        fc.oneof(fc.constantFrom(...MARKS), hostile, fc.uint8Array({ maxLength: 2 })),
      ),
      { minLength: 1, maxLength: 4 },
    )
    .map((edits) =>
      edits.reduce(
        (bytes, [at, cut, added]) =>
          Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + cut)]),
        Buffer.from(text),
      ),
    );

async function loader(file) {
  const repo = new Repo({
    'agent.mjs': '',
    'dystopic.yaml': { ...CONFIG, suites: {}, scenarios: file },
    [file]: '',
  });
  const tree = await Tree.of((await Repository.around(join(repo.path, file))).repository, 'HEAD');
  const cache = { documents: new Map(), text: new Map() };
  // Git would be most of the time, so the file's content goes straight into the cache.
  return (bytes) => {
    cache.documents.set(
      `${tree.blobOf(file)} ${file}`,
      Promise.resolve().then(() => parseFile(file, Buffer.from(bytes))),
    );
    return loadConfig(new HarnessFiles(tree, 'dystopic.yaml', cache)).then(
      () => 'loads',
      describeFailure,
    );
  };
}

test.each([
  ['dystopic.yaml', stringify(CONFIG), mutated],
  ...Object.entries(TEXTS).map(([file, text]) => [file, text, damaged(text)]),
])(
  '%s',
  async (file, whole, variants) => {
    const load = await loader(file);
    expect(await load(whole)).toBe('loads');
    const outcomes = new Set();
    await fc.assert(
      fc.asyncProperty(variants, async (content) => {
        const outcome = await load(content);
        outcomes.add(outcome.split(':')[0]);
        if (outcome !== 'loads') expect(outcome).toMatch(/^(?!internal_error)\w+: \S+:\d+: \S/);
        expect(outcome).not.toMatch(/undefined|\[object Object\]|Invalid input/);
      }),
      { seed: SEED, numRuns: RUNS },
    );
    expect([...outcomes]).toEqual(expect.arrayContaining(['loads', 'config_invalid']));
  },
  600_000,
);
