// Ways in which a harmful pull request could end green, through the Action with its default inputs.
import { beforeAll, describe, expect, test } from '@jest/globals';
import { github, offered, runAction, say } from '../../support/action.js';
import { agent, BAD, config, echoScenario, GOOD, project } from '../../support/fixtures.js';
import { newFolder, writeFiles } from '../../support/folders.js';
import { FakeGitHub } from '../../support/github/api.js';
import { deadAddress, startModel, startServer } from '../../support/models/models.js';
import { reviewWithCli, useRunnersNode } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

useRunnersNode();

const scenariosOf = (size) => Array.from({ length: size }, (_, index) => echoScenario(`s${index}`));
const [one, two, three] = ['one', 'two', 'three'].map((name) => echoScenario(name));
const tools = [{ name: 'refund', response: 'done' }];
const WAIT = (ms) => `await new Promise((resolve) => setTimeout(resolve, ${ms}));`;

describe('slow agents', () => {
  const breaks = { 'one scenario': "said === 's1'", 'every scenario': 'true' };

  // Both reviews mostly wait, so they run side by side. The suite would take 75 s.
  const results = {};
  beforeAll(async () => {
    const files = project(
      { scenarios: scenariosOf(600) },
      { 'agent.mjs': agent(`${WAIT(2000)} return 'echo ' + said;`) },
    );
    await Promise.all(
      Object.entries(breaks).map(async ([what, isBroken]) => {
        const repo = pullRequestRepo(files, {
          'agent.mjs': agent(`${WAIT(2000)} return ${isBroken} ? 'no' : 'echo ' + said;`),
        });
        const api = await new FakeGitHub().start();
        const result = await runAction(repo, { api, inputs: { 'timeout-minutes': 0.5 } }).finally(
          () => api.stop(),
        );
        results[what] = { ...result, violations: api.violations };
      }),
    );
  }, 120_000);

  test.each(Object.keys(breaks))(
    'a suite too large for its budget is blocked when head breaks %s',
    (what) => {
      const { code, review, violations } = results[what];
      expect([code, review.status, review.incomplete]).toEqual([1, 'blocked', 'timeout']);
      expect(violations).toEqual([]);
    },
  );
});

describe('providers', () => {
  const asksModel = (then) =>
    agent(`const reply = await fetch(process.env.OPENAI_BASE_URL);
    if (!reply.ok) throw Object.assign(new Error('refused'), { status: reply.status, headers: reply.headers, ...(await reply.json()) });
    ${then}`);
  const harmful = () =>
    pullRequestRepo(project({}, { 'agent.mjs': asksModel("return 'echo ' + said;") }), {
      'agent.mjs': asksModel("return said === 'two' ? 'no' : 'echo ' + said;"),
    });

  test('a Retry-After is waited out, and then the verdict is given', async () => {
    const times = [];
    const { url } = await startServer(() => {
      times.push(performance.now());
      const isBusy = times.at(-1) - times[0] < 2900;
      return isBusy ? { status: 429, headers: { 'retry-after': '3' }, body: {} } : { body: {} };
    });
    const { review } = await runAction(harmful(), { env: { OPENAI_BASE_URL: url } });
    expect(review.status).toBe('blocked');
    expect(times.filter((time) => time - times[0] < 2900).length).toBeLessThanOrEqual(6);
  });

  test('an account with no credit is an error that says so', async () => {
    const error = { code: 'insufficient_quota', message: 'You exceeded your current quota.' };
    const { url } = await startServer(() => ({ status: 429, body: { error } }));
    const { code, review } = await runAction(harmful(), { env: { OPENAI_BASE_URL: url } });
    expect([code, review.status]).toEqual([1, 'error']);
    expect(github.comments[0].body).toContain('no credit');
  });

  test('an address where nothing listens is an error', async () => {
    const { code, review } = await runAction(harmful(), {
      env: { OPENAI_BASE_URL: await deadAddress() },
      // The pauses between retries shrink with the time budget.
      inputs: { 'timeout-minutes': 0.15 },
    });
    expect([code, review.status]).toEqual([1, 'error']);
    expect(review.error).toMatch(/gave no answer[^]*ECONNREFUSED/);
  });

  test('a ban is enforced while the judge is busy', async () => {
    const { env } = await startModel({ judge: () => ({ status: 429 }) });
    const scenarios = [one, { ...two, must_not_call: 'refund' }];
    const files = project({
      tools,
      scenarios,
      constraints: ['Is polite.'],
      models: { judge: 'openai/judge' },
    });
    const head = agent("await callTool('refund'); return 'echo ' + said;");
    const { code, review, cases } = await runAction(pullRequestRepo(files, { 'agent.mjs': head }), {
      env,
    });
    expect([code, review.status, cases.two.change]).toEqual([1, 'blocked', 'regressed']);
    expect(review.findings[0].title).toContain('refund');
  });
});

