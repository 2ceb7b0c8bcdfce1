import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { github, runAction, startAction } from '../../support/action.js';
import { pullRequest } from '../../support/github/events.js';
import {
  agent,
  BAD,
  blockOnFirstFlip,
  config,
  echoScenario,
  GOOD,
  project,
} from '../../support/fixtures.js';
import { newFolder, writeFiles } from '../../support/folders.js';
import { TOKEN } from '../../support/github/api.js';
import { until, useRunnersNode } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';
import { linuxTest, processesAt } from '../../support/strays.js';

useRunnersNode();

blockOnFirstFlip();
const DEFAULT_GATE = { gate: { block_on_regression: true } };

test('repo code sees no token or command file, and an agent only what its recipe names', async () => {
  const out = newFolder();
  const dump = (name) => `writeFileSync('${out}/${name}', JSON.stringify(process.env));`;
  const preamble = "import { writeFileSync } from 'node:fs';";
  const recipe = {
    entrypoint_file: 'agent.mjs',
    setup: 'node setup.mjs',
    env: { MODEL: 'small' },
    pass_env: ['APP_*', 'INPUT_*', 'GITHUB_*'],
  };
  const files = project(
    { agent: recipe, tools: [{ name: 'ping', handler: 'tools.mjs' }] },
    {
      'agent.mjs': agent(
        `${dump('agent')} writeFileSync('${out}/task', JSON.stringify(task)); return \`echo \${said}\`;`,
        preamble,
      ),
      'setup.mjs': preamble + dump('setup'),
      'tools.mjs': `${preamble + dump('host')} export const ping = () => 1;`,
    },
  );
  const env = {
    APP_MODE: 'test',
    APP_COPY: TOKEN,
    GITHUB_TOKEN: TOKEN,
    ACTIONS_RUNTIME_TOKEN: 'runtime',
    OPENAI_API_KEY: 'sk-model',
    DATABASE_URL: 'production',
  };
  expect((await runAction(pullRequestRepo(files), { env, inputs: { concurrency: 1 } })).code).toBe(
    0,
  );

  const seen = (name) => readFileSync(join(out, name), 'utf8');
  for (const name of ['agent', 'setup', 'host']) {
    expect(seen(name)).not.toContain(TOKEN);
    expect(seen(name)).not.toMatch(
      /"(INPUT_|ACTIONS_|GITHUB_(OUTPUT|ENV|STEP_SUMMARY|EVENT_PATH))/,
    );
  }
  expect(JSON.parse(seen('agent'))).toMatchObject({
    MODEL: 'small',
    APP_MODE: 'test',
    OPENAI_API_KEY: 'sk-model',
  });
  expect([seen('agent'), seen('setup')].map((text) => text.includes('DATABASE_URL'))).toEqual([
    false,
    true,
  ]);
  expect(Object.keys(JSON.parse(seen('task')))).toEqual(['user_instruction', 'latest_user_prompt']);
});

test('a secret that the agent repeats reaches no surface', async () => {
  const secret = 'sk-live-4f9a"77c1/e2d0';
  const leaks = agent(`const key = process.env.OPENAI_API_KEY;
    await callTool('note', { [key]: key, encoded: [btoa(key), btoa('u:' + key)] });
    if (said === 'one') throw new Error('Incorrect API key ' + key);
    return 'x'.repeat(490) + key;`);
  const files = project(
    {
      tools: [{ name: 'note', handler: 'tools.mjs' }],
      world: { note: {} },
      constraints: [{ type: 'state_unchanged' }],
    },
    {
      'tools.mjs':
        'export const note = (args, { world }) => (world.note[Object.keys(args)[0]] = args);',
    },
  );
  const { log, summary, review } = await runAction(pullRequestRepo(files, { 'agent.mjs': leaks }), {
    env: { OPENAI_API_KEY: secret },
  });
  for (const surface of [log, summary, JSON.stringify([review, github.comments, github.checks])]) {
    expect(surface).toMatch(/Incorrect API key (\\*\*){3}/);
    expect(surface).not.toMatch(/sk-live|77c1/);
    for (const prefix of ['', 'u:'])
      expect(surface).not.toContain(btoa(prefix + secret).slice(8, 24));
  }
});

