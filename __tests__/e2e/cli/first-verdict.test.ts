// The manual's path, from an empty repository to the cause of a red review.
import { cpSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { hasChromium, openPage, textsOf } from '../../support/browser.js';
import { newFolder, projectRoot } from '../../support/folders.js';
import { read } from '../../support/manual.js';
import { onPath, start } from '../../support/processes.js';
import { Repo } from '../../support/repo.js';
import { inTurn } from '../../support/soak.js';
import { breakAgent } from '../../support/starter.js';

const [setUp, review] = [
  ...read('docs/guides/getting-started.md')
    .split('## Try it on a sample agent')[1]
    .matchAll(/```sh\n([^]*?)```/g),
].map(([, script]) => script);

async function succeed(command, args, options) {
  const { code, stdout, stderr } = await start(command, args, options).finished;
  expect([code, code && stderr]).toEqual([0, 0]);
  return stdout.trim();
}

const SOURCES = {
  async 'npm pack'() {
    const folder = newFolder();
    return join(folder, await succeed('npm', ['pack', '--silent', projectRoot], { cwd: folder }));
  },
  'a git URL'() {
    const repo = new Repo();
    // Compressing the bundles takes git a second.
    repo.git('config', 'core.compression', '0');
    for (const part of [
      'package.json',
      'package-lock.json',
      'LICENSE',
      ...JSON.parse(read('package.json')).files,
    ])
      cpSync(join(projectRoot, part), join(repo.path, part), { recursive: true });
    repo.commit();
    return `git+${pathToFileURL(repo.path)}`;
  },
};

const LANGUAGES = [
  ['agent.mjs', ''],
  ...(onPath('python3') ? [['agent.py', ' --language python']] : []),
];
const WALKS = inTurn(Object.keys(SOURCES), LANGUAGES);

describe.each(Object.keys(SOURCES))('installed from %s', (source) => {
  const prefix = newFolder();
  const env = {
    PATH: [join(prefix, 'bin'), process.env.PATH].join(delimiter),
    // Git would compress the Action's copy.
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'core.compression',
    GIT_CONFIG_VALUE_0: '0',
    EMAIL: 'test@example.com',
    GIT_AUTHOR_NAME: 'test',
    GIT_COMMITTER_NAME: 'test',
  };
  beforeAll(async () => {
    await succeed(
      'npm',
      ['install', '--global', '--offline', '--prefix', prefix, await SOURCES[source]()],
      { cwd: prefix },
    );
  });

  const languages = WALKS.filter(([from]) => from === source).map(([, language]) => language);
  test.each(languages)('breaking %s is red, and the report shows why', async (file, flag) => {
    const repo = Object.assign(Object.create(Repo.prototype), { path: newFolder() });
    const options = { cwd: repo.path, env };
    await succeed('sh', ['-ec', setUp.replace('odyssey scaffold', `$&${flag}`)], options);
    expect(await succeed('odyssey', ['doctor'], options)).toMatch(
      /^! .*CODEOWNERS names no owner[^]*0 faults, 1 warning\./m,
    );
    expect(await succeed('sh', ['-c', review], options)).toContain('head 100%');

    breakAgent(repo, file);
    const { code, stdout } = await start('sh', ['-c', review], options).finished;
    expect([code, stdout]).toEqual([
      1,
      expect.stringContaining(
        '[critical] refund-denied — head breaks a constraint: refund_order was called',
      ),
    ]);
    expect(repo.git('status', '--porcelain')).toBe(`M ${file}`);
    if (!hasChromium) return;
    const page = await openPage(/trace: (.*)/.exec(stdout)[1]);
    expect(await textsOf(page, '#divergence + .pair .head')).toEqual([
      expect.stringMatching(/refund_order.*1002/),
    ]);
  });
});
