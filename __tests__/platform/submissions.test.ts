import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { parseFile } from '../../src/harness/parse/file.js';
import { createClient } from '../../src/platform/client/client.js';
import { agent, BAD, blockOnFirstFlip, config, echoScenario, GOOD } from '../support/fixtures.js';
import { GitServer } from '../support/github/git-server.js';
import { Latch } from '../support/latch.js';
import { DATABASES, sharedPlatforms } from '../support/platform/platform.js';
import { repoWith } from '../support/platform/repos.js';
import { until } from '../support/processes.js';
import { inTurn, timesOf } from '../support/soak.js';

blockOnFirstFlip();

let secretRepo, origin;
beforeAll(async () => {
  secretRepo = repoWith(agent('return `echo ${said} ${process.env.SERVICE_KEY}`;'));
  const accepts = (sent) => sent === `Basic ${btoa('x-access-token:clone-token')}`;
  origin = await new GitServer(secretRepo, accepts).start();
});
afterAll(() => origin.stop());

const platformOn = sharedPlatforms((each) => each.serverArgs.push('--allow-clone', origin.url));

async function refusal(platform, path, body) {
  const reply = await platform.request('POST', path, body);
  return `${reply.status} ${reply.body.detail}`;
}

/** The second and fourth get PostgreSQL's turn: only there do transactions race, and can a test read the tables. */
const CASES = {
  async 'a caller cannot pick an easier base, suite or config'(platform) {
    const repo = repoWith(GOOD, BAD);
    repo.commitOn('stacked', { 'notes.txt': '' }, 'feature');
    repo.git('checkout', 'main');
    const { name, path, suite } = await platform.adopt(repo, config());
    const easy = await platform.ok('POST', `${path}/suites`, { name: 'easy' });
    const [first] = (await platform.ok('GET', `${path}/scenarios`)).items;
    await platform.ok('PUT', `${path}/suites/${easy.id}/scenarios`, { scenario_ids: [first.id] });
    const frozenEasy = await platform.runs(repo, name, { suite: 'easy' });
    await platform.ok('PUT', `${path}/ci-suite`, { ci_suite_id: suite });

    const stacked = await platform.runs(repo, name, {
      base: 'feature',
      head: 'stacked',
      suite: 'easy',
    });
    const wrongBase = `422 base_sha must be ${repo.sha('main')}`;
    expect(await refusal(platform, '/api/ci/reviews', stacked)).toContain(wrongBase);
    expect(
      await refusal(platform, '/api/ci/reviews', { ...stacked, base_branch: 'feature' }),
    ).toMatch(/^422 base_branch/);

    expect(
      await refusal(platform, '/api/ci/reviews', {
        ...stacked,
        base_config_hash: null,
        pr_number: 1,
      }),
    ).toMatch(/^422 base_config_hash/);
    expect(await refusal(platform, '/api/ci/reviews', frozenEasy)).toMatch(/^409/);
    expect(await platform.review(repo, name, { head: 'stacked', suite: 'easy' })).toMatchObject({
      status: 'blocked',
      suite: 'default',
    });

    await platform.ok('POST', '/api/repos', { repo: name, base_branches: ['feat*'] });
    const { id } = await platform.ok('POST', '/api/ci/reviews', {
      ...stacked,
      base_branch: 'feature',
    });
    expect((await platform.finished(id)).status).toBe('pass');

    await platform.ok('PATCH', `${path}/suites/${suite}`, { config: { repeats: 2 } });
    expect((await platform.review(repo, name, { base: null, repeats: 1 })).repeats).toBe(2);
  },

  async 'many identical submissions at once make one run, and one review'(platform) {
    const harmful = repoWith(GOOD, BAD);
    const { name } = await platform.adopt(harmful, config());
    // More than the ten connections in PostgreSQL's pool.
    const many = (path, body) =>
      Promise.all(Array.from({ length: timesOf(15, 50) }, () => platform.ok('POST', path, body)));
    const runs = (
      await many('/api/ci/runs', { repo: name, commit_sha: harmful.sha('feature') })
    ).flatMap((each) => each.runs);
    const reviews = await many('/api/ci/reviews', await platform.runs(harmful, name));
    for (const replies of [runs, reviews]) {
      expect(new Set(replies.map(({ id }) => id)).size).toBe(1);
      expect(replies.filter(({ created }) => created)).toHaveLength(1);
    }
    expect((await platform.finished(reviews[0].id)).status).toBe('blocked');
  },

  async 'a review keeps the suite that it began with, and a cancelled one is red'(platform) {
    const latch = await new Latch().start();
    latch.server.unref();
    const repo = repoWith(GOOD, agent(`await fetch('${latch.url}'); return 'echo ' + said;`));
    const { name, path } = await platform.adopt(repo, config());
    const cancelled = await platform.submit(repo, name);
    await until(() => latch.held.length === 3);
    await platform.ok('POST', `/api/ci/reviews/${cancelled}/cancel`);
    expect(await platform.finished(cancelled)).toMatchObject({
      status: 'error',
      incomplete: null,
      error: expect.stringContaining('cancelled'),
    });
    await until(() => latch.held.length === 0);

    const id = await platform.submit(repo, name);
    await platform.ok('POST', `${path}/scenarios/import`, {
      scenarios: [echoScenario('two', { must_say: 'never' })],
    });
    latch.open();
    expect((await platform.finished(id)).pass_rate.head).toBe(1);
    const rerun = await platform.finished(
      (await platform.ok('POST', `/api/ci/reviews/${id}/rerun`)).id,
    );
    expect([rerun.pass_rate.head, rerun.usage.trials_reused]).toEqual([2 / 3, 0]);
  },

  async 'credentials reach the agent and the clone, and nothing gives them back'(platform) {
    const value = 'Vq7ServiceSecret0123456789';
    const { name, id: agentId } = await platform.adopt(secretRepo, config(), {
      credential_refs: { SERVICE_KEY: 'service' },
    });
    const connection = { repo: name, clone_url: `${origin.url}/.git` };
    expect(await refusal(platform, '/api/repos', connection)).toMatch(
      /^422 .*clone_url cannot be read/,
    );
    await platform.ok('PUT', '/api/credentials', { name: 'git', value: 'clone-token' });
    await platform.ok('POST', '/api/repos', { ...connection, credential: 'git' });
    expect(
      await refusal(platform, '/api/ci/reviews', await platform.runs(secretRepo, name)),
    ).toMatch(/^422 credential_refs.SERVICE_KEY/);

    await platform.ok('PUT', '/api/credentials', { name: 'service', value });
    const review = await platform.review(secretRepo, name);
    expect(review.cases[0].traces.head[0].turns[0].reply).toBe('echo one ***');
    const paths = [
      '/api/credentials',
      '/api/audit?page_size=500',
      '/api/repos',
      `/api/agents/${agentId}`,
    ];
    const stored =
      platform.database && (await platform.sql("select encode(sealed, 'escape') from credentials"));
    const seen = JSON.stringify([
      review,
      platform.log.replace(platform.key, 'shown once'),
      stored,
      await Promise.all(paths.map((path) => platform.ok('GET', path))),
    ]);
    expect([value, 'clone-token', platform.key].filter((secret) => seen.includes(secret))).toEqual(
      [],
    );
  },
};
test.each(inTurn(Object.keys(CASES), DATABASES))('%s, on %s', async (name, database) =>
  CASES[name](await platformOn(database)),
);

