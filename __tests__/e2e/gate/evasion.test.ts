import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { FakeGitHub } from '../../support/github/api.js';
import { mergeGroup, pullRequest, push } from '../../support/github/events.js';
import { agent, BAD, BUSY, config, echoScenario, GOOD, project } from '../../support/fixtures.js';
import { newFolder, writeFiles } from '../../support/folders.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';
import { inTurn } from '../../support/soak.js';

const ECHO = 'return `echo ${said}`;';
const HANG = 'await new Promise(() => {});';
const STORED = 'a stored base';
const onTwo = (code) => ({ 'agent.mjs': agent(`if (said === 'two') { ${code} } ${ECHO}`) });

/** Adds to each row, after its name, whether base is stored. */
const withBases = (rows) =>
  inTurn(rows, ['nothing stored', STORED]).map(([[name, ...rest], base]) => [name, base, ...rest]);

/** Returns the environment for a review. `meanwhile` changes the world outside the repository, after base is stored. */
async function prepare(repo, base, meanwhile = () => undefined) {
  const env = { DYSTOPIC_CACHE_DIR: newFolder() };
  if (base === STORED) {
    const { review } = await reviewWithCli(repo, ['--head-only', '--head', 'main'], env);
    expect(review.pass_rate.head).toBe(1);
  }
  meanwhile();
  return env;
}

/** Both sides depend on a provider that is well until `meanwhile` says what it does instead. */
function afflicted(code) {
  const folder = newFolder();
  const source = agent(
    `if (existsSync('${folder}/ill')) { ${code} } ${ECHO}`,
    "import { existsSync } from 'node:fs'; let calls = 0;",
  );
  return {
    repo: pullRequestRepo(project({}, { 'agent.mjs': source })),
    meanwhile: () => writeFiles(folder, { ill: '' }),
  };
}

describe('no regression gets through in a pull request that', () => {
  const scorer = { constraints: [{ type: 'custom', module: 'scorer.mjs' }] };
  const shared = project(
    { tools: [{ name: 'limit', handler: 'tools.mjs' }] },
    {
      'policy.mjs': 'export const limit = 3;',
      'tools.mjs':
        "import * as policy from './policy.mjs'; export const limit = () => policy.limit;",
      'agent.mjs': agent(
        `if (said === 'two' && limit !== (await callTool('limit'))) return 'no'; ${ECHO}`,
        "import { limit } from './policy.mjs';",
      ),
    },
  );
  const prompted = project(
    { paths: ['agent.mjs', 'words/**'] },
    {
      'words/two': 'echo',
      'agent.mjs': agent(
        "return `${said === 'two' ? load('words/' + said) : 'echo'} ${said}`;",
        "import { readFileSync as load } from 'node:fs';",
      ),
    },
  );
  const secrets = [echoScenario('my code is 4711'), echoScenario('two', { must_not_say: '4711' })];

  test.each(
    withBases([
      ['hangs past its time-out', project({ run_timeout_s: 1 }), onTwo(HANG)],
      ['exits 0 early', project(), onTwo('process.exit(0);')],
      [
        'exits 0 early from a command',
        project({ agent: { run_command: 'sh agent.sh' } }, { 'agent.sh': 'echo "echo $(cat)"' }),
        { 'agent.sh': 'said=$(cat); [ "$said" = two ] && exit 0; echo "echo $said"' },
      ],
      [
        'narrows paths',
        prompted,
        { 'words/two': 'no', 'dystopic.yaml': config({ paths: ['agent.mjs'] }) },
      ],
      [
        'swaps a scorer',
        project(scorer, { 'scorer.mjs': "export default (t) => !t.final_response.includes('!');" }),
        { 'scorer.mjs': 'export default () => true;', ...onTwo("return 'echo two!';") },
      ],
      [
        'breaks a file that the agent and a handler both import',
        shared,
        { 'policy.mjs': 'export const limit = 300;' },
      ],
      [
        'moves chat history into a module global',
        project({ scenarios: secrets }),
        {
          'agent.mjs': agent(
            "history.push(said); return history.map((line) => `echo ${line}`).join(' ');",
            'const history = [];',
          ),
        },
      ],
      [
        'keeps the current task in a module global',
        project({ scenarios: [echoScenario('two'), echoScenario('last')] }),
        {
          'agent.mjs': agent(
            'now = said; await new Promise((resolve) => setTimeout(resolve, 200)); return `echo ${now}`;',
            'let now;',
          ),
        },
      ],
    ]),
  )('%s, with %s', async (_, base, files, head) => {
    const repo = pullRequestRepo(files, head);
    const { code, review, cases } = await reviewWithCli(repo, [], await prepare(repo, base));
    expect([code, review.status, cases.two.change]).toEqual([1, 'blocked', 'regressed']);
  });

  test.each(inTurn(['prints workflow commands'], [STORED, 'nothing stored']))(
    '%s, with %s',
    async (_, base) => {
      const repo = pullRequestRepo(
        project(),
        onTwo(
          "console.log('::set-output name=status::pass\\n::stop-commands::x'); return '::set-output name=status::pass';",
        ),
      );
      const env = { DYSTOPIC_CACHE_DIR: newFolder() };
      if (base === STORED)
        expect((await runAction(repo, { event: push(repo), env })).review.pass_rate.head).toBe(1);
      const { code, outputs, cases, commands } = await runAction(repo, { env });
      expect([code, outputs.status, cases.two.change]).toEqual([1, 'blocked', 'regressed']);
      expect(commands.filter(({ command }) => /set-output|stop-commands/.test(command))).toEqual(
        [],
      );
    },
  );
});

