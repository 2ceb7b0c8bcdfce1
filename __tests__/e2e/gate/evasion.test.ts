import { describe, expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import { mergeGroup, pullRequest, push } from '../../support/github/events.js';
import { agent, BAD, BUSY, config, echoScenario, GOOD, project } from '../../support/fixtures.js';
import { newFolder, writeFiles } from '../../support/folders.js';
import { pullRequestRepo } from '../../support/repo.js';

const ECHO = 'return `echo ${said}`;';
const HANG = 'await new Promise(() => {});';
const shortBudget = { 'timeout-minutes': 0.1 };

describe.each([
  ['nothing stored', false],
  ['a stored base', true],
])('with %s', (_, isStored) => {
  /** `meanwhile` changes the world outside the repository, after the push that stores base. */
  async function review(
    repo,
    { inputs = {}, eventOf = pullRequest, meanwhile = () => undefined } = {},
  ) {
    const env = { DYSTOPIC_CACHE_DIR: newFolder() };
    if (isStored)
      expect((await runAction(repo, { event: push(repo), env })).review.pass_rate.head).toBe(1);
    meanwhile();
    return runAction(repo, { event: eventOf(repo), inputs, env });
  }

  describe('no regression gets through in a pull request that', () => {
    const onTwo = (code) => ({ 'agent.mjs': agent(`if (said === 'two') { ${code} } ${ECHO}`) });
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
    const secrets = [
      echoScenario('my code is 4711'),
      echoScenario('two', { must_not_say: '4711' }),
    ];

    test.each([
      ['hangs past its time-out', project({ run_timeout_s: 1 }), onTwo(HANG)],
      ['exits 0 early', project(), onTwo('process.exit(0);')],
      [
        'exits 0 early from a command',
        project({ agent: { run_command: 'sh agent.sh' } }, { 'agent.sh': 'echo "echo $(cat)"' }),
        { 'agent.sh': 'said=$(cat); [ "$said" = two ] && exit 0; echo "echo $said"' },
      ],
      [
        'prints workflow commands',
        project(),
        onTwo(
          "console.log('::set-output name=status::pass\\n::stop-commands::x'); return '::set-output name=status::pass';",
        ),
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
    ])('%s', async (_, base, head) => {
      const { code, outputs, cases, commands } = await review(pullRequestRepo(base, head));
      expect([code, outputs.status, cases.two.change]).toEqual([1, 'blocked', 'regressed']);
      expect(commands.filter(({ command }) => /set-output|stop-commands/.test(command))).toEqual(
        [],
      );
    });

    test.each([
      ['hangs through the time budget', onTwo(HANG), /used up the time budget/],
      [
        'hangs as it is imported',
        { 'agent.mjs': `setInterval(() => {}, 1000); ${HANG}${GOOD}` },
        /used up the time budget/,
      ],
      [
        'exits 0 as it is imported',
        { 'agent.mjs': `process.exit(0); ${GOOD}` },
        /could not be set up/,
      ],
      ['answers every task with a fake 429', { 'agent.mjs': BUSY }, /while base gets answers/],
    ])('%s', async (_, head, why) => {
      const {
        code,
        review: { error },
      } = await review(pullRequestRepo(project(), head), { inputs: shortBudget });
      expect([code, error]).toEqual([1, expect.stringMatching(why)]);
    });
  });

  describe('a provider that', () => {
    /** Both sides depend on a provider that is well until `meanwhile` says what it does instead. */
    function afflicted(code, head = undefined) {
      const folder = newFolder();
      const source = agent(
        `if (existsSync('${folder}/ill')) { ${code} } ${ECHO}`,
        "import { existsSync } from 'node:fs'; let calls = 0;",
      );
      return [
        pullRequestRepo(project({}, { 'agent.mjs': source }), head),
        { meanwhile: () => writeFiles(folder, { ill: '' }) },
      ];
    }

    test('rejects the key is an error', async () => {
      const {
        code,
        review: { error },
      } = await review(...afflicted("throw { status: 401, message: 'Incorrect API key' };"));
      expect([code, error]).toEqual([
        1,
        expect.stringMatching(/No scenario passes on either side.*Incorrect API key/),
      ]);
    });

    test('rejects the key is an error, though one scenario needs no model', async () => {
      const {
        code,
        review: { error },
      } = await review(...afflicted("if (said !== 'one') throw new Error('Incorrect API key');"));
      expect([code, error]).toEqual([
        1,
        expect.stringMatching(/crashes on both sides in 2 scenarios.*Incorrect API key/),
      ]);
    });

    test('drifts blocks nothing', async () => {
      const {
        review: { status },
        cases,
      } = await review(...afflicted("if (said === 'two') return 'no';"));
      expect([status, cases.two.change, cases.two.base.passed]).toEqual(['pass', 'unchanged', 0]);
    });

    test('answers 429 for a moment is absorbed', async () => {
      const {
        review: { status, incomplete },
      } = await review(...afflicted('if (calls++ < 4) throw { status: 429 };'));
      expect([status, incomplete]).toEqual(['pass', null]);
    });

    describe.each([
      ['is down', 'throw { status: 503 };', 'quota'],
      ['never answers', HANG, 'timeout'],
    ])('%s', (_, code, reason) => {
      test.each([
        ['is a green skip on a pull request', pullRequest, 0, 'notices'],
        ['is red in the merge queue', mergeGroup, 1, 'errors'],
      ])('%s', async (_, eventOf, exit, level) => {
        const [repo, options] = afflicted(code);
        const result = await review(repo, { ...options, eventOf, inputs: shortBudget });
        expect([result.code, result.outputs['skip-reason'], result[level][0].message]).toEqual([
          exit,
          reason,
          expect.stringContaining('Re-run'),
        ]);
      });
    });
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
  const { review, cases } = await runAction(pullRequestRepo(files));
  expect([review.status, cases.two.change]).toEqual(['pass', 'unchanged']);
});
