import { type Command, Option } from 'commander';
import { type EarlyStart, withPrestarted } from '../../agent/prestarted.js';

import { type Context, type Flags, repeated, subcommand } from '../command.js';
import type { InitFlags } from './init.js';

export function addCiCommands(parent: Command, context: Context): Command {
  const ci = subcommand(parent, 'ci', 'set up the pull request check, or run it locally', [
    'dystopic ci init',
    'dystopic ci review',
  ]);

  subcommand(
    ci,
    'init',
    'write the GitHub workflow, and a starter config if the repository has none',
    ['dystopic ci init', 'dystopic ci init --config agents/support/dystopic.yaml'],
  )
    .option('--config <file>', 'the config file (default: dystopic.yaml)')
    .option(
      '--action <owner/repo@ref>',
      'use the Action from this repository and ref (default: copy the Action into your repository)',
    )
    .option(
      '--owner <@user or @org/team>',
      'add this owner to CODEOWNERS, to review changes to the workflows and the Action; may be repeated',
      repeated,
    )
    .option(
      '--force',
      'overwrite the workflow and the copy of the Action (a config is never overwritten)',
    )
    .option(
      '--platform-suite',
      'use the suite and gate stored on the platform, and write no config',
    )
    .action(async (flags: InitFlags) => {
      context.exitCode = await (await import('./init.js')).init(flags, context.dist);
    });

  subcommand(ci, 'review', 'run the suite on base and head, compare them and apply the gate', [
    'dystopic ci review                        the working tree against the default branch',
    'dystopic ci review --head-only --scenario refund-denied',
    'dystopic ci review --base main --head HEAD --html report.html --junit junit.xml',
  ])
    .option(
      '--base <ref>',
      'the branch to merge into, which supplies the scenarios and the gate (default: the default branch)',
    )
    .option(
      '--head <ref>',
      'the commit to review (default: the working tree, including uncommitted changes)',
    )
    .addOption(
      new Option(
        '--head-only',
        'run head without comparing it to base; only gate.block_on_min_pass_rate can block',
      ).conflicts(['base', 'prNumber']),
    )
    .option('--config <file>', 'the config file (default: dystopic.yaml)')
    .option('--suite <name>', 'the suite to run (default: "default")')
    .option('--scenario <name>', 'run only this scenario; may be repeated', repeated)
    .option('--sample <n>', 'run only n scenarios, spread over the suite')
    .option('--seed <n>', 'repeat an earlier --sample, using the seed that it printed')
    .option(
      '--repeats <n>',
      'how many times to run each scenario on base and on head (default: as the suite specifies, or 1)',
    )
    .option('--concurrency <n>', 'how many trials to run in parallel')
    .option(
      '--timeout-minutes <n>',
      'a hard time limit (default: continue as long as trials keep finishing)',
    )
    .option('--max-trials <n>', 'the maximum number of trials to run')
    .option('--fresh', 'run every trial again instead of reusing stored results')
    .option('--accept', "accept head's changes to the test setup (scenarios, tools, scorers, gate)")
    .addOption(
      new Option('--plan', 'show what would run, without running it').conflicts(['html', 'junit']),
    )
    .option('--json', 'print the review as JSON, and the text report on stderr')
    .option('--html <file>', 'write the HTML report')
    .option('--junit <file>', 'write JUnit XML')
    .option('--repo <owner/name>', 'the repository name to show in the report')
    .option('--pr-number <n>', 'the pull request number to show in the report')
    .option('--branch <name>', 'the branch name to show in the report')
    .option(
      '--platform-suite',
      'have the platform review the pushed commit, with the suite and gate stored there',
    )
    .addHelpText(
      'after',
      '\nExit codes: 0 pass or neutral, 1 blocked or error, 2 nothing ran (such as a bad flag or config).',
    )
    .action(async (_, command: Command) => {
      const flags = command.optsWithGlobals<Flags>();
      const run = async (early?: EarlyStart) =>
        (await import('./review.js')).review(flags, context.dist, early);
      context.exitCode = await (flags.platformSuite
        ? (await import('../platform/review.js')).reviewWithPlatform(flags, context.dist)
        : flags.plan
          ? run()
          : withPrestarted(context.dist, run));
    });
  return ci;
}
