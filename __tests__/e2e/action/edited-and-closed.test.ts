// Runs that fire on a commit that already has a verdict, or on a pull request that is over.
import { beforeAll, describe, expect, test } from '@jest/globals';
import { github } from '../../support/action.js';
import { titleEdit } from '../../support/github/events.js';
import { onOwnGitHub, opened, republish } from '../../support/github/opened.js';
import { BAD, project } from '../../support/fixtures.js';

const NEEDS_KEY = { agent: { entrypoint_file: 'agent.mjs', required_env: ['MODEL_KEY'] } };

const KEY = { MODEL_KEY: 'made-up-key' };

let harmful, harmless;
beforeAll(async () => {
  [harmful, harmless] = await Promise.all(
    [opened(project(NEEDS_KEY), { 'agent.mjs': BAD }), opened(project(NEEDS_KEY))].map(
      async (pull) => ({ ...pull, first: await onOwnGitHub((api) => pull.run({ api, env: KEY })) }),
    ),
  );
});

/** The pull request, with its first verdict on GitHub. */
function reviewed(pull) {
  republish(pull.first);
  return pull;
}

const published = () => JSON.stringify([github.comments, github.checks]);
const RERUN = { ...KEY, GITHUB_RUN_ATTEMPT: '2' };

describe('editing the title', () => {
  test('keeps a red verdict where a new run would skip, until the job is re-run', async () => {
    const { run, event } = reviewed(harmful);
    const before = published();
    github.draft = true;

    const { code, outputs, errors, summary } = await run({ event: titleEdit(event) });
    expect([code, outputs]).toEqual([1, { status: 'blocked' }]);
    expect(errors[0].message).toMatch(
      /"Blocked: 1 of 3 scenarios regressed — no reply contains "echo two"".*re-run this job/,
    );
    expect(summary).toContain('The last verdict stands');
    expect(published()).toBe(before);

    github.draft = false;
    expect((await run({ event: titleEdit(event), env: RERUN })).review.status).toBe('blocked');
  });

  test('keeps a red verdict that arrives during its own review', async () => {
    const { run, event } = reviewed(harmless);
    const [passed] = github.checks;
    let lookups = 0;
    github.before = (operation) => {
      if (operation === 'listChecks' && ++lookups === 2)
        github.checks.push({ ...passed, conclusion: 'failure', output: { title: 'Blocked' } });
    };
    const { code, outputs } = await run({ event: titleEdit(event), env: KEY });
    expect([code, outputs.status]).toEqual([1, 'blocked']);
  });

  test('reviews a commit that was red only against another base', async () => {
    const { run, event, changed } = harmless;
    const base = { ...event.payload.pull_request.base, ref: 'gone' };
    expect((await run({ event: changed({ base }) })).code).toBe(1);
    const { code, outputs } = await run({ event: titleEdit(event), env: KEY });
    expect([code, outputs.status]).toEqual([0, 'pass']);
  });
});

describe('a pull request that is over is not reviewed, and keeps its comment', () => {
  test('it is skipped, and the comment and the check run are left alone', async () => {
    const { run, changed } = reviewed(harmless);
    const before = published();
    const skipped = { status: 'skipped', 'skip-reason': 'closed' };

    const closed = titleEdit(changed({ state: 'closed' }));
    expect(await run({ event: closed })).toMatchObject({ code: 0, outputs: skipped });
    const merged = await run({ event: titleEdit(changed({ state: 'closed', merged: true })) });
    expect([merged.code, merged.outputs]).toEqual([0, skipped]);
    expect(published()).toBe(before);

    // It has been reopened since that event.
    expect((await run({ event: closed, env: RERUN })).outputs.status).toBe('pass');
  });

  test.each(['closed', 'merged'])(
    'a re-run once it is %s does not turn a blocked commit green',
    async (state) => {
      const { run } = reviewed(harmful);
      const before = published();
      github.state = state;
      const { code, outputs } = await run({ env: RERUN });
      expect([code, outputs, published()]).toEqual([1, { status: 'blocked' }, before]);
    },
  );
});

describe('skips', () => {
  test('a fork’s or Dependabot’s does not replace a block of the same commit', async () => {
    const { run, fromFork } = reviewed(harmful);
    for (const options of [{ event: fromFork }, { env: { GITHUB_ACTOR: 'dependabot[bot]' } }])
      expect(await run(options)).toMatchObject({ code: 1, outputs: { status: 'blocked' } });
  });

  test('a person’s push to Dependabot’s branch is not excused a missing secret', async () => {
    const { run, changed } = harmless;
    const { code, errors } = await run({ event: changed({ user: { login: 'dependabot[bot]' } }) });
    expect([code, errors[0].message]).toEqual([1, expect.stringContaining('MODEL_KEY')]);
  });

  test('a pull request that was just marked ready is reviewed, though the API lags', async () => {
    const { run, event } = harmful;
    github.draft = true;
    const ready = { ...event, payload: { ...event.payload, action: 'ready_for_review' } };
    expect((await run({ event: ready, env: KEY })).outputs.status).toBe('blocked');
  });
});

test('a draft does not turn green a commit that is blocked in another pull request', async () => {
  const { run, changed } = reviewed(harmful);
  github.draft = true;
  const other = await run({ event: changed({ number: 3, draft: true }) });
  const same = await run({ event: changed({ draft: true }) });
  expect([other, same].map(({ code, outputs }) => [code, outputs.status])).toEqual([
    [1, 'blocked'],
    [0, 'skipped'],
  ]);
});

test('a fork is not told to add permissions or secrets', async () => {
  const { run, fromFork } = reviewed(harmless);
  github.deny('createComment', 'updateComment', 'createCheck');

  const skipped = await run({ event: fromFork });
  const tried = await run({ event: fromFork, inputs: { forks: 'run' } });
  for (const { warnings, log } of [skipped, tried]) {
    expect(warnings).toMatchObject([{ message: expect.stringContaining('a read-only token') }]);
    expect(log).not.toMatch(/"permissions"|"env"/);
  }
  expect(tried.errors[0].message).toMatch(
    /MODEL_KEY.*no secrets to a pull request from a fork.*push its branch/,
  );
});
