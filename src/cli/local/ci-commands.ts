import { type Command, Option } from 'commander';
import { withPrestarted } from '../../agent/prestarted.js';
import type { Prestarted } from '../../process/worker.js';

import { type Context, type Flags, repeated, subcommand } from '../command.js';
import type { InitFlags } from './init.js';

export function addCiCommands(parent: Command, context: Context): Command {
  const ci = subcommand(parent, 'ci', 'set up the pull request check, and run it here', [
    'dystopic ci init',
    'dystopic ci review',
  ]);

  subcommand(
    ci,
    'init',
    'write the workflow and, if there is none, a config that fits this repository',
    ['dystopic ci init', 'dystopic ci init --config agents/support/dystopic.yaml'],
  )
    .option('--config <file>', 'the config (default: dystopic.yaml)')
    .option(
      '--action <owner/repo@ref>',
      'where you host the Action (default: copy it into the repository)',
    )
    .option(
      '--owner <@user or @org/team>',
      'who must review changes to the gate, for CODEOWNERS; may be repeated',
      repeated,
    )
    .option('--force', "replace the workflow and the Action's copy; never a config")
    .option('--platform-suite', 'write no config: the platform holds the suite and the gate')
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
      'the branch to merge into; its harness gates (default: the default branch)',
    )
    .option('--head <ref>', 'the commit to review (default: the working tree as it is)')
    .addOption(
      new Option('--head-only', 'run head alone; only the floor applies').conflicts([
        'base',
        'prNumber',
      ]),
    )
    .option('--config <file>', 'the config (default: dystopic.yaml)')
    .option('--suite <name>', 'the suite to run (default: "default")')
    .option('--scenario <name>', 'run only this scenario; may be repeated', repeated)
    .option('--sample <n>', 'run only n scenarios, spread over the suite')
    .option('--seed <n>', 'choose the same sample as an earlier run that printed this seed')
    .option('--repeats <n>', "trials per scenario and side (default: the suite's, or 1)")
    .option('--concurrency <n>', 'trials at once')
    .option(
      '--timeout-minutes <n>',
      'a hard time limit (default: go on while trials keep finishing)',
    )
    .option('--max-trials <n>', 'the most trials to spend')
    .option('--fresh', 'reuse no stored result')
    .option('--accept', "accept head's changes to the harness")
    .addOption(
      new Option('--plan', 'say what would run, and run nothing').conflicts(['html', 'junit']),
    )
    .option('--json', 'print the review as JSON, and the report on stderr')
    .option('--html <file>', 'write the HTML report')
    .option('--junit <file>', 'write JUnit XML')
    .option('--repo <owner/name>', 'the repository, for the report')
    .option('--pr-number <n>', 'the pull request, for the report')
    .option('--branch <name>', 'the branch, for the report')
    .option(
      '--platform-suite',
      'have the platform review the pushed commit, with its suite and gate',
    )
    .addHelpText(
      'after',
      '\nExit codes: 0 pass or neutral, 1 blocked or error, 2 usage or preflight error.',
    )
    .action(async (_, command: Command) => {
      const flags = command.optsWithGlobals<Flags>();
      const run = async (prestarted?: Prestarted[]) =>
        (await import('./review.js')).review(flags, context.dist, prestarted);
      context.exitCode = await (flags.platformSuite
        ? (await import('../platform/review.js')).reviewWithPlatform(flags, context.dist)
        : flags.plan
          ? run()
          : withPrestarted(context.dist, run));
    });
  return ci;
}
