import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cases, COMMAND } from './work.mjs';

export const PEERS = ['evalite@0.19.0', 'vitest@4', 'promptfoo@0.126.0'];

const home = process.env.PEERS_DIR ?? join(tmpdir(), 'dystopic-bench-peers');
const program = (name) => join(home, 'node_modules/.bin', name);

export function installPeers() {
  if (existsSync(program('promptfoo'))) return;
  console.error(`Installing ${PEERS.join(', ')} in ${home}…`);
  mkdirSync(home, { recursive: true });
  // evalite's better-sqlite3 does not compile on Node 26, and its in-memory storage needs none.
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', '--prefix', home, ...flags, ...PEERS], {
    stdio: ['ignore', 2, 2],
  });
}

const folders = [];
process.on('exit', () => folders.forEach((folder) => rmSync(folder, { recursive: true })));

/** Inside `home`, where the peers' imports are found. */
function project(files) {
  const folder = mkdtempSync(join(home, 'work-'));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Both sides in one file, with no database and no table, which is as fast as it goes. */
export function evalite(agent, amount, concurrency) {
  const cwd = project({
    'base.mjs': agent,
    'head.mjs': agent,
    'cases.json': JSON.stringify(cases(amount)),
    'evalite.config.mjs': `import { createInMemoryStorage } from 'evalite/in-memory-storage';
export default { storage: createInMemoryStorage, maxConcurrency: ${concurrency} };`,
    'orders.eval.ts': `import { readFileSync } from 'node:fs';
import { evalite } from 'evalite';
import * as base from './base.mjs';
import * as head from './head.mjs';

const data = JSON.parse(readFileSync('cases.json', 'utf8')).map((each) => ({ input: each.said, expected: each }));
const scorers = [
  { name: 'contains', scorer: ({ output, expected }) => Number(output.includes(expected.wanted)) },
  { name: 'lacks', scorer: ({ output, expected }) => Number(!output.includes(expected.banned)) },
];
for (const [name, { run }] of Object.entries({ base, head }))
  evalite(name, { data, scorers, task: (said) => run({ user_instruction: said }) });`,
  });
  return {
    command: program('evalite'),
    args: ['run', '--threshold', '100', '--hideTable'],
    cwd,
    env: { NO_COLOR: '1' },
    check: (code, output) => code === 0 && new RegExp(`Evals +${2 * amount}\\b`).test(output),
  };
}

export function promptfoo(agent, amount, concurrency) {
  const isCommand = agent === COMMAND;
  const sides = ['base', 'head'];
  const provider = (side) => `import { run } from './${side}.mjs';
export default class {
  id = () => '${side}';
  callApi = async (said) => ({ output: await run({ user_instruction: said }) });
}`;
  const cwd = project({
    ...Object.fromEntries(
      sides.flatMap((side) =>
        isCommand
          ? [[`${side}.cjs`, agent]]
          : [
              [`${side}.mjs`, agent],
              [`${side}-provider.mjs`, provider(side)],
            ],
      ),
    ),
    'promptfooconfig.json': JSON.stringify({
      prompts: ['{{said}}'],
      providers: sides.map((side) =>
        isCommand ? `exec: node ${side}.cjs` : `file://${side}-provider.mjs`,
      ),
      tests: cases(amount).map(({ said, wanted, banned }) => ({
        vars: { said },
        assert: [
          { type: 'contains', value: wanted },
          { type: 'not-contains', value: banned },
        ],
      })),
    }),
  });
  return {
    command: program('promptfoo'),
    args: [
      'eval',
      '--no-cache',
      '--no-write',
      '--no-table',
      '--no-progress-bar',
      ...(concurrency ? ['--max-concurrency', concurrency] : []),
    ],
    cwd,
    env: {
      NO_COLOR: '1',
      PROMPTFOO_CONFIG_DIR: join(cwd, '.promptfoo'),
      PROMPTFOO_DISABLE_TELEMETRY: '1',
      PROMPTFOO_DISABLE_UPDATE: '1',
    },
    check: (code, output) =>
      code === 0 && output.replaceAll(',', '').includes(`${2 * amount} passed`),
  };
}