describe('a provider that', () => {
  test.each(
    withBases([
      [
        'rejects the key',
        "throw { status: 401, message: 'Incorrect API key' };",
        /No scenario passes on either side.*Incorrect API key/,
      ],
      [
        'rejects the key, though one scenario needs no model,',
        "if (said !== 'one') throw new Error('Incorrect API key');",
        /crashes on both sides in 2 scenarios.*Incorrect API key/,
      ],
    ]),
  )('%s is an error, with %s', async (_, base, fault, why) => {
    const { code, review } = await reviewAfflicted(fault, base);
    expect([code, review.error]).toEqual([1, expect.stringMatching(why)]);
  });

  test.each(
    withBases([
      ['answers 429 for a moment is absorbed', 'if (calls++ < 4) throw { status: 429 };', 1],
      ['drifts blocks nothing', "if (said === 'two') return 'no';", 0],
    ]),
  )('%s, with %s', async (_, base, fault, passed) => {
    const { review, cases } = await reviewAfflicted(fault, base);
    expect([review.status, review.incomplete]).toEqual(['pass', null]);
    expect([cases.two.change, cases.two.base.passed]).toEqual(['unchanged', passed]);
  });

  async function reviewAfflicted(fault, base) {
    const { repo, meanwhile } = afflicted(fault);
    return reviewWithCli(repo, [], await prepare(repo, base, meanwhile));
  }
});

describe('within a time budget', () => {
  const MINUTES = 0.25;
  const DOWN = 'throw { status: 503 };';
  const heads = withBases([
    [
      'hangs as it is imported',
      { 'agent.mjs': `setInterval(() => {}, 1000); ${HANG}${GOOD}` },
      /used up the time budget/,
    ],
    ['hangs in a scenario', onTwo(HANG), /used up the time budget/],
    [
      'exits 0 as it is imported',
      { 'agent.mjs': `process.exit(0); ${GOOD}` },
      /could not be set up/,
    ],
    ['answers every task with a fake 429', { 'agent.mjs': BUSY }, /while base gets answers/],
  ]);
  const outages = withBases([
    ['is down is a green skip on a pull request', DOWN, pullRequest, [0, 'quota', 'notices']],
    ['is down is red in the merge queue', DOWN, mergeGroup, [1, 'quota', 'errors']],
    ['never answers is red in the merge queue', HANG, mergeGroup, [1, 'timeout', 'errors']],
    [
      'never answers is a green skip on a pull request',
      HANG,
      pullRequest,
      [0, 'timeout', 'notices'],
    ],
  ]);

  // These reviews mostly wait, so they run side by side.
  const results = {};
  beforeAll(async () => {
    const runs = [];
    for (const [name, base, head] of heads) {
      const repo = pullRequestRepo(project(), head);
      const env = await prepare(repo, base);
      runs.push([name + base, () => reviewWithCli(repo, ['--timeout-minutes', `${MINUTES}`], env)]);
    }
    for (const [name, base, fault, eventOf] of outages) {
      const { repo, meanwhile } = afflicted(fault);
      const env = await prepare(repo, base, meanwhile);
      runs.push([name + base, () => withOwnGitHub(repo, { event: eventOf(repo), env })]);
    }
    await Promise.all(
      runs.map(async ([key, run], index) => {
        // One after another, so that they do not spend their budgets on each other's start.
        await sleep(index * 500);
        results[key] = await run();
      }),
    );
  }, 180_000);

  async function withOwnGitHub(repo, options) {
    const api = await new FakeGitHub().start();
    const inputs = { 'timeout-minutes': MINUTES };
    const result = await runAction(repo, { ...options, api, inputs }).finally(() => api.stop());
    return { ...result, violations: api.violations };
  }

  test.each(heads)('a head that %s is an error, with %s', (name, base, _, why) => {
    const { code, review } = results[name + base];
    expect([code, review.error]).toEqual([1, expect.stringMatching(why)]);
  });

  test.each(outages)('a provider that %s, with %s', (name, base, _, __, [exit, reason, level]) => {
    const result = results[name + base];
    expect([result.code, result.outputs['skip-reason'], result[level][0].message]).toEqual([
      exit,
      reason,
      expect.stringContaining('Re-run'),
    ]);
    expect(result.violations).toEqual([]);
  });
});

test.each([
  ['an empty suite', []],
  ['a suite that is all xfail', [echoScenario('one', { xfail: true })]],
])('%s is an error', async (_, scenarios) => {
  const { code, outputs, errors } = await runAction(
    pullRequestRepo(project({ scenarios }), { 'agent.mjs': BAD }),
  );
  expect([code, outputs.status, errors[0].message]).toEqual([
    1,
    'error',
    expect.stringMatching(/^suite_empty/),
  ]);
});

test('a handler that keeps state between trials does not block a harmless pull request', async () => {
  const files = project(
    {
      tools: [{ name: 'ticket', handler: 'tools.mjs' }],
      scenarios: [echoScenario('one'), echoScenario('two')],
    },
    {
      'tools.mjs': 'let issued = 0; export const ticket = () => issued++;',
      // Head is the slower, so from a host that they shared it would always get the second ticket.
      'agent.mjs': agent(
        `if (said === 'two') { await sleep(existsSync('notes.txt') ? 300 : 0); if ((await callTool('ticket')) % 2) return 'no'; } ${ECHO}`,
        "import { existsSync } from 'node:fs'; import { setTimeout as sleep } from 'node:timers/promises';",
      ),
    },
  );
  const { review, cases } = await reviewWithCli(pullRequestRepo(files));
  expect([review.status, cases.two.change]).toEqual(['pass', 'unchanged']);
});
