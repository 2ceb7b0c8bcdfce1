import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { config } from '../support/fixtures.js';
import { newFolder, writeFiles } from '../support/folders.js';
import { DATABASES, hasSandbox, Platform, sharedPlatforms } from '../support/platform/platform.js';
import { runCli } from '../support/processes.js';
import { pullRequestRepo } from '../support/repo.js';
import { inTurn } from '../support/soak.js';
import { StandIn } from '../support/github/stand-in.js';

const SECRET = 'a secret key that only the platform may know';

/** Says what it can see, of the platform and of checkouts other than its own. */
function probeFor({ dataDir, temp }) {
  return `import fs from 'node:fs';
    const attempt = (work) => { try { return work(); } catch { return []; } };
    export function probe() {
      const files = attempt(() => fs.readdirSync(${JSON.stringify(temp)}, { recursive: true }));
      const checkouts = files.filter((file) => file.endsWith('probe.mjs'));
      const environments = fs.readdirSync('/proc').map((pid) => attempt(() => fs.readFileSync('/proc/' + pid + '/environ')));
      return Object.entries({
        data: attempt(() => fs.readdirSync(${JSON.stringify(dataDir)})).length > 0,
        settings: environments.some((text) => ['DATABASE_' + 'URL=', 'DYSTOPIC_SECRET_' + 'KEY='].some((name) => text.includes(name))),
        checkouts: checkouts.length > 1,
      }).flatMap(([what, isSeen]) => isSeen ? what : []).join() || 'nothing';
    }`;
}

async function probed(platform) {
  const probe = probeFor(platform);
  const repo = pullRequestRepo({
    'probe.mjs': probe,
    'setup.mjs': "import { probe } from './probe.mjs'; console.log(probe());",
    'agent.mjs': `import fs from 'node:fs'; import { probe } from './probe.mjs';
      export const run = async (_, { callTool }) => JSON.stringify({
        setup: fs.readFileSync('seen.txt', 'utf8').trim(), handler: await callTool('probe', {}), agent: probe() });`,
  });
  repo.git('checkout', 'main');
  const { name } = await platform.adopt(
    repo,
    config({
      agent: { entrypoint_file: 'agent.mjs', setup: 'node setup.mjs > seen.txt' },
      tools: [{ name: 'probe', handler: 'probe.mjs' }],
      scenarios: [{ name: 'look', user_instruction: 'Look.', must_say: 'agent' }],
    }),
    { files: { 'probe.mjs': { base64: btoa(probe) } } },
  );
  const { cases } = await platform.review(repo, name);
  return JSON.parse(cases[0].traces.head[0].turns.at(-1).reply);
}

const withSecret = (platform) => (platform.env.DYSTOPIC_SECRET_KEY = SECRET);

(hasSandbox ? describe : describe.skip)('with bubblewrap', () => {
  const platformOn = sharedPlatforms(withSecret);

  async function reviewOf(platform, recipe, files) {
    const repo = pullRequestRepo(files);
    repo.git('checkout', 'main');
    const { name } = await platform.adopt(repo, config({ agent: recipe }));
    return platform.review(repo, name, { base: null });
  }

  // On PGlite the server runs the trials itself, and on PostgreSQL a worker does.
  test.each(DATABASES)(
    'on %s, setup, agent and handler see no data folder, no setting and no other checkout',
    async (database) => {
      expect(await probed(await platformOn(database))).toEqual({
        setup: 'nothing',
        handler: 'nothing',
        agent: 'nothing',
      });
    },
  );

  const CASES = {
    async 'a link in place of the result file leads the worker nowhere'(platform) {
      writeFiles(platform.dataDir, { 'private.json': '"echo one two three"' });
      const command = `ln -s ${join(platform.dataDir, 'private.json')} "$DYSTOPIC_RESULT_PATH"`;
      const { cases } = await reviewOf(platform, { run_command: command }, { 'a.txt': '' });
      expect(cases[0].failure).toContain('wrote no valid JSON');
    },

    async 'a setup installs into a home of its own'(platform) {
      const manifest = { name: 'say', version: '1.0.0', bin: { say: 'say' } };
      const recipe = {
        setup: 'npm install --global --offline --install-links .',
        run_command: 'say "$(cat)"',
      };
      const files = { 'package.json': JSON.stringify(manifest), say: '#!/bin/sh\necho "echo $1"' };
      expect((await reviewOf(platform, recipe, files)).pass_rate.head).toBe(1);
    },

    async 'a command agent runs in it'(platform) {
      const recipe = { run_command: 'echo "echo $(cat "$DYSTOPIC_TASK_FILE")"' };
      expect((await reviewOf(platform, recipe, { 'a.txt': '' })).pass_rate.head).toBe(1);
    },

    async 'a Python agent runs in it'(platform) {
      const files = {
        'agent.py': 'def run(task, **_):\n    return "echo " + task["user_instruction"]\n',
      };
      expect(
        (await reviewOf(platform, { entrypoint_file: 'agent.py' }, files)).pass_rate.head,
      ).toBe(1);
    },
  };
  test.each(inTurn(Object.keys(CASES), DATABASES))('%s, on %s', async (name, database) =>
    CASES[name](await platformOn(database)),
  );

  test('a worker refuses a database that asks for no password', async () => {
    const [accepted, ready] = [Buffer.from('R\0\0\0\x08\0\0\0\0'), Buffer.from('Z\0\0\0\x05I')];
    const server = createServer((socket) =>
      socket.once('data', () => socket.write(Buffer.concat([accepted, ready]))),
    );
    const open = await Object.assign(new StandIn(), { server }).start();
    const { code, stderr } = await runCli(newFolder(), ['worker'], {
      DATABASE_URL: open.url.replace('http://', 'postgres://u:p@'),
    });
    server.close();
    expect([code, stderr]).toEqual([2, expect.stringContaining('lets anyone on this machine in')]);
  });
});

test('with --no-sandbox the same probe sees all three', async () => {
  const platform = await Platform.start(undefined, (each) => {
    withSecret(each);
    each.workerArgs = ['--no-sandbox'];
  });
  expect((await probed(platform)).agent).toBe('data,settings,checkouts');
});

test('where bubblewrap does not work, it runs no code', async () => {
  const bin = newFolder();
  writeFileSync(join(bin, 'bwrap'), '#!/bin/sh\necho no namespaces; exit 1', { mode: 0o755 });
  const { code, stderr } = await runCli(bin, ['serve', '--data-dir', newFolder()], { PATH: bin });
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/^sandbox_unavailable: .*no namespaces.*--no-sandbox/),
  ]);
});
