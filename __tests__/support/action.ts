import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect } from '@jest/globals';
import { parse } from 'yaml';
import { pullRequest } from './github/events.js';
import { newFolder, projectRoot, writeFiles } from './folders.js';
import { FakeGitHub, TOKEN } from './github/api.js';
import { casesByName, startBundle } from './processes.js';
import { FakeStorage } from './github/storage.js';

export const manifest = parse(readFileSync(join(projectRoot, 'action.yml'), 'utf8'));

/** A new one for each test. */
export let github, storage;
beforeEach(async () => {
  [github, storage] = await Promise.all([new FakeGitHub().start(), new FakeStorage().start()]);
});
afterEach(() => {
  for (const server of [github, storage]) server.stop();
  expect(github.violations).toEqual([]);
});

/** Starts the committed bundle the way the runner does. It is offered the cache and artifacts `withStorage`. */
export function startAction(repo, options = {}) {
  const { event = pullRequest(repo), inputs = {}, env = {}, depth = 1, api = github } = options;
  const workspace = options.workspace ?? repo.checkOut(event.sha, { depth });
  const [files, temp] = [newFolder(), newFolder()];
  const payload = typeof event.payload === 'string' ? event.payload : JSON.stringify(event.payload);
  writeFiles(files, { event: payload, output: '', summary: '', env: '' });

  const defaults = Object.entries(manifest.inputs).map(([name, input]) => [
    name,
    input.default ?? '',
  ]);
  const given = Object.entries({
    ...Object.fromEntries(defaults),
    'github-token': TOKEN,
    ...inputs,
  });
  const { child, finished } = startBundle('action', [], {
    cwd: workspace.path,
    env: {
      ...Object.fromEntries(
        given.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, String(value)]),
      ),
      GITHUB_ACTIONS: 'true',
      GITHUB_ACTOR: 'Codertocat',
      GITHUB_API_URL: api.apiUrl,
      GITHUB_SERVER_URL: 'https://github.example',
      GITHUB_REPOSITORY: 'Codertocat/Hello-World',
      GITHUB_RUN_ID: '100',
      GITHUB_EVENT_NAME: event.name,
      GITHUB_SHA: event.sha,
      GITHUB_REF: event.ref,
      GITHUB_WORKSPACE: workspace.path,
      GITHUB_EVENT_PATH: join(files, 'event'),
      GITHUB_OUTPUT: join(files, 'output'),
      GITHUB_STEP_SUMMARY: join(files, 'summary'),
      GITHUB_ENV: join(files, 'env'),
      RUNNER_TEMP: temp,
      ...(options.withStorage && storage.envFor(event.ref)),
      ...env,
    },
  });

  const result = finished.then(({ code, stdout, stderr }) => {
    const written = readFileSync(join(files, 'output'), 'utf8').matchAll(
      /^(.+)<<(.+)\n([^]*?)\n\2$/gm,
    );
    const outputs = Object.fromEntries([...written].map(([, name, , value]) => [name, value]));
    const review =
      outputs['review-json'] && JSON.parse(readFileSync(outputs['review-json'], 'utf8'));
    const commands = commandsIn(stdout + stderr);
    const named = (name) => commands.filter(({ command }) => command === name);
    return {
      code,
      log: stdout + stderr,
      outputs,
      review,
      cases: casesByName(review),
      summary: readFileSync(join(files, 'summary'), 'utf8'),
      commands,
      errors: named('error'),
      warnings: named('warning'),
      notices: named('notice'),
      workspace,
    };
  });
  return { child, result, temp };
}

export function runAction(repo, options = {}) {
  return startAction(repo, options).result;
}

/** Reads a log by the runner's rules: `::` after any leading space, `##[` anywhere, CR ends a line. */
export function commandsIn(log) {
  return log.split(/\r\n?|\n/).flatMap((line) => {
    const match =
      /^\s*::([\w-]+) ?(.*?)::(.*)$/.exec(line) ?? /##\[([\w-]+) ?(.*?)\](.*)$/.exec(line);
    if (!match) return [];
    const [, command, properties, message] = match;
    const unescape = (text) => text.replace(/%(25|0D|0A|3A|2C)/g, decodeURIComponent);
    const pairs = properties
      .split(',')
      .filter(Boolean)
      .map((pair) => pair.split(/=(.*)/, 2).map(unescape));
    return { command, message: unescape(message), ...Object.fromEntries(pairs) };
  });
}

/** The `/dystopic` command that the sticky comment offers. */
export function offered(verb) {
  return new RegExp(`^/dystopic ${verb} .*$`, 'm').exec(github.ownComments.at(-1).body)?.[0];
}

export function say(login, body, rest = {}) {
  return github.addComment({ login, type: login.endsWith('[bot]') ? 'Bot' : 'User' }, body, rest);
}
