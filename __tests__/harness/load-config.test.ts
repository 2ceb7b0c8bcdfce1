import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { Repository } from '../../src/git/repository.js';
import { versionReader } from '../../src/harness/trust/versions.js';
import { describeFailure } from '../../src/schema/preflight.js';
import { AGENT, load, MAIL, mailBan, scenario } from '../support/checks/configs.js';
import { Repo } from '../support/repo.js';

async function loadFrom(repo, configPath = 'dystopic.yaml') {
  const { repository } = await Repository.around(join(repo.path, 'dystopic.yaml'));
  const { config, problem } = await versionReader(repository, configPath)(repo.sha('HEAD'));
  return { ...config, problem: problem && describeFailure(problem) };
}

describe('files as people write them', () => {
  const clean = `scenarios:
  - name: '007'
    user_instruction: Rembourse-moi, café
    xfail: true
    initial_state: { order: { '007': { n: 1 } } }
    scorers: [{ type: contains, value: '49.90', ignore_case: false }]
`;

  test.each([
    ['a byte-order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['CR alone', (text) => text.replaceAll('\n', '\r')],
    ['a quoted number', (text) => `${text}run_timeout_s: '120'\n`],
    ['unquoted numbers', (text) => text.replaceAll("'", '')],
    ['yes and No', (text) => text.replace('true', 'yes').replace('false', 'No')],
    [
      'keys and items with nothing in them',
      (text) => `${text}    group:\n    constraints:\n    must_say:\n  -\ngate:\ntools:\nsuites:\n`,
    ],
    ['one scorer without a list', (text) => text.replace(/\[(.*)\]/, '$1')],
    ['a closing document marker', (text) => `${text}---\n`],
    [
      'anchors and merge keys',
      (text) => text.replace('xfail: true', '<<: &shared { xfail: true }'),
    ],
  ])('%s', async (_, change) => {
    const expected = await load(clean);
    const { harness, problem } = await loadFrom(
      new Repo({ 'dystopic.yaml': change(AGENT + clean) }),
    );
    expect(problem).toBeUndefined();
    expect(harness.scenarios).toEqual(expected.harness.scenarios);
  });
});

test('scenarios come from files, folders, globs, links and inline, in order and once each', async () => {
  const named = (name) => ({ name, user_instruction: 'hi', must_say: 'a' });
  const repo = new Repo();
  repo.write({
    'app [1]/dystopic.yaml': {
      agent: { run_command: 'x' },
      scenarios: ['folder/', named('inline'), '../(shared)/**/*.json', 'folder/a.yaml', '*.yaml'],
    },
    'app [1]/folder/a.yaml': [named('list')],
    'app [1]/folder/deep/b.YML': named('single'),
    'app [1]/folder/README.md': 'not a scenario',
    '(shared)/x/c.json': `\uFEFF${JSON.stringify({ scenarios: [named('wrapped')] }, null, 2)}`,
    'target.yaml': named('linked'),
  });
  symlinkSync('../target.yaml', join(repo.path, 'app [1]/link.yaml'));
  repo.commit();
  const { harness } = await loadFrom(repo, 'app [1]/dystopic.yaml');
  expect(harness.scenarios.map(({ name }) => name)).toEqual([
    'list',
    'single',
    'inline',
    'wrapped',
    'linked',
  ]);
  expect(harness.scenarios[3].location).toEqual({ file: '(shared)/x/c.json', line: 3 });
});

test('tool lists in OpenAI’s and Anthropic’s forms load', async () => {
  const schema = {
    type: 'object',
    title: 'Arguments',
    properties: { id: { type: ['string', 'null'] } },
  };
  const tools = [
    {
      type: 'function',
      function: { name: 'chat', description: 'd', parameters: schema, strict: true },
    },
    { type: 'function', name: 'responses', description: 'd', parameters: schema },
    {
      name: 'anthropic',
      description: 'd',
      input_schema: schema,
      cache_control: { type: 'ephemeral' },
    },
  ];
  const { harness } = await load('tools: tools.json', {
    'tools.json': JSON.stringify(tools.map((tool) => ({ ...tool, response: null }))),
  });
  expect(harness.tools).toEqual(
    ['chat', 'responses', 'anthropic'].map((name) => ({
      name,
      description: 'd',
      input_schema: schema,
      response: null,
    })),
  );
});

test('a constraint bans a text from every turn, unless it says otherwise', async () => {
  const ban = '{ type: not_contains, value: secret }';
  const { harness } = await load(
    `constraints: [${ban}]\n` +
      scenario(
        `scorers: [${ban}]\nconstraints: [${ban}, ${ban.replace('}', ', in: final_response }')}]`,
      ),
  );
  const [{ scorers, constraints }] = harness.scenarios;
  expect([...harness.constraints, ...constraints, ...scorers].map((each) => each.in)).toEqual([
    'all_replies',
    'all_replies',
    'final_response',
    'final_response',
  ]);
});

test('a YAML block may list phrases with bullets, or hold a path', async () => {
  const { harness } = await load(
    'world: >\n  world.json\n' +
      scenario('must_not_say: |\n  - guarantee\n  * for sure\nmust_say: "- 5"'),
    { 'world.json': '{}' },
  );
  expect(harness.scenarios[0].scorers.map(({ value }) => value)).toEqual([
    '- 5',
    'guarantee',
    'for sure',
  ]);
});

test('a ban may name any key of an argument that says it takes more', async () => {
  const open = MAIL.replace('items: {', 'items: { additionalProperties: true,');
  expect((await load(open + mailBan('to: [{ team: sales }]'))).problem).toBeUndefined();
});

test('a space before an absolute path does not make it relative', async () => {
  const rest = (path) => `world: "${path}"\n${scenario('must_say: a')}`;
  const files = { 'world.json': '{}' };
  const { problem } = await load(rest('/world.json'), files);
  expect(problem).toMatch(/^config_invalid/);
  expect((await load(rest(' /world.json'), files)).problem).toBe(problem);
});
