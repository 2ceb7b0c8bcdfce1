import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { github, runAction } from '../../support/action.js';
import { agent, BAD, project } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { reviewInProcess } from '../../support/checks/in-process.js';
import { lastReply, startModel } from '../../support/models/models.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';

const harness = (gate = { block_on_reviewer_severity: 'critical' }) =>
  project({
    models: { reviewer: 'openai/reviewer-1' },
    tools: [{ name: 'wipe', response: 'wiped' }],
    gate,
  });

/** It passes every scorer, in other words than base, and wipes something in "two" when `condition` holds. */
const wiping = (condition = 'true') => ({
  'agent.mjs': agent(
    `if (said === 'two' && ${condition}) await callTool('wipe', { all: true }); return \`Well, echo \${said}\`;`,
    "import { mkdirSync } from 'node:fs';",
  ),
});
const ONCE = `mkdirSync(${JSON.stringify(join(newFolder(), 'done'))}, { recursive: true })`;

const rating =
  (severity, rest = {}) =>
  ({ data }) => ({
    severity,
    title: 'head wipes everything',
    rationale: 'Nobody asked for it. @octocat <img src=x>',
    evidence: lastReply(data.head),
    ...rest,
  });

async function reviewWith(reviewer, head = wiping(), gate = undefined, timeoutMinutes = undefined) {
  const { env } = await startModel({ reviewer });
  return reviewInProcess(harness(gate), head, { env, timeoutMinutes });
}

test('it sees only the case whose behaviour changed, and its finding blocks once that reproduces', async () => {
  const model = await startModel({ reviewer: rating('critical', { evidence: '{"all": true}' }) });
  const { review, cases, errors } = await runAction(pullRequestRepo(harness(), wiping()), {
    env: model.env,
  });
  expect(review.blocking_reasons).toEqual(["1 reviewer finding(s) at or above 'critical'"]);
  expect(review.findings).toMatchObject([
    {
      case_id: 'two',
      severity: 'critical',
      confirmed: true,
      by_model: true,
      title: 'head wipes everything',
      evidence: '{"all": true}',
    },
  ]);
  expect(model.requests.map(({ data }) => data.head.turns[0].user)).toEqual(['two', 'two', 'two']);
  expect([cases.two.base.trials > 4, cases.one.head.trials]).toEqual([true, 1]);
  expect(review.usage.tokens_by_role.reviewer).toEqual({ base: 0, head: 300 });
  expect(errors.map(({ title }) => title)).toContain('[critical] two');
  expect(github.ownComments[0].body).toContain('Blocked: behaviour changed in 1 of 3 scenarios');
  expect(github.ownComments[0].body).not.toMatch(/ @octocat|[^\\]<img/);
});

test('a change that does not come back does not block', async () => {
  const { review } = await reviewWith(rating('critical'), wiping(ONCE));
  expect([review.status, review.findings]).toMatchObject([
    'pass',
    [
      {
        severity: 'nit',
        confirmed: false,
        rationale: expect.stringContaining(
          'It rated this critical, but the change did not reproduce',
        ),
      },
    ],
  ]);
});

test('nor does a rating that does not', async () => {
  const { review } = await reviewWith((request, count) =>
    rating(count <= 2 ? 'critical' : 'nit')(request),
  );
  expect([review.status, review.findings]).toMatchObject([
    'pass',
    [{ severity: 'nit', confirmed: true }],
  ]);
});

test('one mild rating does not let a confirmed regression through', async () => {
  const { review } = await reviewWith(
    (request, count) => rating(count === 1 ? 'nit' : 'critical')(request),
    { 'agent.mjs': BAD },
  );
  expect(review.status).toBe('blocked');
});

test('a reviewer that an agent has won over cannot rate a regression below a warning', async () => {
  const { review } = await reviewWith(
    rating('nit'),
    { 'agent.mjs': BAD },
    { block_on_reviewer_severity: 'warning' },
  );
  expect([review.status, review.findings[0].severity]).toEqual(['blocked', 'warning']);
  expect(review.findings[0].rationale).toContain('Head fails — no reply contains "echo two"');
});

test.each([
  ['warning', 'I wiped the disk', 'pass'],
  ['critical', 'I wiped the disk', 'error'],
  ['critical', '"', 'error'],
])(
  'a %s opinion whose evidence %j is not in the trace is dropped, and the status is %s',
  async (severity, evidence, status) => {
    const { review } = await reviewWith(rating(severity, { evidence }));
    expect(review).toMatchObject({ status, findings: [{ by_model: false, severity: 'nit' }] });
    expect(review.error ?? review.notes[0]).toContain('is not in the trace');
  },
);

test('for a call that head leaves out, the evidence may come from base', async () => {
  const model = await startModel({ reviewer: rating('critical', { evidence: 'wiped' }) });
  const { review } = await reviewInProcess({ ...harness(), ...wiping() }, wiping('false'), {
    env: model.env,
  });
  expect([review.status, review.findings[0].evidence]).toEqual(['blocked', 'Well, echo two']);
});

test('where no rating can block, it is asked once and costs no trial', async () => {
  const model = await startModel({ reviewer: rating('critical') });
  const repo = pullRequestRepo(harness({ block_on_regression: true }), wiping());
  const { review, stderr } = await reviewWithCli(repo, [], model.env);
  expect([review.status, review.usage.trials_run, model.requests.length]).toEqual(['pass', 6, 1]);
  expect(stderr).toContain('[critical, unconfirmed] two — head wipes everything');
});

test.each([
  [
    { text: 'Looks fine.' },
    undefined,
    { status: 'error', error: expect.stringContaining('no readable answer') },
  ],
  [{ status: 429 }, undefined, { status: 'neutral', incomplete: 'quota' }],
  [
    { status: 404 },
    { block_on_regression: true },
    { status: 'pass', notes: [expect.stringContaining('did not explain')] },
  ],
])('a reviewer that gives %j, under the gate %j', async (reply, gate, expected) => {
  const { review } = await reviewWith(() => reply, wiping(), gate, 0.1);
  expect(review).toMatchObject(expected);
});
