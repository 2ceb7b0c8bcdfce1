import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { manifest } from '../../support/action.js';
import { newFolder, projectRoot } from '../../support/folders.js';
import { callCli } from '../../support/in-process-cli.js';
import { PAGES, read } from '../../support/manual.js';
import { reviewWithCli } from '../../support/processes.js';
import { pullRequestRepo } from '../../support/repo.js';

test('the README’s config and agent catch a harmful pull request', async () => {
  const blocks = [...read('README.md').matchAll(/```(?:yaml|js)\n([^]*?)```/g)];
  const [, config, agent] = blocks.map(([, text]) => text);
  const repo = pullRequestRepo(
    { 'dystopic.yaml': config, 'agent.mjs': agent },
    { 'agent.mjs': agent.replace('> 30', '> 90') },
  );
  expect((await reviewWithCli(repo)).review.blocking_reasons).toEqual([
    '1 case(s) regressed: refund-denied',
  ]);
});

test('the manual lists exactly the inputs and outputs of action.yml', () => {
  const namesUnder = (heading) => {
    const section = read('docs/reference/action.md').split(`## ${heading}`)[1].split('\n## ')[0];
    return [...section.matchAll(/^\| `([\w-]+)`/gm)].map(([, name]) => name).sort();
  };
  expect(namesUnder('Inputs')).toEqual(Object.keys(manifest.inputs).sort());
  expect(namesUnder('Outputs')).toEqual(Object.keys(manifest.outputs).sort());
});

test('the manual gives each default of action.yml', () => {
  const rows = read('docs/reference/action.md').matchAll(/^\| `([\w-]+)` +\| `([^`]+)` +\|/gm);
  const literal = Object.entries(manifest.inputs).flatMap(([name, input]) =>
    /^[^$]/.test(input.default ?? '') ? [[name, input.default]] : [],
  );
  expect(
    Object.fromEntries(
      [...rows].map(([, name, value]) => [name, value]).filter(([name]) => name in manifest.inputs),
    ),
  ).toEqual(Object.fromEntries(literal));
});

test('every command has help with an example, and the manual lists its flags', async () => {
  const manual = read('docs/reference/cli.md') + read('docs/platform/hosting.md');
  const folder = newFolder();
  const visit = async (words) => {
    const { code, stdout } = await callCli(folder, [...words, '--help']);
    expect([words, code, stdout]).toEqual([
      words,
      0,
      expect.stringMatching(/^Examples?:\n {2}(dystopic|odyssey) /m),
    ]);
    const flags = stdout.match(/(?<=^ {2})--[\w-]+/gm) ?? [];
    expect(flags.filter((flag) => !manual.includes(flag))).toEqual([]);
    const commands =
      stdout
        .split(/^Commands:/m)[1]
        ?.split(/^Example/m)[0]
        .match(/(?<=^ {2})(?!help)[\w-]+/gm) ?? [];
    const visited = [words.join(' ')];
    for (const name of commands) visited.push(...(await visit([...words, name])));
    return visited;
  };
  expect(await visit([])).toEqual(
    expect.arrayContaining(['ci init', 'odyssey runs export', 'demo']),
  );
});

test('the README lists every page', () => {
  const rows = read('README.md').matchAll(/^\| \[[^\]]+\]\(([^)]+)\) +\|/gm);
  expect(['README.md', ...rows.map(([, page]) => page)].sort()).toEqual(PAGES.toSorted());
});

test('the manual’s links lead somewhere', () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return (
          !existsSync(join(projectRoot, target)) || (anchor && !anchorsOf(target).includes(anchor))
        );
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
