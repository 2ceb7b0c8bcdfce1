import { describe, expect, test } from '@jest/globals';
import { github, offered, runAction, say } from '../../support/action.js';
import { mergeGroup, pullRequest } from '../../support/github/events.js';
import {
  agent,
  BAD,
  blockOnFirstFlip,
  BUSY,
  config,
  echoScenario,
  project,
} from '../../support/fixtures.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';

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

describe.each(Object.keys(RED))('/dystopic %s', (verb) => {
  const expectRefusal = async (repo, why, options = {}) => {
    const { code, warnings, summary } = await runAction(repo, options);
    expect([code, warnings.map(({ message }) => message).join('\n')]).toEqual([
      1,
      expect.stringMatching(why),
    ]);
    expect(summary).toMatch(why);
  };

  test('counts from a writer, and is credited', async () => {
    const { repo, command } = await RED[verb]();
    say('writer', `Looks right to me.\r\n\r\n${command}\r\n`);
    const { code, outputs } = await runAction(repo);
    expect([code, outputs.status]).toEqual([0, verb === 'accept' ? 'pass' : 'neutral']);
    expect(github.ownComments[0].body).toMatch(
      /accepted by writer|writer overrode .*: A trade-off, made on purpose/,
    );
  });

  test.each([
    ['a reader', 'reader', {}, /reader does not count: they have no write access/],
    ['a bot', 'helper[bot]', {}, /a bot or an app posted it/],
    ['an app that speaks for a writer', 'writer', { viaApp: true }, /a bot or an app posted it/],
    [
      'a comment that was edited',
      'writer',
      { updated_at: '2027-01-02T10:05:00Z' },
      /it was edited/,
    ],
  ])('is refused from %s', async (_, login, rest, why) => {
    const { repo, command } = await RED[verb]();
    github.permissions['helper[bot]'] = 'write';
    say(login, command, rest);
    await expectRefusal(repo, why);
  });

  test('is refused when stale', async () => {
    const { repo, command } = await RED[verb]();
    say('writer', command);
    repo.commitOn(
      'feature',
      verb === 'accept' ? { 'dystopic.yaml': config({ scenarios: [one] }) } : { 'later.txt': '' },
    );
    await expectRefusal(repo, /it does not give the digest|it does not name the head commit/);
  });

  test.each([
    ['not_author', 'Codertocat', /excludes the author/],
    [['Admin'], 'writer', /does not list them/],
  ])('follows accept_by: %j', async (acceptBy, login, why) => {
    const { repo, command } = await RED[verb](gateOf(acceptBy));
    say(login, command);
    await expectRefusal(repo, why);
    await expectRefusal(repo, why, { event: enqueue(repo, 'feature', 7) });
    say('admin', command);
    expect((await runAction(repo)).code).toBe(0);
  });

  test.each(['getPermission', 'listComments'])(
    'does not count when GitHub refuses %s',
    async (operation) => {
      const { repo, command } = await RED[verb]();
      say('writer', command);
      github.deny(operation);
      await expectRefusal(
        repo,
        /did not say whether they have write access|Could not look for \/dystopic comments/,
      );
    },
  );

  test('is honoured for the first and for a later entry of the merge queue', async () => {
    const { repo, command } = await RED[verb]();
    expect((await runAction(repo, { event: enqueue(repo, 'feature', 7) })).code).toBe(1);
    expect(command).toContain(offered(verb).replace(' <reason>', ''));
    say('writer', command, { issue: 7 });
    expect((await runAction(repo, { event: enqueue(repo, 'feature', 7) })).code).toBe(0);

    // The entry ahead changes the harness too, in another place.
    repo.commitOn('ahead', {
      'dystopic.yaml': { run_timeout_s: 60, ...config({ gate: gateOf('writers') }) },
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

test('a pull request cannot name its own approver', async () => {
  const repo = pullRequestRepo(project({ gate: gateOf(['admin']) }), {
    'dystopic.yaml': config({ gate: gateOf(['writer']) }),
  });
  await runAction(repo);
  say('writer', offered('accept'));
  expect((await runAction(repo)).review.blocking_reasons).toEqual([
    expect.stringContaining('loosens the gate (accept_by)'),
  ]);
});

test('a command that is quoted, shown, hidden or without a reason is not given', async () => {
  const { repo, command } = await RED.override();
  for (const body of [
    `> ${command}`,
    `Shall I?\n\`\`\`\n${command}\n\`\`\``,
    `<!--\n${command}\n-->`,
    `Try ${command}`,
  ])
    say('writer', body);
  say('writer', `/dystopic override ${repo.sha('feature')} <reason>`);
  const { code, warnings } = await runAction(repo);
  expect([code, warnings[0].message]).toEqual([1, expect.stringContaining('it gives no reason')]);
  expect(warnings[1].message).toContain('a line has to start with "/dystopic override"');
});

test.each([
  (sha) => `/dystopic override ${sha}: Hotfix.`,
  (sha) => `/Dystopic  override \`${sha.toUpperCase()}\`\r\n\r\nHotfix.`,
])('a command counts as people type it: %#', async (typed) => {
  const { repo } = await RED.override();
  say('writer', typed(repo.sha('feature')));
  expect((await runAction(repo)).review.override).toEqual({ by: 'writer', reason: 'Hotfix.' });
});

test('a short id names no commit, since a later one could share it', async () => {
  const { repo } = await RED.override();
  say('writer', `/dystopic override ${repo.sha('feature').slice(0, 7)} Hotfix.`);
  const { code, warnings } = await runAction(repo);
  expect([code, warnings[0].message]).toEqual([1, expect.stringContaining(repo.sha('feature'))]);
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
    const repo = pullRequestRepo(project({}, { 'agent.mjs': BUSY }));
    override(repo);
    const { code, review } = await runAction(repo, {
      event: enqueue(repo, 'feature', 7),
      inputs: { 'timeout-minutes': 0.05 },
    });
    expect([code, review.incomplete]).toEqual([0, 'quota']);
  });

  test.each([
    ['cannot be parsed', 'agent: [', 'writer'],
    ['names its approvers', config({ scenarios: 'gone.yaml', gate: gateOf(['admin']) }), 'admin'],
  ])('when the base branch’s broken harness %s', async (_, broken, approver) => {
    const repo = pullRequestRepo(project({}, { 'dystopic.yaml': broken }), project());
    override(repo, approver === 'admin' ? 'writer' : 'reader');
    expect([(await runAction(repo)).code, offered('override')]).toEqual([1, expect.any(String)]);
    override(repo, approver);
    const { code, outputs, summary } = await runAction(repo);
    expect([code, outputs.status, summary]).toEqual([
      0,
      'neutral',
      expect.stringContaining(`${approver} overrode`),
    ]);
  });

  test('when git fails before the gate is read, from an admin alone', async () => {
    const { repo } = await RED.override();
    const event = pullRequest(repo, { edit: (pull) => (pull.base.ref = 'gone') });
    override(repo);
    expect((await runAction(repo, { event })).code).toBe(1);
    override(repo, 'admin');
    expect((await runAction(repo, { event })).code).toBe(0);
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
  const reasons = async (branch) =>
    (await runAction(repo, { event: enqueue(repo, branch, 8, ahead.sha) })).review.blocking_reasons;

  expect(await reasons('harmless')).toEqual(['1 case(s) regressed: two']);
  say('writer', `/dystopic override ${repo.sha('feature')} On purpose.`, { issue: 7 });
  expect([await reasons('harmless'), await reasons('harmful')]).toEqual([
    [],
    ['1 case(s) regressed: three'],
  ]);
});
