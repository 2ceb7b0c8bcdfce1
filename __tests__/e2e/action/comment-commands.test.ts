// Which comments count as commands is tested in publish/with-github.test.ts.
import { beforeAll, describe, expect, test } from '@jest/globals';
import { github, offered, runAction, say } from '../../support/action.js';
import { mergeGroup, pullRequest } from '../../support/github/events.js';
import {
  agent,
  BAD,
  blockOnFirstFlip,
  config,
  echoScenario,
  project,
} from '../../support/fixtures.js';
import { opened } from '../../support/github/opened.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';
import { inTurn } from '../../support/soak.js';

blockOnFirstFlip();

const [one, two, three] = config().scenarios;
const gateOf = (acceptBy) => ({ block_on_regression: true, accept_by: acceptBy });

/** A pull request that is red, and the comment that would turn it green. */
const RED = {
  async accept(gate = gateOf('writers')) {
    const repo = pullRequestRepo(project({ gate }), {
      'dystopic.yaml': config({ gate, scenarios: [one, two] }),
    });
    const { review } = await reviewWithCli(repo);
    return { repo, command: `/dystopic accept ${review.harness_changes.digest}` };
  },
  async override(gate = gateOf('writers')) {
    const repo = pullRequestRepo(project({ gate }), { 'agent.mjs': BAD });
    return {
      repo,
      command: `/dystopic override ${repo.sha('feature')} A trade-off, made on purpose.`,
    };
  },
};

/** Queues a branch as pull request `number`, with the ref that GitHub keeps for the entry. */
function enqueue(repo, head, number, parent = 'main') {
  const event = mergeGroup(repo, { head, parent, entry: `pr-${number}` });
  repo.git('update-ref', event.ref, event.sha);
  github.pulls[number] = { headSha: repo.sha(head) };
  return event;
}

function expectRefusals({ code, warnings, summary }, ...reasons) {
  expect(code).toBe(1);
  for (const why of reasons)
    for (const text of [warnings.map(({ message }) => message).join('\n'), summary])
      expect(text).toMatch(why);
}

/** A value of `accept_by`, whom it refuses and why, and whom it allows. */
const RULES = [
  ['not_author', 'Codertocat', /excludes the author/, 'writer'],
  [['Admin'], 'writer', /does not list them/, 'admin'],
];

describe.each(inTurn(Object.keys(RED), RULES))('/dystopic %s', (verb, rule) => {
  const [acceptBy, refused, why, allowed] = rule;
  let repo, command, workspace;
  beforeAll(async () => {
    ({ repo, command } = await RED[verb](gateOf(acceptBy)));
    workspace = repo.checkOut(repo.sha('feature'), { depth: 0 });
  });

  test(`follows accept_by: ${acceptBy}, and is credited`, async () => {
    const options = { workspace, event: pullRequest(repo) };
    say(refused, command);
    say('helper[bot]', command);
    expectRefusals(await runAction(repo, options), why, /a bot or an app posted it/);

    say(allowed, `Looks right to me.\r\n\r\n${command}\r\n`);
    const { code, outputs } = await runAction(repo, options);
    expect([code, outputs.status]).toEqual([0, verb === 'accept' ? 'pass' : 'neutral']);
    expect(github.ownComments[0].body).toMatch(
      new RegExp(`accepted by ${allowed}|${allowed} overrode .*: A trade-off, made on purpose`),
    );
  });

  test(`follows accept_by: ${acceptBy} for the first and a later entry of the merge queue`, async () => {
    const first = { workspace, event: enqueue(repo, 'feature', 7) };
    say(refused, command, { issue: 7 });
    expectRefusals(await runAction(repo, first), why);
    expect(command).toContain(offered(verb).replace(' <reason>', ''));
    say(allowed, command, { issue: 7 });
    expect((await runAction(repo, first)).code).toBe(0);

    // The entry ahead changes the harness too, in another place.
    repo.commitOn('ahead', {
      'dystopic.yaml': { run_timeout_s: 60, ...config({ gate: gateOf(acceptBy) }) },
    });
    const ahead = enqueue(repo, 'ahead', 6);
    const { code, review } = await runAction(repo, {
      event: enqueue(repo, 'feature', 7, ahead.sha),
    });
    expect([code, review.harness_sha]).toEqual([0, ahead.sha]);
  });
});

