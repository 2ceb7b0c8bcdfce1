import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { manifest, runAction } from '../support/action.js';
import { newFolder, projectRoot } from '../support/folders.js';
import { runCli } from '../support/processes.js';
import { pullRequestRepo } from '../support/repo.js';

const read = (file) => readFileSync(join(projectRoot, file), 'utf8');

test('the README’s config and agent catch a harmful pull request', async () => {
  const blocks = [...read('README.md').matchAll(/```(?:yaml|js)\n([^]*?)```/g)];
  const [, config, agent] = blocks.map(([, text]) => text);
  const repo = pullRequestRepo(
    { 'dystopic.yaml': config, 'agent.mjs': agent },
    { 'agent.mjs': agent.replace('> 30', '> 90') },
  );
  expect((await runAction(repo)).review.blocking_reasons).toEqual([
    '1 case(s) regressed: refund-denied',
  ]);
});

test('the manual lists exactly the inputs and outputs of action.yml', () => {
  const namesUnder = (heading) => {
    const section = read('docs/action.md').split(`## ${heading}`)[1].split('\n## ')[0];
    return [...section.matchAll(/^\| `([\w-]+)`/gm)].map(([, name]) => name).sort();
  };
  expect(namesUnder('Inputs')).toEqual(Object.keys(manifest.inputs).sort());
  expect(namesUnder('Outputs')).toEqual(Object.keys(manifest.outputs).sort());
});

test('the manual lists every flag', async () => {
  const { stdout } = await runCli(newFolder(), ['ci', 'review', '--help']);
  const flags = stdout.match(/(?<=^ {2})--[\w-]+/gm);
  expect(flags.length).toBeGreaterThan(10);
  expect(flags.filter((flag) => !read('docs/cli.md').includes(`\`${flag}`))).toEqual([]);
});
