import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@cfworker/json-schema';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { projectRoot } from '../support/folders.js';

const read = (file) => readFileSync(join(projectRoot, file), 'utf8');
const fits = (kind, text) =>
  new Validator(JSON.parse(read(`dist/${kind}.schema.json`)), { defaultDraft: '7' }).validate(
    parse(text),
  ).valid;

const shipped = ['examples', 'templates'].flatMap((folder) =>
  readdirSync(join(projectRoot, folder), { recursive: true }).map((name) => join(folder, name)),
);

test.each(shipped.filter((file) => /(dystopic|scenarios)\.yaml$/.test(file)))(
  '%s fits its schema',
  (file) => {
    expect(fits(file.endsWith('dystopic.yaml') ? 'config' : 'scenarios', read(file))).toBe(true);
  },
);

test.each([
  ['gate: { block_on_regression: yes }', true],
  ['paths: src/**', true],
  ['gate:\nconstraints:', true],
  ['scenarios: [more.csv, { name: 007, must_say: 30, constraints: Never swears. }]', true],
  [
    'tools: [{ type: function, function: { name: a, parameters: { type: object } }, response: 1 }]',
    true,
  ],
  ['models: { judge: openai/any, user: { id: a, base_url: "http://localhost" } }', true],
  ['gate: { block_on_regressions: true }', false],
  ['gate: { block_on_regression: perhaps }', false],
  ['scenarios: [{ name: a, must_sya: b }]', false],
  ['constraints: [{ type: contain, value: a }]', false],
  ['constraints: [{ type: tool_called }]', false],
  ['tools: [{ name: a, ledger_read: { op: put, entity_type: b } }]', false],
  ['model: gpt', false],
])('%s: %s', (text, isValid) => {
  expect(fits('config', `agent: { entrypoint_file: agent.mjs }\n${text}`)).toBe(isValid);
});
