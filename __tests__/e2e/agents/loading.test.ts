// What a launcher makes of the file that it loads. The other files here show how a review reports it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { SetupError } from '../../../src/agent/agent.js';
import { newFolder } from '../../support/folders.js';
import { launchJs, launchPython, trialOf } from '../../support/launchers.js';
import { ECHO, pythonAgent, pythonTest } from '../../support/python.js';

/** A review reports this kind of error as a side that cannot be set up. */
async function expectSetupError(launching, message) {
  await expect(launching).rejects.toThrow(SetupError);
  await expect(launching).rejects.toThrow(message);
}

describe('JS', () => {
  test('CommonJS loads', async () => {
    const code =
      'const api = { run: (task) => ({ final_response: `echo ${task.user_instruction}` }) }; module.exports = api;';
    expect(await trialOf(await launchJs(code, 'agent.cjs'), 'one')).toEqual({
      kind: 'reply',
      reply: { final_response: 'echo one' },
    });
  });

  test.each([
    ['another export', 'export function main() {}', /no function named "run" \(it exports main\)/],
    [
      'an exit while loading',
      'console.error("bad config"); process.exit(0);',
      /exited with code 0\nbad config/,
    ],
  ])('%s is an error', (_, code, message) => expectSetupError(launchJs(code), message));
});

describe('Python', () => {
  pythonTest.each([
    ['with the task alone', 'def run(task):\n    return "echo " + task["user_instruction"]'],
    [
      'saved with a byte-order mark and CRLF',
      `\ufeff${pythonAgent(ECHO).replaceAll('\n', '\r\n')}`,
    ],
  ])('an entrypoint runs: %s', async (_, code) => {
    expect(await trialOf(await launchPython(code), 'one')).toEqual({
      kind: 'reply',
      reply: 'echo one',
      warning: undefined,
    });
  });

  pythonTest.each([
    [
      'starts a thread (worker)',
      'import threading\nthreading.Thread(target=time.sleep, args=(99,), name="worker").start()',
    ],
    ['leaves anon_inode:[eventpoll] open', 'import asyncio\nloop = asyncio.new_event_loop()'],
    [
      'starts threads in native code',
      'import ctypes\nc = ctypes.CDLL(None)\nc.pthread_create(ctypes.byref(ctypes.c_ulong()), None, c.pause, None)',
    ],
  ])('an import that %s is not shared', async (obstacle, preamble) => {
    const log = join(newFolder(), 'imports');
    const counting = `with open(${JSON.stringify(log)}, "a") as log: log.write("x")`;
    const agent = await launchPython(pythonAgent(ECHO, `${counting}\n${preamble}`));
    for (const said of ['one', 'two'])
      expect(await trialOf(agent, said)).toEqual({
        kind: 'reply',
        reply: `echo ${said}`,
        warning: expect.stringContaining(
          `Importing the agent ${obstacle}, so each trial imports it anew`,
        ),
      });
    expect(readFileSync(log, 'utf8')).toHaveLength(3);
  });

  pythonTest.each([
    ['def run(:\n', /SyntaxError: .* \(at agent.py:1\)/],
    ['def main(task): pass', /it defines no function named "run"/],
    [
      'def run(task, context): pass',
      /run\(task, context\) cannot be called as run\(task, \*, proxy_url, run_token\)/,
    ],
    ['import os\nos.environ["SHOP_KEY"]', /name it in agent.required_env/],
    ['from dystopic.odyssey import proxy_call', /The hosted product's SDK is not supported/],
    ['import sys\nsys.exit("no key")', /SystemExit: no key \(at agent.py:2\)/],
  ])('%j is an error that says why', (code, message) =>
    expectSetupError(launchPython(code), message),
  );

  pythonTest('so is an interpreter that does not exist', () =>
    expectSetupError(launchPython('', 'python9.9'), /There is no Python at python9.9/),
  );
});
