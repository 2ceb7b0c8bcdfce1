// The targets that need no peer.
import * as airline from '../tau-airline/suite.mjs';
import { action, airlineFiles, both, cli, project, pullRequest } from './ours.mjs';
import { INSTANT, SLOW_IMPORT } from './work.mjs';

const instant = (amount) =>
  both(pullRequest(project('agent.mjs', INSTANT, amount)), `pass — ${2 * amount} trials`);

/** 500 replayed conversations a side, on a world of 3 MB. */
function airlineTrials() {
  return both(pullRequest(airlineFiles(500, airline.config({ TRIAL: '0' }))), 'pass — 1000 trials');
}

const underMemoryCap = ({ cli, action }) => ['MB', Math.max(cli.megabytes, action.megabytes), 500];

function scales(results, earlier) {
  const small = earlier['N = 1000'];
  return [
    ...(small ? [['times N = 1000', results.cli.seconds / small.cli.seconds, 12]] : []),
    underMemoryCap(results),
  ];
}

export default [
  {
    title: 'Python with a 1 s import, N = 100',

    jobs() {
      const repository = (isolate) =>
        pullRequest(
          project('agent.py', SLOW_IMPORT, 100, {
            agent: { entrypoint_file: 'agent.py', isolate },
          }),
        );
      return {
        ...both(repository(false), 'pass — 200 trials'),
        'a process per trial': { ...cli(repository(true), 'pass — 200 trials'), isSlow: true },
      };
    },
    targets: (results) => [
      [
        'share of a process per trial',
        results.cli.seconds / results['a process per trial'].seconds,
        0.1,
      ],
    ],
  },
  {
    title: 'Base already stored, N = 100',
    jobs: () =>
      both(pullRequest(project('agent.mjs', INSTANT, 100)), 'pass — 100 trials.* 100 reused', {
        stored: true,
      }),
  },
  {
    title: 'Nothing in paths changed, base stored, N = 100',
    jobs: () =>
      both(
        pullRequest(project('agent.mjs', INSTANT, 100, { paths: 'agent.mjs' })),
        'pass — 0 trials',
        { stored: true },
      ),
    targets: ({ action }) => [['seconds', action.seconds, 0.5]],
  },
  {
    title: 'Fork skip',
    jobs: () => ({
      action: action(pullRequest(project('agent.mjs', INSTANT, 100)), 'skipped \\(fork', {
        fork: true,
      }),
    }),
    targets: ({ action }) => [['seconds', action.seconds, 0.2]],
  },
  { title: 'N = 1000', jobs: () => instant(1000) },
  { title: 'N = 10000', jobs: () => instant(10_000), targets: scales },
  ...(airline.hasData
    ? [{ title: '1,000 airline trials', jobs: airlineTrials, targets: scales }]
    : []),
];