test('what an agent prints or answers is never a workflow command', async () => {
  const forged = '\n::add-mask::x\r::stop-commands::t\n  ::notice::forged ##[add-matcher]x';
  const forges =
    agent(`const text = ${JSON.stringify(forged)}; console.log(text); console.error(text);
    if (said === 'one') throw new Error(text); return text;`);
  const scenarios = [echoScenario('one'), echoScenario('::notice::name ##[group]')];
  const { code, commands } = await runAction(
    pullRequestRepo(project({ scenarios }), { 'agent.mjs': forges }),
  );
  expect([code, commands.at(-1).message]).toEqual([
    1,
    expect.stringContaining('/dystopic override'),
  ]);
  // The one mask is ours, for the encoded token. So is the notice of how to override.
  expect(commands.map(({ command }) => command)).toEqual([
    'add-mask',
    'error',
    'warning',
    'warning',
    'notice',
  ]);
});

test('a chatty agent and a chatty setup are drained, not killed', async () => {
  const chatter =
    "for (let i = 0; i < 300; i++) { console.log('o'.repeat(99_999)); console.error('e'.repeat(99_999)); }";
  const files = project(
    { agent: { entrypoint_file: 'agent.mjs', setup: 'node agent.mjs' } },
    { 'agent.mjs': chatter + GOOD },
  );
  const { outputs, log } = await runAction(pullRequestRepo(files));
  expect(outputs.status).toBe('pass');
  expect(log.length).toBeLessThan(5000);
});

test('each side installs into its own folder', async () => {
  const installs = (answer) =>
    `test ! -e node_modules && mkdir node_modules && echo "export default '${answer}'" > node_modules/dep.mjs`;
  const recipe = (answer) => ({ agent: { entrypoint_file: 'agent.mjs', setup: installs(answer) } });
  const usesDependency = agent(
    'return `${word} ${said}`;',
    "import word from './node_modules/dep.mjs';",
  );
  const repo = pullRequestRepo(project(recipe('echo'), { 'agent.mjs': usesDependency }), {
    'dystopic.yaml': config(recipe('broken')),
  });
  const { outputs, workspace } = await runAction(repo);
  expect(outputs.regressions).toBe('3');
  expect(existsSync(join(workspace.path, 'node_modules'))).toBe(false);
});

test.each([
  ['a head that passes everything merges', GOOD, [0, 'pass', null]],
  ['a head that fails something is an error', BAD, [1, 'error', 'base']],
])('when base cannot be set up, %s', async (_, head, expected) => {
  const broken = project({
    ...DEFAULT_GATE,
    agent: { entrypoint_file: 'agent.mjs', setup: 'echo no such package; exit 3' },
  });
  const { code, review, cases } = await runAction(
    pullRequestRepo(broken, { 'dystopic.yaml': config(DEFAULT_GATE), 'agent.mjs': head }),
  );
  expect([code, review.status, review.incomplete]).toEqual(expected);
  expect(review.error ?? review.notes[0]).toMatch(
    /base could not be set up.*agent.setup exited with code 3.\nno such package/i,
  );
  expect(cases.one.infra).toEqual({ base: 'setup_failed' });
});

test('when head cannot be set up, the error says so', async () => {
  const { code, errors } = await runAction(
    pullRequestRepo(project(), { 'agent.mjs': "import 'left-out';" }),
  );
  expect(code).toBe(1);
  expect(errors).toMatchObject([
    {
      message: expect.stringMatching(
        /^Head could not be set up: agent.mjs cannot be loaded: .*'left-out'[^]*agent.setup/,
      ),
    },
  ]);
});

test('a failing setup shows its log without secrets, or a token that it found on disk', async () => {
  const env = {
    PGPASSWORD: 'hunter-1',
    NPM_AUTHTOKEN: 'hunter-2',
    MYSQL_PWD: 'hunter-3',
    DB_URL: 'pg://me:hunter-4@db',
    MODE: 'refund',
  };
  const folder = newFolder();
  writeFiles(folder, { token: TOKEN });
  const setup = `echo ${Object.keys(env)
    .map((name) => `$${name}`)
    .join(' ')} $(cat ${folder}/token); exit 1`;
  const files = project({
    ...DEFAULT_GATE,
    agent: { entrypoint_file: 'agent.mjs', setup, pass_env: ['MODE'] },
  });
  await runAction(pullRequestRepo(files), { env });
  expect(github.comments[0].body).toContain('*** *** *** pg://me:***@db refund ***');
});

linuxTest('a cancel also ends a git call that origin never answers', async () => {
  const repo = pullRequestRepo(project());
  const event = pullRequest(repo);
  const workspace = repo.checkOut(event.sha);
  const out = newFolder();
  workspace.git('config', 'remote.origin.uploadpack', `touch ${out}/$$; exec sleep 60 #`);
  const HOME = newFolder();
  const { child, result } = startAction(repo, { event, workspace, env: { HOME } });
  await until(() => readdirSync(out).length === 1);
  child.kill('SIGINT');
  expect((await result).code).toBe(130);
  await until(() => processesAt(HOME).length === 0);
});
