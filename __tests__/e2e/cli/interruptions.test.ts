// However a review ends, it leaves no process, no checkout and no damaged store.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { randomLcg } from 'd3-random';
import { startAction } from '../../support/action.js';
import { pullRequest } from '../../support/github/events.js';
import { agent, BAD, blockOnFirstFlip, project } from '../../support/fixtures.js';
import { newFolder, projectRoot, writeFiles } from '../../support/folders.js';
import { runCli, start, startBundle, until } from '../../support/processes.js';
import { ECHO, pythonAgent } from '../../support/python.js';
import { pullRequestRepo } from '../../support/repo.js';
import { linuxTest, processesAt } from '../../support/strays.js';
import { timesOf } from '../../support/soak.js';

blockOnFirstFlip();

const REVIEW = ['ci', 'review', '--json'];

/** Each starts a child that leaves its process group, and says `WORD two` for the scenario two. */
const AGENTS = {
  js: [
    { entrypoint_file: 'agent.mjs' },
    'agent.mjs',
    agent(
      "spawn('sleep', ['600'], { detached: true, stdio: 'ignore' }); return `${said === 'two' ? 'WORD' : 'echo'} ${said}`;",
      "import { spawn } from 'node:child_process';",
    ),
  ],
  command: [
    { run_command: 'sh agent.sh', setup: 'setsid sleep 600 > /dev/null 2>&1 & sleep 0.05' },
    'agent.sh',
    'setsid sleep 600 > /dev/null 2>&1 & said=$(cat); [ $said = two ] && echo WORD two || echo echo $said',
  ],
  python: [
    { entrypoint_file: 'agent.py', python: 'python3' },
    'agent.py',
    pythonAgent(
      `subprocess.Popen(["sleep", "600"], start_new_session=True, stdout=-3, stderr=-3)\nif said == "two": return "WORD two"\n${ECHO}`,
      'import subprocess',
    ),
  ],
};