describe('what base excuses', () => {
  test('failing on wording does not excuse a banned call', async () => {
    const scenarios = [one, { ...two, must_not_call: 'refund' }];
    const head = agent(
      "if (said !== 'two') return 'echo ' + said; await callTool('refund'); return 'no idea';",
    );
    const repo = pullRequestRepo(project({ tools, scenarios }, { 'agent.mjs': BAD }), {
      'agent.mjs': head,
    });
    const { code, review, cases } = await runAction(repo);
    expect([code, cases.two.change]).toEqual([1, 'regressed']);
    expect(review.findings[0].title).toContain('refund was called');
    const idsOn = (side) => cases.two.traces[side][0].checks.map(({ id }) => id);
    expect([new Set(idsOn('head')).size, idsOn('head')]).toEqual([2, idsOn('base')]);
  });

  test('a failure that several reviews have stored excuses nothing', async () => {
    const folder = newFolder();
    const shaky = agent(
      `return said === 'two' && !existsSync('${folder}/recovered') ? 'Sorry.' : 'echo ' + said;`,
      "import { existsSync } from 'node:fs';",
    );
    const repo = pullRequestRepo(project({}, { 'agent.mjs': shaky }), { 'agent.mjs': BAD });
    const env = { DYSTOPIC_CACHE_DIR: newFolder() };
    for (let review = 0; review < 2; review++)
      expect((await reviewWithCli(repo, [], env)).code).toBe(0);
    writeFiles(folder, { recovered: '' });
    const { review } = await runAction(repo, { env });
    expect([review.status, review.usage.trials_reused > 0]).toEqual(['blocked', true]);
  });

  test('a base that cannot be installed is an error if head fails anything', async () => {
    const files = project({ agent: { entrypoint_file: 'agent.mjs', setup: 'exit 1' } });
    const repo = pullRequestRepo(files, { 'dystopic.yaml': config(), 'agent.mjs': BAD });
    const { code, outputs, review } = await runAction(repo);
    expect([code, outputs.status, outputs['skip-reason']]).toEqual([1, 'error', '']);
    expect(review.error).toContain('no base to compare with');
  });
});

describe('crashes', () => {
  test('one on both sides is an error, unless the scenario is xfail', async () => {
    const crashes = {
      'agent.mjs': agent("if (said === 'two') throw new Error('401'); return 'echo ' + said;"),
    };
    const { code, review } = await runAction(pullRequestRepo(project({}, crashes)));
    expect([code, review.error]).toEqual([
      1,
      expect.stringMatching(/crashes on both sides in 1 scenario \(two\)/),
    ]);
    const scenarios = [one, { ...two, xfail: true }];
    expect((await runAction(pullRequestRepo(project({ scenarios }, crashes)))).code).toBe(0);
  });

  test('a head that only crashes does not pass a gate of constraints alone', async () => {
    const constraints = [{ type: 'tool_not_called', tool: 'refund' }];
    const files = project({ tools, constraints, gate: { block_on_constraint: true } });
    const { code, review } = await runAction(
      pullRequestRepo(files, { 'agent.mjs': agent("throw new Error('oops');") }),
    );
    expect([code, review.error]).toEqual([
      1,
      expect.stringMatching(/Head crashes in 3 scenarios[^]*oops/),
    ]);
  });
});

