import { beforeAll, describe, expect, test } from '@jest/globals';
import { github } from '../../support/action.js';
import { push } from '../../support/github/events.js';
import { BAD, blockOnFirstFlip, config, project } from '../../support/fixtures.js';
import { opened } from '../../support/github/opened.js';

blockOnFirstFlip();

let harmful;
beforeAll(() => {
  harmful = opened(project(), { 'agent.mjs': BAD });
});

function expectSkip({ code, outputs, notices, summary }, reason, why) {
  expect([code, outputs.status, outputs['skip-reason']]).toEqual([0, 'skipped', reason]);
  expect(notices).toMatchObject([{ message: expect.stringMatching(why) }]);
  expect(summary).toMatch(why);
}

describe('forks', () => {
  const from = (repo) => harmful.changed({ head: { ...harmful.pull.head, repo } });

  test.each([
    ['another repository', { id: 1 }],
    ['a deleted fork', null],
  ])('%s skips green', async (_, repo) => {
    github.deny('createComment', 'createCheck');
    const result = await harmful.run({ event: from(repo) });
    expectSkip(result, 'fork', /comes from a fork/);
    expect(result.warnings).toEqual([]);
  });

  test('a branch of a repository that is itself a fork is reviewed', async () => {
    const event = from({ ...harmful.pull.head.repo, fork: true });
    expect((await harmful.run({ event })).outputs.status).toBe('blocked');
  });

  test('forks: run reviews it, with a token that cannot write', async () => {
    github.deny('createComment', 'createCheck');
    const { outputs } = await harmful.run({ event: harmful.fromFork, inputs: { forks: 'run' } });
    expect(outputs.status).toBe('blocked');
  });
});

describe('drafts', () => {
  test('a draft skips green, starts no comment, and replaces a stale verdict', async () => {
    github.draft = true;
    expectSkip(await harmful.run(), 'draft', /is a draft/);
    expect(github.comments).toEqual([]);

    await harmful.run({ inputs: { drafts: 'run' } });
    expect(github.comments).toMatchObject([{ body: expect.stringContaining('Blocked') }]);
    await harmful.run();
    expect(github.comments).toMatchObject([{ body: expect.stringContaining('Skipped') }]);
  });

  test.each([
    ['GitHub says that it is ready', () => undefined],
    ['GitHub does not say', () => github.deny('getPull')],
  ])('a payload marked as a draft is reviewed when %s', async (_, arrange) => {
    arrange();
    const event = harmful.changed({ draft: true });
    expect((await harmful.run({ event })).outputs.status).toBe('blocked');
  });
});

describe('Dependabot', () => {
  const needsKey = { agent: { entrypoint_file: 'agent.mjs', required_env: ['MODEL_KEY'] } };
  const asDependabot = ({ run, changed }, env = {}) =>
    run({
      event: changed({ user: { login: 'dependabot[bot]' } }),
      env: { GITHUB_ACTOR: 'dependabot[bot]', ...env },
    });

  let withKey;
  beforeAll(() => {
    withKey = opened(project(needsKey), { 'agent.mjs': BAD });
  });

  test('skips green when a required secret is empty', async () => {
    expectSkip(await asDependabot(withKey, { MODEL_KEY: '' }), 'dependabot', /Dependabot secrets/);
  });

  test('is reviewed when it has the secret, and a refused comment leaves the verdict alone', async () => {
    github.deny('createComment', 'createCheck');
    const { code, outputs } = await asDependabot(withKey, { MODEL_KEY: 'some-key' });
    expect([code, outputs.status]).toEqual([1, 'blocked']);
  });

  test('cannot earn a skip by asking for a new secret', async () => {
    const pull = opened(project(), { 'agent.mjs': BAD, 'dystopic.yaml': config(needsKey) });
    expect((await asDependabot(pull)).code).toBe(1);
  });

  test('for anyone else, an empty secret is an error', async () => {
    const { code, errors } = await withKey.run();
    expect(code).toBe(1);
    expect(errors[0].message).toMatch(/^required_env_missing: .*MODEL_KEY/);
  });
});

test('a push that deletes a branch skips green', async () => {
  const deletion = { deleted: true, after: '0'.repeat(40), head_commit: null };
  const event = push(harmful.repo, 'main', deletion);
  expectSkip(await harmful.run({ event }), 'deleted', /deleted a ref/);
  expect(github.checks).toEqual([]);
});