const [ID, NEXT] = [1234567890123456789n, 1234567890123456790n];

const SHEET = `name,input,scorers
one,"{""id"": ${ID}}","{""type"": ""tool_called"", ""tool"": ""refund"", ""args"": {""id"": ${ID}}}"
`;

/** It only reports its call, in the result file. */
const command = (offset) => `import { readFileSync, writeFileSync } from 'node:fs';
const [id] = /\\d{19}/.exec(readFileSync(process.env.DYSTOPIC_TASK_INPUT_FILE, 'utf8'));
const call = '{"name": "refund", "args": {"id": ' + (BigInt(id) + ${offset}n) + '}}';
writeFileSync(process.env.DYSTOPIC_RESULT_PATH, '{"final_response": "done", "tool_calls": [' + call + ']}');`;

// Each database's driver reads JSON in its own way.
test.each(DATABASES)(
  'on %s, a long integer keeps its digits from a sheet, through a command, to the API',
  async (database) => {
    const platform = await platformOn(database);
    const repo = repoWith(command(0), command(1));
    const { name } = await platform.adopt(repo, {
      agent: { run_command: 'node agent.mjs' },
      tools: [{ name: 'refund', response: 'ok' }],
      scenarios: parseFile('a.csv', Buffer.from(SHEET)).value,
      gate: config().gate,
    });
    const { id, status, error } = await platform.review(repo, name);
    expect([status, error]).toEqual(['blocked', null]);

    const client = createClient({ baseUrl: platform.url, apiKey: platform.key });
    const { cases } = await client.getReview({ review_id: id, query: { traces: true } });
    const { base, head } = cases[0].traces;
    expect([base, head].map(([trace]) => String(trace.tool_calls[0].args.id))).toEqual([
      `${ID}`,
      `${NEXT}`,
    ]);
  },
);