test('an acceptance outlasts a push that leaves the harness alone, and covers no regression', async () => {
  const { repo, command } = await RED.accept();
  say('writer', command);
  repo.commitOn('feature', { 'agent.mjs': BAD });
  const { review } = await runAction(repo);
  expect([review.harness_changes.accepted_by, review.blocking_reasons]).toEqual([
    'writer',
    ['1 case(s) regressed: two'],
  ]);
  expect([offered('accept'), offered('override')]).toEqual([
    undefined,
    `/dystopic override ${repo.sha('feature')} <reason>`,
  ]);
});

test('neither command counts when it is stale', async () => {
  const { repo, command } = await RED.accept();
  say('writer', command);
  say('writer', `/dystopic override ${repo.sha('feature')} Hotfix.`);
  repo.commitOn('feature', { 'dystopic.yaml': config({ scenarios: [one] }) });
  expectRefusals(
    await runAction(repo),
    /it does not give the digest/,
    /it does not name the head commit/,
  );
});

test('a pull request cannot name its own approver', async () => {
  const { run } = opened(project({ gate: gateOf(['admin']) }), {
    'dystopic.yaml': config({ gate: gateOf(['writer']) }),
  });
  await run();
  say('writer', offered('accept'));
  expect((await run()).review.blocking_reasons).toEqual([
    expect.stringContaining('loosens the gate (accept_by)'),
  ]);
});

describe('an override makes its commit neutral whatever happened', () => {
  const override = (repo, login = 'writer') =>
    say(login, `/dystopic override ${repo.sha('feature')} Hotfix.`);

  test('and the report keeps what it would have blocked on', async () => {
    const { repo } = await RED.override();
    override(repo);
    const { review, errors } = await runAction(repo);
    expect(review).toMatchObject({
      status: 'neutral',
      override: { by: 'writer', reason: 'Hotfix.' },
      blocking_reasons: [],
    });
    expect([review.notes[0], errors, github.checks[0].conclusion]).toEqual([
      expect.stringContaining('regressed: two'),
      [],
      'neutral',
    ]);
  });

  test('in an outage, in the merge queue', async () => {
    const comeBackTomorrow = agent("throw { status: 429, headers: { 'retry-after': '86400' } };");
    const repo = pullRequestRepo(project({}, { 'agent.mjs': comeBackTomorrow }));
    override(repo);
    const { code, review } = await runAction(repo, { event: enqueue(repo, 'feature', 7) });
    expect([code, review.incomplete]).toEqual([0, 'quota']);
  });

  test.each([
    ['cannot be parsed', 'agent: [', 'writer'],
    ['names its approvers', config({ scenarios: 'gone.yaml', gate: gateOf(['admin']) }), 'admin'],
  ])('when the base branch’s broken harness %s', async (_, broken, approver) => {
    const { repo, run } = opened(project({}, { 'dystopic.yaml': broken }), project());
    override(repo, approver === 'admin' ? 'writer' : 'reader');
    expect([(await run()).code, offered('override')]).toEqual([1, expect.any(String)]);
    override(repo, approver);
    const { code, outputs, summary } = await run();
    expect([code, outputs.status, summary]).toEqual([
      0,
      'neutral',
      expect.stringContaining(`${approver} overrode`),
    ]);
  });

  test('when git fails before the gate is read, from an admin alone', async () => {
    const { repo, run, pull, changed } = opened(project(), { 'agent.mjs': BAD });
    const event = changed({ base: { ...pull.base, ref: 'gone' } });
    override(repo);
    expect((await run({ event })).code).toBe(1);
    override(repo, 'admin');
    expect((await run({ event })).code).toBe(0);
  });
});

test('the entry behind an overridden one answers for its own regressions alone', async () => {
  const reads = agent(
    "return existsSync(said) ? 'no' : `echo ${said}`;",
    "import { existsSync } from 'node:fs';",
  );
  const repo = pullRequestRepo(
    project({ scenarios: [one, two, three, echoScenario('four')] }, { 'agent.mjs': reads }),
    { two: '' },
  );
  repo.commitOn('harmless', { 'notes.txt': '' });
  repo.commitOn('harmful', { three: '' });
  const ahead = enqueue(repo, 'feature', 7);
  const workspace = repo.checkOut(ahead.sha, { depth: 0 });
  const reasons = async (branch) => {
    const event = enqueue(repo, branch, 8, ahead.sha);
    return (await runAction(repo, { event, workspace })).review.blocking_reasons;
  };

  expect(await reasons('harmless')).toEqual(['1 case(s) regressed: two']);
  say('writer', `/dystopic override ${repo.sha('feature')} On purpose.`, { issue: 7 });
  expect([await reasons('harmless'), await reasons('harmful')]).toEqual([
    [],
    ['1 case(s) regressed: three'],
  ]);
});
