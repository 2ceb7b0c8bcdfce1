import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command, Option } from 'commander';

const REVIEW_EXAMPLES = `
Examples:
  dystopic ci review                        the working tree against the default branch
  dystopic ci review --base main --head HEAD --json > review.json
  dystopic ci review --head-only --scenario refund-denied

Exit codes: 0 pass or neutral, 1 blocked or error, 2 usage or preflight error.`;

/** Returns the exit code. Each command's code is loaded only when it is called. */
export async function runCommandLine(args: string[], dist: string): Promise<number> {
  let exitCode = 1;
  const { version } = JSON.parse(readFileSync(join(dirname(dist), 'package.json'), 'utf8')) as {
    version: string;
  };
  const program = new Command('dystopic')
    .description('Stops a pull request from making an AI agent worse.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('(add --help for usage)');

  const odyssey = program.command('odyssey').description('the same as the "odyssey" command');
  for (const parent of [program, odyssey]) {
    describeReview(
      parent.command('ci').description('the pull request check').command('review'),
    ).action(async (options: Record<string, unknown>) => {
      exitCode = await (await import('./review.js')).review(options, dist);
    });
  }

  program
    .command('demo')
    .description('review a harmful commit in a throwaway repository; needs no key or network')
    .addHelpText('after', '\nExample:\n  dystopic demo')
    .action(async () => {
      exitCode = await (await import('./demo.js')).demo(dist);
    });

  await program.parseAsync(args, { from: 'user' });
  return exitCode;
}

function describeReview(command: Command): Command {
  return command
    .description('run the suite on base and head, compare them and apply the gate')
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
    .option(
      '--scenario <name>',
      'run only this scenario; may be repeated',
      (name, earlier?: string[]) => [...(earlier ?? []), name],
    )
    .option('--sample <n>', 'run only the first n scenarios')
    .option('--repeats <n>', "trials per scenario and side (default: the suite's, or 1)")
    .option('--concurrency <n>', 'trials at once')
    .option('--timeout-minutes <n>', 'the time budget (default: 30)')
    .option('--max-trials <n>', 'the most trials to spend')
    .option('--fresh', 'reuse no stored result')
    .option('--accept', "accept head's changes to the harness")
    .option('--json', 'print the review as JSON, and the report on stderr')
    .option('--repo <owner/name>', 'the repository, for the report')
    .option('--pr-number <n>', 'the pull request, for the report')
    .option('--branch <name>', 'the branch, for the report')
    .addOption(new Option('--platform-suite').hideHelp())
    .addHelpText('after', REVIEW_EXAMPLES);
}
