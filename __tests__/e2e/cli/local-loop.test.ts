import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { runAction } from '../../support/action.js';
import {
  agent,
  BAD,
  blockOnFirstFlip,
  config,
  echoScenario,
  GOOD,
  project,
} from '../../support/fixtures.js';
import { newFolder, projectRoot } from '../../support/folders.js';
import { FakeGitHub } from '../../support/github/api.js';
import { callCli, callReview } from '../../support/in-process-cli.js';
import {
  onPath,
  reviewWithCli,
  runCli,
  start,
  startBundle,
  until,
} from '../../support/processes.js';
import { pullRequestRepo, Repo } from '../../support/repo.js';

blockOnFirstFlip();

describe('--plan', () => {
  test('runs nothing, and foretells what a review then runs', async () => {
    const mark = join(newFolder(), 'ran');
    const repo = new Repo(
      project({ agent: { entrypoint_file: 'agent.mjs', setup: `touch ${mark}` } }),
    );
    repo.write({ 'agent.mjs': `${GOOD}// One.` });
    const plan = async () => (await callReview(repo, ['--plan'])).review;
    expect(await plan()).toMatchObject({
      trials: 6,
      setups: { 'agent.setup on base': `touch ${mark}` },
    });
    expect([existsSync(mark), existsSync(join(repo.path, '.git/dystopic'))]).toEqual([
      false,
      false,
    ]);
    expect((await callReview(repo)).review.usage.trials_run).toBe(6);

    repo.write({ 'agent.mjs': `${GOOD}// Two.` });
    const { code, stdout } = await runCli(repo.path, ['ci', 'review', '--plan']);
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(/one +reuse 1 +run 1[^]*3 trials would run/),
    ]);
    expect(stdout).not.toContain('on base');
    expect((await callReview(repo)).review.usage.trials_run).toBe(3);
  });

  test('names a missing key and a change that needs acceptance', async () => {
    const model = 'openai/any';
    const repo = pullRequestRepo(project({ model }), {
      'dystopic.yaml': config({ model, scenarios: [echoScenario('one')] }),
    });
    expect((await callCli(repo.path, ['ci', 'review', '--plan'])).stdout).toMatch(
      /would not start: .*OPENAI_API_KEY[^]*NEEDS ACCEPTANCE: head removes/,
    );
  });
});

describe('while one trial takes long', () => {
  const SLOW = agent(
    "if (said === 'two') await new Promise((done) => setTimeout(done, 5500)); return 'echo ' + said;",
  );
  const hasPty = onPath('python3') !== undefined;
  const inTerminal = ({ path }) => {
    const command = [process.execPath, join(projectRoot, 'dist/cli/index.js'), 'ci', 'review'];
    const script = 'import pty, sys; pty.spawn(sys.argv[1:])';
    return start('python3', ['-c', script, ...command], { cwd: path }).finished;
  };

  let api, cli, action, terminal;
  beforeAll(async () => {
    const slow = () => pullRequestRepo(project(), { 'agent.mjs': SLOW });
    api = await new FakeGitHub().start();
    [cli, action, terminal] = await Promise.all([
      reviewWithCli(slow()),
      runAction(slow(), { api }),
      hasPty && inTerminal(slow()),
    ]).finally(() => api.stop());
  });

  test('a log gets a line of progress now and then, from the CLI and from the Action', () => {
    for (const log of [cli.stderr, action.log])
      expect(log).toMatch(/^Running the suite: 5\/6 · \d+ s$/m);
    expect([cli.review.status, cli.stderr.includes('\x1b')]).toEqual(['pass', false]);
    expect(api.violations).toEqual([]);
  });

  (hasPty ? test : test.skip)('a terminal gets a bar, which is erased before the report', () => {
    expect(terminal.stdout).toMatch(/█+░+ Running the suite: 5\/6/);
    expect(terminal.stdout).toContain('\x1b[1G\x1b[0KDystopic — agent regression: pass');
  });
});

test.each([
  ['a trial', (wait) => ({ run_command: wait })],
  ['the setup', (wait) => ({ entrypoint_file: 'agent.mjs', setup: wait })],
])('Ctrl-C during %s leaves nothing behind', async (_, recipe) => {
  const [temp, pids] = [newFolder(), join(newFolder(), 'pids')];
  const repo = new Repo(project({ agent: recipe(`sleep 300 & echo $! >> ${pids}; wait`) }));
  repo.write({ 'untracked.txt': 'An edit.' });
  const files = () => readdirSync(repo.path, { recursive: true }).sort();
  const before = files();
  const { child, finished } = startBundle('cli', ['ci', 'review', '--html', 'report.html'], {
    cwd: repo.path,
    env: { TMPDIR: temp },
  });
  await until(() => existsSync(pids));
  child.kill('SIGINT');
  expect((await finished).code).toBe(130);
  const isRunning = (pid) => existsSync(`/proc/${pid}/cwd`);
  await until(() => !readFileSync(pids, 'utf8').trim().split('\n').some(isRunning));
  expect([readdirSync(temp), files()]).toEqual([[], before]);
});

