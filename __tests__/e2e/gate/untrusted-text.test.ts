// Seeded random text and secrets go through the Action's bundle, and every surface is read back.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { beforeAll, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { parse as parseJunit } from 'junit2json';
import MarkdownIt from 'markdown-it';
import { commandsIn, runAction } from '../../support/action.js';
import { inChromium, openPage, textsOf } from '../../support/browser.js';
import { agent, GOOD, project } from '../../support/fixtures.js';
import { newFolder } from '../../support/folders.js';
import { FakeGitHub } from '../../support/github/api.js';
import { hostile, SEED } from '../../support/hostile.js';
import { pullRequestRepo } from '../../support/repo.js';
import { timesOf } from '../../support/soak.js';

const HARNESS = {
  scenarios: 'all.json',
  tools: [
    {
      name: 'store',
      handler: 'code.mjs',
      input_schema: { additionalProperties: { type: 'string' } },
    },
  ],
  world: { note: {} },
  ledger_schema: { entities: [{ type: 'note', fields: [{ name: 'strict', enum: ['ok'] }] }] },
  gate: { block_on_regression: true, confirm: false },
};

const CODE = `export function store(args, { world }) {
  if (args.fail) throw new Error(args.fail);
  world.note[args.id ?? 'a'] = args;
  return args;
}
export default ({ final_response: reply }) => ({ pass: reply.startsWith('echo'), reason: reply });`;

/** By the scenario's turn, it sends `text` down one of the ways that lead to a report. */
const spreading = (text) =>
  agent(`const text = ${text};
  switch (task.input % 5) {
    case 0: return \`no \${text}\`;
    case 1: throw new Error(text);
    case 2: await callTool('store', { id: text, [text]: text }); await callTool('store', { [text]: 1 }); return 'no';
    case 3: await callTool('store', { fail: text }); await callTool('store', { strict: text }); return 'no';
    case 4: return { final_response: 'no', messages: [{ tool_calls: [{ name: text, arguments: text }] }] };
  }`);

async function surfacesOf(texts, head, env = {}) {
  const scenarios = texts.map((text, input) => ({
    name: `${input}x${text}x`,
    user_instruction: `x${text}x`,
    input,
    scorers: [{ type: 'custom', name: `x${text}x`, module: 'code.mjs' }],
  }));
  const files = project(HARNESS, {
    'all.json': JSON.stringify(scenarios),
    'code.mjs': CODE,
    'agent.mjs': GOOD,
  });
  const [api, store] = [await new FakeGitHub().start(), newFolder()];
  const repo = pullRequestRepo(files, { 'agent.mjs': head });
  const result = await runAction(repo, { api, env: { ...env, DYSTOPIC_CACHE_DIR: store } });
  api.stop();
  expect([result.review.error, result.review.diff.regressions]).toEqual([null, texts.length]);
  return {
    ...result,
    store,
    pages: [result.summary, api.comments[0].body, api.checks[0].output.summary],
  };
}

const texts = await fc.sample(hostile, { seed: SEED, numRuns: timesOf(120, 400) });
let run;
beforeAll(async () => {
  run = await surfacesOf(texts, spreading('said'));
});

test('in the log, no text is a command or an escape sequence', () => {
  expect(commandsIn(run.log).map(({ command }) => command)).toEqual([
    'add-mask',
    'error',
    ...Array(10).fill('warning'),
    'notice',
  ]);
  expect(run.log).not.toMatch(/[^\P{Cc}\n\t]|\u202e/u);
});

