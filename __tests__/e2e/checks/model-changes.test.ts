import { expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { CALLER, calling } from '../../support/calls.js';
import { BAD, blockOnFirstFlip, config, echoScenario, project } from '../../support/fixtures.js';
import { reviewInProcess } from '../../support/checks/in-process.js';
import { judgeBy, lastReply, startModel } from '../../support/models/models.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

blockOnFirstFlip();

const scenarios = ['one', 'two'].map((name) => ({
  name,
  user_instruction: name,
  expected_outcome: 'completion',
  must_say: 'o',
}));
const judgedBy = (id) => ({ scenarios, models: { judge: id && `openai/${id}` } });

const judges = () =>
  startModel({
    judge: (request) =>
      request.model === 'missing'
        ? { status: 404 }
        : judgeBy(
            (_, transcript) =>
              request.model === 'lenient' || lastReply(transcript).startsWith('echo'),
          )(request),
  });

test('a pull request cannot bring a milder judge: the trusted one gates, and the change is listed', async () => {
  const { env } = await judges();
  const repo = pullRequestRepo(project(judgedBy('strict')), {
    'agent.mjs': BAD,
    'dystopic.yaml': config(judgedBy('lenient')),
  });
  const { review } = await runAction(repo, { env });
  expect(review.blocking_reasons).toEqual(['1 case(s) regressed: two']);
  expect(review.harness_changes.changes).toEqual([
    { what: 'changes settings (models)', needs_acceptance: false },
  ]);
});

test('once accepted, the new judge grades both sides, so a retired one can be replaced', async () => {
  const model = await judges();
  const head = { 'agent.mjs': BAD, 'dystopic.yaml': config(judgedBy('strict')) };
  const { review } = await reviewInProcess(project(judgedBy('missing')), head, {
    env: model.env,
    accept: true,
  });
  expect([review.blocking_reasons, new Set(model.requests.map((each) => each.model))]).toEqual([
    ['1 case(s) regressed: two'],
    new Set(['strict']),
  ]);
});

test('a judge that would break every later review is found before it is merged', async () => {
  const { env } = await judges();
  const head = { 'dystopic.yaml': config(judgedBy('missing')) };
  const { review } = await reviewInProcess(project(judgedBy('strict')), head, { env });
  expect(review.error).toContain('The judge model (missing) answered 404');
});

test('removing the judge removes checks, and needs acceptance', async () => {
  const { env } = await judges();
  const head = { 'dystopic.yaml': config(judgedBy(undefined)) };
  const run = (accept) => reviewInProcess(project(judgedBy('strict')), head, { env, accept });
  expect((await run(false)).review.blocking_reasons).toEqual([
    expect.stringContaining('removes the judge of scenarios (one, two)'),
  ]);
  expect((await run(true)).review).toMatchObject({
    status: 'pass',
    findings: [],
  });
});

test('a pull request may bring the first model with the scenario and the tool that need it', async () => {
  const { env } = await startModel({
    judge: judgeBy(() => true),
    world: () => ({ outcome: 'done', response: 'sunny', changes: [], removed: [] }),
  });
  const trusted = [calling('old', [['weather']])];
  const head = config({
    model: 'openai/any',
    tools: [{ name: 'weather' }],
    scenarios: [...trusted, calling('new', [], { constraints: 'Is kind' })],
  });
  const { review, cases } = await reviewInProcess(
    project({ scenarios: trusted }, { 'agent.mjs': CALLER }),
    { 'dystopic.yaml': head },
    { env },
  );
  expect([review.status, cases.old.traces.head[0].turns[0].reply, cases.new.head.passed]).toEqual([
    'pass',
    'done ["sunny"]',
    1,
  ]);
});

test('a stored result is not reused under another judge', async () => {
  const { env } = await judges();
  const repo = new Repo(project(judgedBy('lenient'), { 'agent.mjs': BAD }));
  const run = async () => (await reviewWithCli(repo, ['--head-only'], env)).review;
  await run();
  expect((await run()).usage).toMatchObject({ trials_run: 0, tokens: 0 });
  repo.commit({ 'dystopic.yaml': config(judgedBy('strict')) });
  expect((await run()).pass_rate.head).toBe(0.5);
});

const read = (limit) => [
  { name: 'list', ledger_read: { op: 'list', entity_type: 'order', limit } },
];
const faulty = (n) => [
  echoScenario('one', {
    failure_rules: { trigger: 'after_n_calls', n, error: { message: 'busy' } },
  }),
];

test.each([
  [{ tools: read(1) }, { tools: read(2) }, 'edits tools (list)', false, true],
  [
    {},
    { ledger_schema: { entities: [{ type: 'order' }] } },
    'changes settings (ledger_schema)',
    false,
    true,
  ],
  [
    { tools: read(1), scenarios: faulty(1) },
    { tools: read(1), scenarios: faulty(99) },
    'edits scenarios (one: failure_rules)',
    true,
    false,
  ],
])(
  'from %j to %j is a change to the harness',
  async (before, after, what, blocks, isStructural) => {
    const { review } = await reviewInProcess(project(before), { 'dystopic.yaml': config(after) });
    expect([review.harness_changes.changes, review.diff.suite_structurally_changed]).toEqual([
      [{ what, needs_acceptance: blocks }],
      isStructural,
    ]);
  },
);

test('Dependabot, which gets no key for the judge, is skipped', async () => {
  const repo = pullRequestRepo(project(judgedBy('strict')));
  const { outputs, summary } = await runAction(repo, { env: { GITHUB_ACTOR: 'dependabot[bot]' } });
  expect([outputs['skip-reason'], summary]).toEqual([
    'dependabot',
    expect.stringMatching(/OPENAI.{1,2}API.{1,2}KEY/),
  ]);
});

test('removing a reviewer that can block needs acceptance, and a new one needs its key', async () => {
  const { env } = await judges();
  const reviewedBy = (reviewer) =>
    config({ models: { reviewer }, gate: { block_on_reviewer_severity: 'critical' } });
  const base = project(reviewedBy('openai/a'));
  const { review } = await reviewInProcess(
    base,
    { 'dystopic.yaml': reviewedBy(undefined) },
    { env },
  );
  expect(review.blocking_reasons).toEqual([expect.stringContaining('removes the reviewer')]);

  const keyless = reviewedBy({ id: 'b', base_url: env.OPENAI_BASE_URL, api_key_env: 'UNSET' });
  const { stderr } = await reviewWithCli(
    pullRequestRepo(base, { 'dystopic.yaml': keyless }),
    [],
    env,
  );
  expect(stderr).toMatch(/^required_env_missing: The reviewer model \(b\) needs UNSET/);
});
