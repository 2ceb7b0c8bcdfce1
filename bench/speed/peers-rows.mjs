// The same agent and assertions in each tool. A target is `[what, value, the most it may be]`.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { action, cli, project, pullRequest } from './ours.mjs';
import { evalite, promptfoo } from './peers.mjs';
import { COMMAND, INSTANT, WAITING } from './work.mjs';

function everyTool(agent, amount, concurrency) {
  const repository = pullRequest(project('agent.mjs', agent, amount));
  const isSlow = agent === WAITING && !concurrency;
  const expected = `pass — ${2 * amount} trials`;
  return {
    cli: cli(repository, expected, { args: concurrency ? ['--concurrency', concurrency] : [] }),
    action: action(repository, expected, { inputs: { concurrency } }),
    evalite: { ...evalite(agent, amount, concurrency), isSlow },
    promptfoo: { ...promptfoo(agent, amount, concurrency), isSlow },
  };
}

function shareOfBestPeer({ cli, evalite, promptfoo }, figure) {
  return cli[figure] / Math.min(evalite[figure], promptfoo[figure]);
}

export default [
  ...[10, 100, 1000].map((amount) => ({
    title: `Instant agent, N = ${amount}`,
    jobs: () => everyTool(INSTANT, amount),
    targets: (results) => [
      ["share of the fastest peer's time", shareOfBestPeer(results, 'seconds'), 0.5],
      ["share of the smallest peer's memory", shareOfBestPeer(results, 'megabytes'), 1],
    ],
  })),
  {
    title: 'Agent waits 500 ms, N = 100, defaults',

    jobs: () => everyTool(WAITING, 100),
    targets: (results) => [
      ["share of the fastest peer's time", shareOfBestPeer(results, 'seconds'), 0.25],
    ],
  },
  {
    title: 'Agent waits 500 ms, N = 100, concurrency 32',
    jobs: () => everyTool(WAITING, 100, 32),
    targets: ({ cli }) => [['times the floor of 3.5 s', cli.seconds / 3.5, 1.15]],
  },
  {
    title: 'A process per trial, N = 100',
    jobs() {
      const repository = pullRequest(
        project('agent.cjs', COMMAND, 100, { agent: { run_command: 'node agent.cjs' } }),
      );
      return {
        cli: cli(repository, 'pass — 200 trials'),
        action: action(repository, 'pass — 200 trials'),
        xargs: {
          command: 'xargs',
          args: [
            '-P',
            Math.min(32, 4 * availableParallelism()),
            '-n',
            1,
            'node',
            join(repository, 'agent.cjs'),
          ],
          input: '1000\n'.repeat(200),
          check: (code, output) => code === 0 && output.match(/on its way/g).length === 200,
        },
        promptfoo: promptfoo(COMMAND, 100),
      };
    },
    targets: ({ cli, xargs }) => [['times xargs', cli.seconds / xargs.seconds, 1.15]],
  },
];
