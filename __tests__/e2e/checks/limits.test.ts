// Each limit, at its edge and far past it, with memory and processor time capped.
import { expect, test } from '@jest/globals';
import { reviewUnderCaps } from '../../support/capped.js';
import { agent, echoScenario, project } from '../../support/fixtures.js';
import { Repo } from '../../support/repo.js';

const MB = 2 ** 20;
const repeat = (times, line) => Array.from({ length: times }, (_, index) => line(index)).join('');
const csv = (rows) => `name,user,must_say\n${repeat(rows, (n) => `s${n},a,echo a\n`)}`;
const nested = (depth) =>
  `{"order":{"a":{"deep":${'['.repeat(depth - 3)}${']'.repeat(depth - 3)}}}}`;
const padded = (bytes) => '{"order":{}}'.padEnd(bytes);
const turns = (count) => [
  echoScenario('one', { conversation: { scripted_user_turns: Array(count - 1).fill('more') } }),
];

/** The first scenario alone runs, of a harness with `content` as `file`. */
function reviewWith(file, content) {
  const key = file.startsWith('world') ? 'world' : 'scenarios';
  const repo = new Repo(project({ [key]: file }, { [file]: content }));
  return reviewUnderCaps(repo, ['--head-only', '--head', 'HEAD', '--sample', '1']);
}

test.each([
  ['50,000 scenarios', 'all.csv', () => csv(50_000)],
  ['a file of 64 MB', 'world.json', () => padded(64 * MB)],
  ['nesting 100 deep', 'world.yaml', () => nested(100)],
  ['50 turns', 'all.yaml', () => turns(50)],
])('%s is within the limit', async (_, file, content) => {
  const { code, review } = await reviewWith(file, content());
  expect([code, review.pass_rate.head]).toEqual([0, 1]);
});

test.each([
  ['50,001 scenarios', 'all.csv', () => csv(50_001), '50,000'],
  ['3 million in a sheet', 'all.csv', () => `user,must_say\n${'a,b\n'.repeat(3e6)}`, '50,000'],
  ['3 million in JSON Lines', 'all.jsonl', () => '{"name":"a"}\n'.repeat(3e6), '50,000'],
  ['3 million in JSON', 'all.json', () => `[${'{},'.repeat(3e6)}{}]`, '50,000'],
  ['3 million in YAML', 'all.yaml', () => '- name: a\n'.repeat(3e6), '4,000,000'],
  ['a file of 64 MB and a byte', 'world.json', () => padded(64 * MB + 1), '64 MB'],
  [
    'aliases that would fill 1 GB',
    'world.yaml',
    () =>
      `a0: &a0 ${'x'.repeat(1e5)}\n${repeat(4, (n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(10)}]\n`)}`,
    '64 MB',
  ],
  ['nesting 101 deep', 'world.json', () => nested(101), 'limit of 100'],
  ['JSON 100,000 deep', 'world.json', () => nested(1e5), 'limit of 100'],
  ['broken JSON 100,000 deep', 'world.json', () => '['.repeat(1e5), 'limit of 100'],
  [
    'JSON 100,000 deep with a key twice',
    'world.json',
    () => `{"a":1,"a":${nested(1e5)}}`,
    'limit of 100',
  ],
  ['YAML 100,000 deep', 'world.yaml', () => nested(1e5), 'limit of 100'],
  ['51 turns', 'all.yaml', () => turns(51), 'limit of 50'],
])('%s is refused by name', async (_, file, content, limit) => {
  const { code, stderr } = await reviewWith(file, content());
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(new RegExp(`^\\w+: ${file}:\\d+: .*${limit}`)),
  ]);
});

test('a trial may make 1,000 calls and one of 10 MB, and no more', async () => {
  const bodies = {
    calls: "for (let n = 0; n < 1000 + over; n++) await callTool('ping');",
    bytes: `await callTool('ping', { a: 'x'.repeat(${10 * MB} - '{"a":""}'.length + over) });`,
  };
  const code = `const over = Number(said.endsWith('over')); if (said.startsWith('calls')) { ${bodies.calls} } else { ${bodies.bytes} } return \`echo \${said}\`;`;
  const scenarios = ['calls', 'calls over', 'bytes', 'bytes over'].map((name) =>
    echoScenario(name),
  );
  const repo = new Repo(
    project({ scenarios, tools: [{ name: 'ping', response: 1 }] }, { 'agent.mjs': agent(code) }),
  );
  const { review } = await reviewUnderCaps(repo, ['--head-only']);
  expect(review.cases.map(({ failure }) => failure)).toEqual([
    null,
    'the agent went over the limit of 1,000 tool calls',
    null,
    'the agent made a tool call that is over the limit of 10 MB',
  ]);
});

test('a long answer is graded whole and shortened, and a long log keeps its end', async () => {
  const run_command = `said=$(cat); yes | head -c 1m; [ $said != two ] || { echo the last word; exit 1; }; echo echo $said`;
  const { cases } = await reviewUnderCaps(new Repo(project({ agent: { run_command } })), [
    '--head-only',
  ]);
  expect([cases.one.failure, cases.one.traces.head[0].turns[0].reply.length]).toEqual([
    null,
    50_000,
  ]);
  expect(cases.two.traces.head[0].log).toMatch(/^…[^]{0,100}the last word$/);
});
