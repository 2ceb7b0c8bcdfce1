// Reading commands and keeping one comment, against the stand-in for GitHub.
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { CommentCommands } from '../../src/publish/comment-commands.js';
import { upsertComment } from '../../src/publish/comment.js';
import { connect } from '../../src/publish/github.js';
import { FakeGitHub, TOKEN } from '../support/github/api.js';

let github;
beforeEach(async () => {
  github = await new FakeGitHub().start();
});
afterEach(() => {
  github.stop();
  expect(github.violations).toEqual([]);
});

const client = () =>
  connect({ token: TOKEN, apiUrl: github.apiUrl, repo: { owner: 'o', repo: 'r' } });
const say = (login, body, rest = {}) =>
  github.addComment({ login, type: login.endsWith('[bot]') ? 'Bot' : 'User' }, body, rest);

const [HEAD, DIGEST] = ['c0ffee'.padEnd(40, '0'), 'abc123def456'];
const COMMANDS = {
  accept: `/dystopic accept ${DIGEST}`,
  override: `/dystopic override ${HEAD} Hotfix.`,
};

/** What is honoured, or null, and why the rest is not. */
async function lookFor(verb, { approvers = 'writers', inMergeQueue = false } = {}) {
  github.pulls[2] = { author: 'Codertocat', headSha: HEAD };
  const commands = new CommentCommands(client(), 2, inMergeQueue ? undefined : github.pulls[2]);
  const honoured = await (verb === 'accept'
    ? commands.acceptance(DIGEST, approvers)
    : commands.override(approvers));
  return [honoured ?? null, [...commands.refusals]];
}

const refused = (...reasons) => [null, reasons.map((why) => expect.stringMatching(why))];

describe.each(Object.entries(COMMANDS))('/dystopic %s', (verb, command) => {
  const honoured = (by) => [verb === 'accept' ? by : { by, reason: 'Hotfix.' }, []];

  test('counts from a writer', async () => {
    say('writer', `Looks right to me.\r\n\r\n${command}\r\n`);
    expect(await lookFor(verb)).toEqual(honoured('writer'));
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
    github.permissions['helper[bot]'] = 'write';
    say(login, command, rest);
    expect(await lookFor(verb)).toEqual(refused(why));
  });

  test.each([
    ['not_author', 'Codertocat', /excludes the author/],
    [['Admin'], 'writer', /does not list them/],
  ])('follows accept_by: %j', async (approvers, login, why) => {
    say(login, command);
    for (const inMergeQueue of [false, true])
      expect(await lookFor(verb, { approvers, inMergeQueue })).toEqual(refused(why));
    say('admin', command);
    expect(await lookFor(verb, { approvers })).toEqual(honoured('admin'));
  });

  test.each([
    ['getPermission', /did not say whether they have write access/],
    ['listComments', /Could not look for \/dystopic comments/],
  ])('does not count when GitHub refuses %s', async (operation, why) => {
    say('writer', command);
    github.deny(operation);
    expect(await lookFor(verb)).toEqual(refused(why));
  });
});

test('a command that is quoted, shown, hidden or without a reason is not given', async () => {
  const command = COMMANDS.override;
  for (const body of [
    `> ${command}`,
    `Shall I?\n\`\`\`\n${command}\n\`\`\``,
    `<!--\n${command}\n-->`,
    `Try ${command}`,
    `/dystopic override ${HEAD} <reason>`,
  ])
    say('writer', body);
  expect(await lookFor('override')).toEqual(
    refused('it gives no reason', 'a line has to start with "/dystopic override"'),
  );
});

test.each([
  `/dystopic override ${HEAD}: Hotfix.`,
  `/Dystopic  override \`${HEAD.toUpperCase()}\`\r\n\r\nHotfix.`,
])('a command counts as people type it: %#', async (typed) => {
  say('writer', typed);
  expect(await lookFor('override')).toEqual([{ by: 'writer', reason: 'Hotfix.' }, []]);
});

test('a short id names no commit, since a later one could share it', async () => {
  say('writer', `/dystopic override ${HEAD.slice(0, 7)} Hotfix.`);
  expect(await lookFor('override')).toEqual(refused(HEAD));
});

describe('the comment', () => {
  let clock = 0;
  const post = (body, marker = {}) =>
    upsertComment(client(), {
      pullRequest: 2,
      key: ['dystopic.yaml', 'default'],
      marker: { runId: 100, attempt: 1, startedMs: ++clock, head: HEAD, ...marker },
      body,
      onlyUpdate: false,
    });
  const saying = (text) => ({ body: expect.stringContaining(text) });

  test('someone else’s copy of our marker is left alone, and ours is found on a later page', async () => {
    await post('Blocked');
    const [ours] = github.comments.splice(0);
    const copies = ['Codertocat', 'other[bot]'].map((login) => say(login, ours.body));
    for (let index = 0; index < 250; index++) say('Codertocat', `Comment ${index}`);
    github.addComment(ours.user, ours.body);

    await post('Passed');
    expect(github.ownComments).toMatchObject([saying('Passed')]);
    expect(copies.map(({ body }) => body)).toEqual([ours.body, ours.body]);
  });

  test('a create that worked but answered 502 is not repeated', async () => {
    github.faults.createComment = { status: 502, times: 1, afterEffect: true };
    await post('Passed');
    expect(github.comments).toHaveLength(1);
  });

  test('a slower run of an older commit does not overwrite a newer verdict', async () => {
    await post('Blocked', { runId: 200 });
    await post('Passed', { runId: 199, head: 'older' });
    expect(github.comments).toMatchObject([saying('Blocked')]);
  });

  test('two runs that each start a comment leave one, with the newer verdict', async () => {
    const waiting = [];
    github.before = (operation) =>
      operation === 'createComment' &&
      new Promise((resolve) => waiting.push(resolve) === 2 && waiting.forEach((go) => go()));
    await Promise.all([
      post('Blocked', { runId: 200 }),
      post('Passed', { runId: 199, head: 'older' }),
    ]);
    expect(waiting).toHaveLength(2);
    expect(github.comments).toMatchObject([saying('Blocked')]);
  });

  test('one that is deleted just before its update is started again', async () => {
    await post('Blocked');
    github.before = (operation) => operation === 'updateComment' && github.comments.pop();
    await post('Blocked');
    expect(github.comments).toMatchObject([{ id: 1001, ...saying('Blocked') }]);
  });

  test('with a token of the user’s own, not learning whose it is fails, and starts no second one', async () => {
    github.user = { login: 'gate[bot]', type: 'Bot' };
    await post('Blocked');
    github.deny('viewer');
    await expect(post('Blocked')).rejects.toMatchObject({ status: 403 });
    expect(github.comments).toHaveLength(1);
  });
});
