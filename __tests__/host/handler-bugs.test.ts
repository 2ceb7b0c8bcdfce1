import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import { newFolder, projectRoot } from '../support/folders.js';

const BUGS = [
  'world.order.none.status',
  'missing()',
  "throw new TypeError('boom')",
  "JSON.parse('{')",
  "new Date('never').toISOString()",
  "decodeURIComponent('%')",
  'structuredClone(() => 1)',
  'await Promise.any([])',
  "fs.readFileSync('no-such-file')",
  "await fs.promises.readFile('no-such-file')",
  "await import('no-such-package')",
  "childProcess.execSync('exit 3')",
  "await fetch('not an address')",
  "throw new Error('Connection error.', { cause: Object.assign(new Error(), { code: 'ECONNREFUSED' }) })",
  'assert.equal(1, 2)',
  'Object.setPrototypeOf(world, {})',
  '1234567890123456789n + 1',
  'await Promise.reject()',
];

const REFUSALS = [
  "throw new Error('No such order.')",
  "throw new (class NotFound extends Error {})('No such order.')",
  "throw Object.assign(new Error('No such order.'), { code: 'ERR_NOT_FOUND', status: 404 })",
  "throw 'No such order.'",
  "throw { message: 'No such order.' }",
  "try { JSON.parse('{') } catch (cause) { throw new Error('No such order.', { cause }) }",
];

// In a process of its own, since Node's errors are not instances of the classes that Jest gives a test.
test('a bug is thrown on, and a refusal is an answer that changes nothing', () => {
  const handlers = [...BUGS, ...REFUSALS].map(
    (code) => `async (_, { world }) => { world.order.a.status = 'refunded'; ${code}; }`,
  );
  const folder = newFolder();
  buildSync({
    entryPoints: [join(projectRoot, 'src/host/tools/run-handler.ts')],
    outfile: join(folder, 'run-handler.mjs'),
    bundle: true,
    format: 'esm',
    platform: 'node',
  });
  const script = `import assert from 'node:assert';
    import childProcess from 'node:child_process';
    import fs from 'node:fs';
    import { runHandler } from './run-handler.mjs';
    const results = [];
    for (const handler of [${handlers}])
      results.push(await runHandler(handler, {}, { order: { a: {} } }, {}).catch((error) => error.message));
    console.log(JSON.stringify(results));`;
  const results = JSON.parse(
    execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: folder }),
  );
  const refusal = {
    via: 'handler',
    response: { error: { message: 'No such order.' } },
    declined: 'No such order.',
    world: { order: { a: {} } },
  };
  expect([...BUGS, ...REFUSALS].map((code, index) => [code, results[index]])).toEqual([
    ...BUGS.map((code) => [code, expect.stringMatching(/^its handler threw /)]),
    ...REFUSALS.map((code) => [code, refusal]),
  ]);
});