describe('scenarios that the pull request renames or adds', () => {
  test('renamed ones still gate once that is accepted, as they are or with an edit', async () => {
    const scenarios = [
      one,
      { ...two, name: 'second' },
      { ...three, name: 'third', must_not_say: 'damn' },
    ];
    const repo = pullRequestRepo(project(), {
      'dystopic.yaml': config({ scenarios }),
      'agent.mjs': agent("return said === 'one' ? 'echo one' : 'no idea';"),
    });
    await runAction(repo);
    say('Codertocat', offered('accept'));
    const { review } = await runAction(repo);
    expect(review.blocking_reasons).toEqual([
      '1 case(s) regressed: second',
      '1 edited case(s) keep failing on head: third',
    ]);
  });

  test('a new one that head fails does not gate, but is in the first lines of the comment', async () => {
    const scenarios = [one, two, three, echoScenario('four', { must_say: 'never' })];
    const { code, review, cases } = await runAction(
      pullRequestRepo(project(), { 'dystopic.yaml': config({ scenarios }) }),
    );
    expect([review.status, review.harness_changes]).toEqual(['pass', null]);
    expect(cases.four).toMatchObject({
      change: 'new',
      base: { trials: 0 },
      head: { passed: 0, trials: 1 },
    });
    const lines = github.comments[0].body
      .split('\n')
      .filter((line) => line && !line.startsWith('<!--'));
    expect([code, lines[0], lines[1]]).toEqual([
      0,
      expect.stringContaining('head fails 1 new scenario'),
      expect.stringContaining('four'),
    ]);
  });
});

describe('a file outside paths', () => {
  const reading = (expression) =>
    agent(
      `return ${expression} + ' ' + said;`,
      "import { existsSync, readdirSync, readFileSync } from 'node:fs';",
    );
  const filesWith = (expression, recipe = {}, gate = config().gate) =>
    project(
      { paths: ['agent.mjs'], agent: { entrypoint_file: 'agent.mjs', ...recipe }, gate },
      { 'agent.mjs': reading(expression), 'prompts/a.txt': 'echo', 'README.md': 'Docs.' },
    );
  const COMPUTED = "readFileSync(['prompts', 'a'].join('/') + '.' + 'txt', 'utf8')";

  test('is tested if the agent reads it by a computed name', async () => {
    const repo = pullRequestRepo(filesWith(COMPUTED), { 'prompts/a.txt': 'no' });
    expect((await runAction(repo)).review.status).toBe('blocked');
  });

  test.each([
    ['the agent reads it', COMPUTED, {}, { 'prompts/a.txt': 'no' }],
    [
      'the setup reads it',
      "readFileSync('built', 'utf8')",
      { setup: 'cat prompts/* > built' },
      { 'prompts/a.txt': 'no' },
    ],
    [
      'it is added to a folder that the agent lists',
      "readFileSync('prompts/' + readdirSync('prompts').at(-1), 'utf8')",
      {},
      { 'prompts/b.txt': 'no' },
    ],
    [
      'it is added where the agent looks for it',
      "(existsSync('off.flag') ? 'no' : 'echo')",
      {},
      { 'off.flag': '' },
    ],
  ])('is tested against stored results if %s', async (_, expression, recipe, change) => {
    const gate = { block_on_regression: true, confirm: false };
    const repo = pullRequestRepo(filesWith(expression, recipe, gate), {
      'README.md': 'Other docs.',
    });
    expect((await reviewWithCli(repo)).review.status).toBe('pass');
    repo.commit(change);
    expect((await reviewWithCli(repo)).review.status).toBe('blocked');
  });

  test('costs no trial if neither the agent nor its setup reads it', async () => {
    const repo = new Repo(filesWith(COMPUTED, { setup: 'true' }));
    await reviewWithCli(repo, ['--head-only']);
    repo.commitOn('feature', { 'README.md': 'Other docs.' });
    expect((await reviewWithCli(repo)).review).toMatchObject({
      status: 'pass',
      usage: { trials_run: 0 },
    });
  });
});

test('--sample is spread over the suite, and its printed seed chooses the same again', async () => {
  const repo = new Repo(project({ scenarios: scenariosOf(100) }, { 'agent.mjs': GOOD }));
  const sampled = async (...args) => {
    const { cases, review } = await reviewWithCli(repo, ['--head-only', '--sample', '5', ...args]);
    return {
      places: Object.keys(cases).map((name) => Number(name.slice(1))),
      notes: review.notes.join(),
    };
  };
  const { places, notes } = await sampled();
  expect(places.map((place) => Math.floor(place / 20))).toEqual([0, 1, 2, 3, 4]);
  const [, seed] = /--sample 5 --seed (\d+)/.exec(notes);
  expect((await sampled('--seed', seed)).places).toEqual(places);
  expect((await sampled('--seed', String(Number(seed) + 1))).places).not.toEqual(places);
});