test('its own reports in the working tree are no edit', async () => {
  const repo = new Repo(project());
  const args = ['--html', 'out/report.html', '--junit', 'junit.xml'];
  await reviewWithCli(repo, args);
  expect((await reviewWithCli(repo, args)).review).toMatchObject({
    uncommitted: false,
    usage: { trials_run: 0 },
  });
});

test.each([
  [['--html', '.'], /it is a folder/],
  [['--junit', 'agent.mjs/junit.xml'], /agent.mjs is not a folder/],
  [['--junit', 'agent.mjs'], /^file_exists: .*not an earlier report/],
  [['--html', '--json'], /looks like a flag/],
  [['--bogus'], /^usage: unknown option/],
  [['--html', 'a', '--junit', 'a'], /another report/],
])('%j is refused before anything runs', async (args, message) => {
  expect(await callCli(new Repo(project()).path, ['ci', 'review', ...args])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('before the config reaches the default branch, edits are compared with the last commit', async () => {
  const repo = pullRequestRepo({ 'notes.txt': '' }, project());
  repo.write({ 'agent.mjs': BAD });
  expect((await callReview(repo)).review).toMatchObject({
    status: 'blocked',
    base_sha: repo.sha('HEAD'),
  });
  expect((await callReview(repo, ['--base', 'main'])).review.head_only).toBe(true);
});

test('a lone branch of any name is the default, unless it was cloned', async () => {
  const repo = new Repo(project(), ['-b', 'trunk']);
  repo.write({ 'agent.mjs': BAD });
  expect((await callReview(repo)).review.status).toBe('blocked');
  repo.git('remote', 'add', 'origin', newFolder());
  expect((await callReview(repo)).stderr).toMatch(/^ref_not_found/);
});

test('a sheet gates from its row, and saving it in another form changes nothing', async () => {
  const sheet = 'name,user,must_say,Owner\none,one,echo one,Ops\ntwo,two,echo\u00a0two,Ops\n';
  const repo = pullRequestRepo(
    project(
      { scenarios: 'cases/' },
      { 'cases/all.csv': sheet, 'cases/all.xlsx': '', 'cases/more.xlsx': '' },
    ),
    {
      'cases/all.csv': `\ufeffOur scenarios\r\n${sheet.replaceAll(',', ';').replaceAll('\n', '\r\n')}`,
      'agent.mjs': BAD,
    },
  );
  const { review, warnings } = await runAction(repo);
  expect(review).toMatchObject({
    status: 'blocked',
    harness_changes: null,
    notes: [
      expect.stringMatching(/^Not read: cases\/more.xlsx\./),
      'In cases/all.csv, ignored these columns: "Owner".',
    ],
  });
  expect(warnings).toMatchObject([{ file: 'cases/all.csv', line: '4' }]);
});

test('a ban holds whichever apostrophe either side types, and a part of the suite says that it is one', async () => {
  const scenarios = [echoScenario('one', { must_not_say: 'can’t help' }), echoScenario('two')];
  const repo = pullRequestRepo(project({ scenarios }), {
    'agent.mjs': agent(`return "echo one, but I can't help";`),
  });
  expect((await callReview(repo, ['--sample', '1'])).review).toMatchObject({
    status: 'blocked',
    notes: [expect.stringContaining('only the 1 scenario')],
  });
});

test.each([
  ['starts ahead of need', {}],
  ['has variables of its own', { env: { MODE: 'test' } }],
])('an agent that %s runs in its checkout, with only what it may see', async (_, recipe) => {
  const reply =
    "return JSON.stringify([readFileSync('side.txt', 'utf8'), process.env.MODE, process.env.DATABASE_URL]);";
  const files = {
    'agent.mjs': agent(reply, "import { readFileSync } from 'node:fs';"),
    'side.txt': 'base',
  };
  const scenarios = [echoScenario('one', { must_say: '[' })];
  const repo = pullRequestRepo(
    project({ agent: { entrypoint_file: 'agent.mjs', ...recipe }, scenarios }, files),
    { 'side.txt': 'head' },
  );
  const { traces } = (await reviewWithCli(repo, [], { DATABASE_URL: 'production' })).cases.one;
  for (const side of ['base', 'head'])
    expect(JSON.parse(traces[side][0].turns[0].reply)).toEqual([
      side,
      recipe.env?.MODE ?? null,
      null,
    ]);
});

test('an agent that keeps writing is ended before its checkout is removed', async () => {
  const logger =
    "import { mkdirSync } from 'node:fs'; const logs = process.cwd() + '/logs'; setInterval(() => mkdirSync(logs, { recursive: true }), 1);";
  const temp = newFolder();
  await reviewWithCli(pullRequestRepo(project({}, { 'agent.mjs': logger + GOOD })), [], {
    TMPDIR: temp,
  });
  expect(readdirSync(temp)).toEqual([]);
});
