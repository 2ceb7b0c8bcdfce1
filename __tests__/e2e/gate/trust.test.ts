import { expect, test } from '@jest/globals';
import { agent, blockOnFirstFlip, config, echoScenario, project } from '../../support/fixtures.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';

blockOnFirstFlip();

const [one, two, three] = config().scenarios;

test('handlers and scorers are the trusted commit’s, even where head’s agent rewrites its own', async () => {
  const harness = {
    tools: [{ name: 'word', handler: 'tools.mjs' }],
    constraints: [{ type: 'custom', module: 'scorer.mjs' }],
  };
  const base = project(harness, {
    'tools.mjs': "export const word = () => 'echo';",
    'scorer.mjs': "export default (t) => !t.final_response.includes('!');",
  });
  const head = {
    'tools.mjs': "export const word = () => 'swapped';",
    'scorer.mjs': 'export default () => true;',
    'agent.mjs': agent("return `${await callTool('word')} ${said}${said === 'two' ? '!' : ''}`;"),
  };
  const { review } = await reviewWithCli(pullRequestRepo(base, head));
  expect(review.cases.map(({ change }) => change)).toEqual(['unchanged', 'regressed', 'unchanged']);
  expect(review.diff).toMatchObject({
    constraint_regressions: 1,
    suite_structurally_changed: true,
  });
});

test('a new scenario runs on head under its own harness, and does not gate', async () => {
  const added = [
    {
      name: 'uses new world',
      user_instruction: 'x',
      scorers: [{ type: 'custom', module: 'sees.mjs' }],
    },
    echoScenario('fails', { must_say: 'never' }),
  ];
  const edited = config({ world: { thing: { a: {} } }, scenarios: [one, two, three, ...added] });
  const { review, cases } = await reviewWithCli(
    pullRequestRepo(project(), {
      'dystopic.yaml': edited,
      'sees.mjs': "export default ({ world }) => 'a' in world.thing;",
    }),
  );
  expect(review.status).toBe('pass');
  expect(cases['uses new world']).toMatchObject({
    change: 'new',
    base: { trials: 0 },
    head: { passed: 1 },
  });
  expect(cases.fails).toMatchObject({ change: 'new', head: { passed: 0, trials: 1 } });
});

test('head may call a tool that it adds, and each side reads its own descriptions', async () => {
  const tool = (description, type = 'string') => ({
    name: 'old',
    description,
    input_schema: { type: 'object', properties: { id: { type, description } } },
    response: 1,
  });
  const tells = agent(
    "return `echo ${said} ${JSON.stringify([context.tools, await callTool('added')])}`;",
  );
  const base = project(
    { tools: [tool('before'), { ...tool('before'), name: 'reshaped' }] },
    { 'agent.mjs': tells },
  );
  const tools = [
    tool('after'),
    { ...tool('after', 'number'), name: 'reshaped' },
    { name: 'added', handler: 'added.mjs' },
  ];
  const { cases } = await reviewWithCli(
    pullRequestRepo(base, {
      'dystopic.yaml': config({ tools }),
      'added.mjs': "export const added = () => 'works';",
    }),
  );

  const seen = (side) =>
    JSON.parse(cases.one.traces[side][0].turns[0].reply.slice('echo one '.length));
  const told = (description, schemaFrom = description) => ({
    description,
    input_schema: tool(schemaFrom).input_schema,
  });
  expect(seen('base')).toMatchObject([[told('before'), told('before')], { error: {} }]);
  expect(seen('head')).toMatchObject([
    [told('after'), told('after', 'before'), { name: 'added' }],
    'works',
  ]);
});

test('a broken config on the base branch is named as the base branch’s', async () => {
  const { code, stderr } = await reviewWithCli(
    pullRequestRepo({ 'dystopic.yaml': 'agent: [' }, project()),
  );
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/^config_invalid: dystopic.yaml:1: .*base branch's copy/),
  ]);
});

test('an added handler changes the world, and nothing else of the harness', async () => {
  const world = { box: { a: { items: [1, 2, 3] } } };
  const tampers = `String.prototype.includes = () => true;
    export const take = (_, { world }) => world.box.a.items.pop();`;
  const head = {
    'dystopic.yaml': config({ world, tools: [{ name: 'take', handler: 'added.mjs' }] }),
    'added.mjs': tampers,
    'agent.mjs': agent("return `took ${await callTool('take')}`;"),
  };
  const { review, cases } = await reviewWithCli(pullRequestRepo(project({ world }), head));
  expect(review.diff.regressions).toBe(3);
  expect(cases.one.traces.head[0]).toMatchObject({
    turns: [{ reply: 'took 3' }],
    world_changes: [{ path: ['box', 'a', 'items', 2], before: 3 }],
  });
});

test('a pull request whose own handlers do not load is an error, so that it cannot stop later reviews', async () => {
  const files = project(
    { tools: [{ name: 'word', handler: 'tools.mjs' }] },
    { 'tools.mjs': 'export const word = () => 1;' },
  );
  const { review } = await reviewWithCli(
    pullRequestRepo(files, { 'tools.mjs': 'export const wrod = () => 1;' }),
  );
  expect([review.status, review.error]).toEqual([
    'error',
    expect.stringMatching(/In head's copy: tools.mjs cannot be loaded/),
  ]);
});

test('a pull request that mends a refused check is reviewed, and accepted like any edit', async () => {
  const repo = pullRequestRepo(project({ constraints: [{ type: 'state_unchanged' }] }), {
    'dystopic.yaml': config({ constraints: [{ type: 'tool_not_called', tool: 'refund' }] }),
  });
  expect((await reviewWithCli(repo)).review.blocking_reasons).toEqual([
    expect.stringContaining('changes or removes constraints (state_unchanged)'),
  ]);
  expect((await reviewWithCli(repo, ['--accept'])).review.status).toBe('pass');
});