function harmful(kind) {
  const [recipe, file, code] = AGENTS[kind];
  // A signal may also fall in confirmation. That starts ten more agents, which are slowest in Python.
  const gate = { block_on_regression: true, confirm: timesOf(kind !== 'python', true) };
  return pullRequestRepo(
    project({ agent: recipe, gate }, { [file]: code.replace('WORD', 'echo') }),
    {
      [file]: code.replace('WORD', 'no'),
    },
  );
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

const checkoutsIn = (temp) => readdirSync(temp).filter((name) => !/\.(html|json|xml)$/.test(name));

async function expectNothingLeft({ HOME, TMPDIR }) {
  const left = () => [...processesAt(HOME), ...checkoutsIn(TMPDIR)];
  await until(() => left().length === 0).catch(() => undefined);
  expect(left()).toEqual([]);
}

const newMachine = () => ({
  HOME: newFolder(),
  TMPDIR: newFolder(),
  DYSTOPIC_CACHE_DIR: newFolder(),
});

linuxTest.each([
  ['js', 'Action', timesOf(3, 17)],
  ['command', 'CLI', timesOf(3, 17)],
  ['python', 'CLI', timesOf(3, 16)],
])(
  'SIGINT and SIGTERM at random moments leave nothing of a %s agent in the %s, %i times',
  async (kind, front, times) => {
    const [repo, env] = [harmful(kind), newMachine()];
    const event = pullRequest(repo);
    repo.git('checkout', 'feature');
    const begin = (fresh) => {
      if (front === 'CLI')
        return {
          clone: repo,
          ...startBundle('cli', [...REVIEW, ...(fresh ? ['--fresh'] : [])], {
            cwd: repo.path,
            env,
          }),
        };
      // A new clone each time, so that a signal can also fall in the fetch.
      const workspace = repo.checkOut(event.sha);
      const { child, result } = startAction(repo, {
        event,
        workspace,
        inputs: { fresh },
        env: { ...env, RUNNER_TEMP: env.TMPDIR },
      });
      return { clone: workspace, child, finished: result };
    };
    const first = begin(true);
    const started = performance.now();
    expect((await first.finished).code).toBe(1);
    const wholeMs = performance.now() - started;
    await expectNothingLeft(env);

    const random = randomLcg(times / 100);
    const codes = [];
    for (let run = 0; run < times; run++) {
      const { child, finished, clone } = begin(true);
      // The first falls within the review, however much slower the timed run was than this one.
      if (run === 0)
        await until(() => checkoutsIn(env.TMPDIR).length > 0 || child.exitCode !== null);
      else await sleep(random() * wholeMs);
      child.kill(run % 2 === 0 ? 'SIGINT' : 'SIGTERM');
      codes.push((await finished).code);
      await expectNothingLeft(env);
      expect(filesIn(join(clone.path, '.git')).filter((path) => path.endsWith('.lock'))).toEqual(
        [],
      );
    }
    expect(codes).not.toContain(0);
    expect(codes.some((code) => code > 128)).toBe(true);

    for (const path of filesIn(env.DYSTOPIC_CACHE_DIR).filter((each) => !each.endsWith('.html')))
      for (const line of readFileSync(path, 'utf8').split('\n').filter(Boolean))
        expect(() => JSON.parse(line)).not.toThrow();
    const { code, stdout, review = JSON.parse(stdout) } = await begin(false).finished;
    expect([code, review.diff.regressions, review.usage.trials_reused > 0]).toEqual([1, 1, true]);
  },
  180_000,
);

describe('SIGKILL', () => {
  /** A review whose agents spin, and so would not notice that it is gone. */
  async function stuck() {
    const [env, out] = [newMachine(), newFolder()];
    const run_command = `setsid sleep 600 & touch ${out}/$$; while :; do sleep 0.1; done`;
    const repo = pullRequestRepo(project({ agent: { run_command } }));
    const { child, finished } = startBundle('cli', REVIEW, { cwd: repo.path, env });
    await until(() => readdirSync(out).length === 6);
    return { env, child, finished };
  }

  linuxTest('is cleaned up after at once', async () => {
    const { env, child } = await stuck();
    child.kill('SIGKILL');
    await expectNothingLeft(env);
  });

  linuxTest(
    'that also hits the janitor is cleaned up after by the next run, which spares a live one',
    async () => {
      const [dead, live] = await Promise.all([stuck(), stuck()]);
      const janitor = processesAt(dead.env.HOME).find(({ command }) => command.includes('janitor'));
      process.kill(janitor.pid, 'SIGKILL');
      dead.child.kill('SIGKILL');
      await dead.finished;
      expect(processesAt(dead.env.HOME).length).toBeGreaterThan(6);

      const checkouts = checkoutsIn(live.env.TMPDIR);
      for (const { env } of [dead, live]) {
        const repo = pullRequestRepo(project(), { 'agent.mjs': BAD });
        expect((await runCli(repo.path, REVIEW, env)).code).toBe(1);
      }
      await expectNothingLeft(dead.env);
      expect(checkoutsIn(live.env.TMPDIR)).toEqual(checkouts);
      expect(processesAt(live.env.HOME).length).toBeGreaterThan(6);
      live.child.kill();
      await expectNothingLeft(live.env);
    },
  );
});

const MOUNTS = ['--mount', '--map-root-user'];
const canMount =
  spawnSync('unshare', [...MOUNTS, 'mount', '-t', 'tmpfs', 'none', newFolder()]).status === 0;

(canMount ? describe : describe.skip)('a full disk (needs unshare)', () => {
  /** Reviews with `variable` naming a disk of 4 MB, of which `usedKb` are taken. Also says what is left there. */
  async function onSmallDisk(repo, variable, usedKb) {
    const [disk, out] = [newFolder(), newFolder()];
    const script = `mount -t tmpfs -o size=4m none ${disk} && head -c ${usedKb}k /dev/zero > ${disk}/used
      "$@"; code=$?; find ${disk} -type f ! -name used > ${out}/left; exit $code`;
    const cli = [process.execPath, join(projectRoot, 'dist/cli/index.js'), 'ci', 'review'];
    const { code, stdout, stderr } = await start(
      'unshare',
      [...MOUNTS, 'sh', '-c', script, 'sh', ...cli],
      {
        cwd: repo.path,
        env: { [variable]: disk },
      },
    ).finished;
    return { code, said: stdout + stderr, left: readFileSync(join(out, 'left'), 'utf8') };
  }

  const FILL = 'head -c 9m /dev/zero > big';
  const withHead = (recipe) => {
    const base = { run_command: 'sleep 0.3; cat > said && echo echo $(cat said)' };
    return pullRequestRepo(project({ agent: base }), project({ agent: { ...base, ...recipe } }));
  };
  test.each([
    ['from the start', () => pullRequestRepo(project()), 4096],
    ['during a checkout', () => pullRequestRepo(project(), { big: 'x'.repeat(5e6) }), 0],
    [
      'that head’s agent fills, so that base fails too',
      () => withHead({ run_command: `[ $(cat) = one ] && echo echo one || ${FILL}` }),
      0,
    ],
    [
      'that stops base’s setup, which then tidies up',
      () =>
        pullRequestRepo(
          project({
            agent: {
              entrypoint_file: 'agent.mjs',
              setup: `sleep 1; ${FILL} || { rm big; exit 1; }`,
            },
          }),
          project({}, { 'agent.mjs': BAD }),
        ),
      0,
    ],
  ])('%s is red, and named', async (_, repoOf, usedKb) => {
    const { code, said, left } = await onSmallDisk(repoOf(), 'TMPDIR', usedKb);
    expect([code > 0, said, left]).toEqual([
      true,
      expect.stringMatching(/disk.* is full.*Make room/),
      '',
    ]);
  });

  test('under the store costs a note, and leaves no part of a file', async () => {
    const repo = pullRequestRepo(project(), { 'agent.mjs': BAD });
    expect(await onSmallDisk(repo, 'DYSTOPIC_CACHE_DIR', 4096)).toEqual({
      code: 1,
      said: expect.stringMatching(/could not be stored \(ENOSPC[^]*verdict: blocked/),
      left: '',
    });
  });
});

test('a file that a killed review left half-written goes with the next write', async () => {
  const [repo, env] = [pullRequestRepo(project()), newMachine()];
  await runCli(repo.path, [...REVIEW, '--head-only'], env);
  const results = join(env.DYSTOPIC_CACHE_DIR, 'results-v1');
  const folder = join(results, readdirSync(results)[0]);
  const [old, recent] = [`${Date.now() - 2 * 3_600_000}-a`, `${Date.now()}-b`];
  writeFiles(folder, { [old]: '"half', [recent]: '"half' });
  await runCli(repo.path, [...REVIEW, '--head-only', '--fresh'], env);
  expect(readdirSync(folder).filter((name) => !name.endsWith('.jsonl'))).toEqual([recent]);
});
