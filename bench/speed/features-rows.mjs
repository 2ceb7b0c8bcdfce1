// Each feature on a large input, through the CLI and the Action.
import Papa from 'papaparse';
import { both, commit, git, github, project, pullRequest, scenarios } from './ours.mjs';
import { INSTANT } from './work.mjs';

const times = (amount, make) => Array.from({ length: amount }, (_, index) => make(index));
const small = (config) => project('agent.mjs', INSTANT, 10, config);
const row = (title, expected, repository) => ({ title, jobs: () => both(repository(), expected) });

function fromFile(file, content) {
  return pullRequest({ ...small({ scenarios: file }), [file]: content });
}

/** The pull request is 300 commits behind a branch of 20,000. */
function longHistory() {
  const folder = pullRequest(small());
  const grow = (amount) =>
    git(
      folder,
      ['fast-import', '--quiet'],
      times(
        amount,
        (index) =>
          `commit refs/heads/main\ncommitter bench <bench@localhost> ${1e9 + index} +0000\ndata 0\n${index === 0 ? 'from main^0\n' : ''}M 644 inline log.txt\ndata <<END\n${index}\nEND\n`,
      ).join(''),
    );
  grow(19_700);
  git(folder, ['checkout', '-B', 'feature', 'main']);
  commit(folder, { 'notes.txt': 'A harmless change.' });
  grow(300);
  return folder;
}

function withTools(tool, calls, amount, world) {
  const agent = INSTANT.replace('said })', 'said }, { callTool })').replace(
    'return',
    `for (let id = 0; id < ${calls}; id++) await callTool('look', { id: String(id) });\n  return`,
  );
  return pullRequest({
    ...project('agent.mjs', agent, amount, {
      tools: [{ name: 'look', ...tool }],
      world: 'world.json',
    }),
    'world.json': JSON.stringify({
      order: Object.fromEntries(
        times(world, (id) => [id, { status: 'open', note: 'x'.repeat(100) }]),
      ),
    }),
    'tools.mjs':
      'export const look = ({ id }, { world }) => Object.assign(world.order[id], { status: "seen" });',
  });
}

export default [
  row('20,000 files', 'pass — 20 trials', () =>
    pullRequest({
      ...small(),
      ...Object.fromEntries(
        times(20_000, (index) => [
          `src/${index % 200}/${index}.js`,
          `export const id = ${index};\n`.repeat(40),
        ]),
      ),
    }),
  ),
  row('20,000 commits', 'pass — 20 trials', longHistory),
  row('5,000 scenarios in YAML', 'pass — 10000 trials', () =>
    fromFile('all.yaml', scenarios(5000)),
  ),
  row('5,000 scenarios in CSV', 'pass — 10000 trials', () =>
    fromFile('all.csv', Papa.unparse(scenarios(5000))),
  ),
  row('5,000 scenarios in JSON', 'pass — 10000 trials', () =>
    fromFile('all.json', JSON.stringify(scenarios(5000), null, 2)),
  ),
  row('5,000 scenarios, a file each', 'pass — 10000 trials', () =>
    pullRequest({
      ...small({ scenarios: 'all/' }),
      ...Object.fromEntries(scenarios(5000).map((each) => [`all/${each.name}.yaml`, each])),
    }),
  ),
  row('100 conversations of 50 turns', 'pass — 200 trials', () =>
    fromFile(
      'all.yaml',
      scenarios(100).map((each) => ({
        ...each,
        conversation: {
          scripted_user_turns: times(
            49,
            (turn) => `And order ${turn}? ${'Please look. '.repeat(20)}`,
          ),
        },
      })),
    ),
  ),
  row('10,000 tool calls that read', 'pass — 200 trials', () =>
    withTools(
      {
        ledger_read: {
          op: 'get',
          entity_type: 'order',
          where: { field: 'id', value: { param: 'id' } },
        },
      },
      50,
      100,
      20_000,
    ),
  ),
  row('2,000 tool calls that write to 20,000 entities', 'pass — 200 trials', () =>
    withTools({ handler: 'tools.mjs' }, 10, 100, 20_000),
  ),
  row('A TypeScript agent, N = 100', 'pass — 200 trials', () =>
    pullRequest(project('agent.ts', INSTANT, 100)),
  ),
  row('A Python agent, N = 1,000', 'pass — 2000 trials', () =>
    pullRequest(project('agent.py', 'def run(task):\n    return task["user_instruction"]\n', 1000)),
  ),
  row('100 of 1,000 regress, with the HTML report', 'regressed 100 [^]*verdict: blocked', () =>
    pullRequest(project('agent.mjs', INSTANT, 1000), {
      'agent.mjs': INSTANT.replace('return', "return said.endsWith('7?') ? 'It is cancelled.' :"),
    }),
  ),
  row('5,000 scenarios, one of them edited', 'blocked — 10000 trials', () =>
    pullRequest(project('agent.mjs', INSTANT, 5000), {
      'notes.txt': 'A harmless change.',
      'scenarios.yaml': scenarios(5000).with(0, { ...scenarios(1)[0], must_say: 'Order' }),
    }),
  ),
  row('300 comments', 'pass — 20 trials', () => {
    times(300, () =>
      github.addComment({ login: 'reader', type: 'User' }, 'A long remark. '.repeat(200)),
    );
    return pullRequest(small());
  }),
];