test('in the comment, the check run and the summary, no text is markup, a link or a mention', () => {
  const markdown = new MarkdownIt({ html: true, linkify: true });
  const flatten = (tokens) => tokens.flatMap((token) => [token, ...flatten(token.children ?? [])]);
  for (const page of run.pages) {
    const tokens = flatten(markdown.parse(page.replace(/^<!-- dystopic:.*\n/, ''), {}));
    const where = (pattern) => tokens.filter(({ type }) => pattern.test(type));
    const tags = where(/^html/).flatMap(({ content }) => content.match(/<\/?[^\s>]*/g));
    expect(new Set(tags)).toEqual(
      new Set(['<details', '</details', '<summary', '</summary', '<sub', '</sub']),
    );
    expect(
      where(/^link_open/).filter(
        (link) => !link.attrGet('href').startsWith('https://github.example/'),
      ),
    ).toEqual([]);
    expect([where(/^(image|hr|em|s_|ordered)/), where(/^heading_open/).length]).toEqual([[], 1]);
    expect(
      where(/^text/)
        .map(({ content }) => content)
        .join('\n'),
    ).not.toMatch(/@\w|#\d|\bGH-\d|:\w+:/);
  }
});

test('in JUnit, no text adds or breaks an element', async () => {
  const xml = readFileSync(run.outputs.junit, 'utf8');
  const [{ testcase }] = (await parseJunit(xml)).testsuite;
  expect(testcase.map(({ failure }) => failure.length)).toEqual(Array(texts.length + 1).fill(1));
  expect(xml).not.toMatch(/[^\P{Cc}\n\t]|[\uffff\p{Cs}]/u);
});

inChromium('in the HTML report', () => {
  test('no text adds an element, runs or loads anything', async () => {
    const page = await openPage(pathToFileURL(run.outputs.report).href);
    for (const { case_id: name } of run.review.cases
      .filter((each) => each.case_id.includes('<'))
      .slice(0, timesOf(10, 25))) {
      await page.evaluate(
        (hash) => (globalThis.location.hash = hash),
        new URLSearchParams({ case: name }).toString(),
      );
      await page
        .getByRole('heading', { level: 2 })
        .filter({ hasText: new RegExp(`^${parseInt(name, 10)}x`) })
        .waitFor();
      await page.getByRole('heading', { name: 'Conversation' }).waitFor();
      expect(await page.locator('img, failure, body > div script').count()).toBe(0);
    }
    expect(await textsOf(page, 'h1')).toEqual([
      expect.stringContaining(`${texts.length} of ${texts.length}`),
    ]);
  });
});

test('no part of a secret reaches a surface, a file or the store', async () => {
  const letters = fc.constantFrom(...'abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789');
  const word = fc
    .string({ unit: letters, minLength: 10, maxLength: 10 })
    .map((rest) => `7k${rest}`);
  const joint = fc.constantFrom('-', '/', '+', '"', '\\', ' ', '&', '\n', 'é');
  const secret = fc.tuple(fc.array(word, { minLength: 1, maxLength: 14 }), joint);
  const secrets = await fc.sample(secret, { seed: SEED, numRuns: 40 });
  const env = Object.fromEntries(
    secrets.map(([words, by], index) => [`OPENAI_KEY_${index}`, words.join(by)]),
  );
  const spellings = `[
    (value) => value,
    (value) => 'x'.repeat(49_990) + value,
    (value) => JSON.stringify(JSON.stringify({ key: value })),
    (value) => 'https://x.example/?' + new URLSearchParams({ key: value }) + '&again=' + encodeURIComponent(value),
    (value) => value.slice(0, 4) + '\\u001b[1m' + value.slice(4),
    (value) => 'Basic ' + Buffer.from('me:' + value).toString('base64'),
  ]`;
  // The counts share no factor, so each way meets each spelling, with two secrets or more.
  const text = `${spellings}[task.input % 6](process.env['OPENAI_KEY_' + (task.input % 37)])`;
  const { log, pages, outputs, store } = await surfacesOf(
    Array(timesOf(60, 240)).fill('a'),
    spreading(text),
    env,
  );

  const read = (path) => readFileSync(path, 'utf8');
  const html = read(outputs.report);
  const stored = readdirSync(store, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  const surfaces = {
    log,
    pages: pages.join().replace(/[\\\u2060]/g, ''),
    html,
    traces: [...html.matchAll(/"text\/plain"[^>]*>([^<]+)/g)]
      .map(([, pack]) => gunzipSync(Buffer.from(pack, 'base64')))
      .join(),
    junit: read(outputs.junit),
    json: read(outputs['review-json']),
    store: stored.map((name) => read(join(store, name))).join(),
  };
  const parts = secrets.flatMap(([words]) =>
    words.flatMap((each) => [each.slice(0, 8), each.slice(4)]),
  );
  for (const [name, content] of Object.entries(surfaces)) {
    expect([name, content.includes('***')]).toEqual([name, true]);
    const leaks = parts.filter((part) => content.includes(part));
    expect([
      name,
      leaks
        .slice(0, 3)
        .map((part) => content.slice(content.indexOf(part) - 60, content.indexOf(part) + 60)),
    ]).toEqual([name, []]);
  }
});
