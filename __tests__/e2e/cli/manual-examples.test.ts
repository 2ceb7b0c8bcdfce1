// Each config in the manual is run. One that shows only a part is first put in its place.
import { beforeAll, describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { agent, config, echoScenario } from '../../support/fixtures.js';
import { callReview } from '../../support/in-process-cli.js';
import { blocksIn, PAGES, read } from '../../support/manual.js';
import { judgeBy, MODEL_KEY, startModel } from '../../support/models/models.js';
import { ECHO, installingFrom, pythonAgent, pythonTest } from '../../support/python.js';
import { Repo } from '../../support/repo.js';

const examples = PAGES.flatMap((page) =>
  blocksIn(page, 'yaml').map((text, index) => ({
    where: `${page}, example ${index + 1}`,
    value: parse(text.replaceAll('<model id>', 'any')),
  })),
).filter(({ value }) => value !== null);
const isSteps = ({ value }) => value[0]?.uses !== undefined;
const isScenario = (example) =>
  !isSteps(example) &&
  ['0', 'failure_rules', 'user_instruction'].includes(Object.keys(example.value)[0]);

const ARGS = { order_id: '1234', customer_id: 'c-1', item_ids: ['lamp'], reason: 'late' };
const WORLD = {
  order: { 1234: { status: 'delivered', customer: 'c-1', age_days: 45, items: ['lamp'] } },
  customer: { 'c-1': { credit: 0 } },
};
const TOOL = { name: 'refund_order', handler: 'tools.mjs#refundOrder' };
const SCORER = { type: 'custom', module: 'scorer.mjs' };
const PLAIN = echoScenario('plain', { group: 'refunds', scorers: [SCORER] });

const CALLS_EACH_TOOL = agent(
  `for (const { name } of context.tools) await callTool(name, ${JSON.stringify(ARGS)}); return \`echo \${said}\`;`,
);
const FILES = {
  'agent.mjs': CALLS_EACH_TOOL,
  'src/agent.ts': CALLS_EACH_TOOL,
  'agent.py': `${pythonAgent(ECHO)}\nif __name__ == "__main__": print("echo", input())`,
  'tools.mjs': blocksIn('docs/guides/tools.md', 'js')[0],
  'scorer.mjs': blocksIn('docs/reference/scorers.md', 'js')[0],
  'tools.yaml': [TOOL],
  'world.json': JSON.stringify(WORLD),
  'scenarios/plain.yaml': PLAIN,
  'requirements.txt': '',
  'package.json': '{}',
  'package-lock.json': '{"lockfileVersion":3,"packages":{"":{}}}',
};

/** The keys that an example adds to a config. */
function placed(value) {
  const [first] = Object.keys(value);
  if (['ledger_read', 'preconditions', 'response'].includes(first))
    return {
      tools: [{ name: 'shown', ...(first === 'preconditions' && { response: 'ok' }), ...value }],
    };
  if (value.ledger_schema) return { ...value, tools: [], world: { ...WORLD, order: {} } };
  return {
    ...value,
    ...(value.world?.order && { world: { ...WORLD, ...value.world } }),

    ...(Array.isArray(value.scenarios) && { scenarios: [PLAIN, ...value.scenarios] }),
  };
}

async function review(keys, files = {}) {
  const model = await startModel({
    judge: judgeBy(() => true),
    user: () => ({ message: '', finished: true }),
  });
  const base = config({ tools: [TOOL], world: WORLD, scenarios: [PLAIN] });
  const repo = new Repo({ ...FILES, ...files, 'dystopic.yaml': { ...base, ...keys } });
  const env = {
    ...model.env,
    MY_KEY: MODEL_KEY,
    ...installingFrom('.'),
    npm_config_offline: 'true',
  };
  const result = await callReview(repo, ['--head-only'], env);
  expect(result.review ? result.review.error : result.stderr).toBeNull();
  return result;
}

function expectToHaveRun(cases) {
  const traces = cases.flatMap((each) => each.traces.head);
  expect([cases.find((each) => each.case_id === 'plain').failure, traces.length]).toEqual([
    null,
    cases.length,
  ]);
  const isUnexpectedFailure = ({ succeeded, via }) => !succeeded && via !== 'injected';
  expect(
    traces.flatMap((trace) => trace.agent_error ?? trace.tool_calls.filter(isUnexpectedFailure)),
  ).toEqual([]);
}

for (const { where, value } of examples.filter((each) => !isSteps(each) && !isScenario(each)))
  (JSON.stringify(value).includes('.py') ? pythonTest : test)(`${where} runs`, async () => {
    expectToHaveRun((await review(placed(value))).review.cases);
  });

describe('as scenarios of one review', () => {
  // Several examples have the same name.
  const scenarios = examples.filter(isScenario).map(({ where, value }, index) => {
    const scenario = value[0] ?? { name: 'shown', user_instruction: 'Hello.', ...value };
    return [where, { ...scenario, name: `${scenario.name}-${index}` }];
  });
  let cases;
  beforeAll(async () => {
    ({ cases } = await review({
      model: 'openai/any',
      scenarios: [PLAIN, ...scenarios.map(([, each]) => each)],
    }));
  });

  test.each(scenarios)('%s runs', (_, { name }) => expectToHaveRun([cases.plain, cases[name]]));
});

test('the sheet runs', async () => {
  const { cases } = await review(
    { scenarios: [PLAIN, 'sheet.csv'] },
    { 'sheet.csv': blocksIn('docs/guides/sheets.md', 'csv')[0] },
  );
  expect(cases['where-is-it'].traces.head[0].turns[0].user).toBe('Hello, where is order 1001?');
});

test('each workflow step uses the place that ci init copies to, and no other input than the Action’s', () => {
  const steps = examples.filter(isSteps).map(({ value }) => value.at(-1));
  const { inputs } = parse(read('action.yml'));
  expect(new Set(steps.map(({ uses }) => uses))).toEqual(new Set(['./.github/actions/dystopic']));
  expect(
    steps.flatMap((step) => Object.keys(step.with ?? {})).filter((name) => !(name in inputs)),
  ).toEqual([]);
});
