import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { addAuthoringCommands } from './local/authoring-commands.js';
import { addCiCommands } from './local/ci-commands.js';
import { type Context, type Flags, subcommand } from './command.js';
import { loadDotenv } from './dotenv.js';

/** Returns the exit code. Each command's code is loaded only when it is called. */
export async function runCommandLine(args: string[], dist: string): Promise<number> {
  const { version } = JSON.parse(readFileSync(join(dirname(dist), 'package.json'), 'utf8')) as {
    version: string;
  };
  const context: Context = { dist, version, exitCode: 1 };
  const program: Command = new Command('dystopic')
    .description('Stops a pull request from making an AI agent worse.')
    .option('--base-url <url>', 'the URL of your self-hosted platform, if you use one')
    .option('--api-key <key>', 'an API key for the platform')
    .option('--verbose', 'print each request to the platform')
    .option('--quiet', 'do not print progress')
    .option('--no-dotenv', 'do not read .env')
    .hook('preSubcommand', async (_, command) => {
      const { dotenv, quiet } = program.opts<Flags>();
      if (quiet) (await import('./print.js')).beQuiet();
      // Server commands skip .env, which probably belongs to the application in this folder.
      if (dotenv && !['serve', 'worker', 'org'].includes(command.name())) loadDotenv();
    })
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'usage:')) })
    .showHelpAfterError('(add --help for usage)')
    .addHelpText(
      'after',
      '\nExamples:\n  odyssey scaffold\n  dystopic ci init\n  dystopic ci review',
    );

  // "odyssey versions" has its own --version flag, which the global one would intercept.
  if (!args.includes('versions')) program.version(version);

  const ci = [addCiCommands(program, context)];
  const odyssey = subcommand(
    program,
    'odyssey',
    'create a starter agent, check your setup, and browse past reviews',
    ['odyssey doctor'],
  );
  addAuthoringCommands(odyssey, context);
  ci.push(addCiCommands(odyssey, context));

  subcommand(
    program,
    'demo',
    'watch a harmful commit get blocked in a temporary repository; needs no API key or network',
    ['dystopic demo --html report.html'],
  )
    .option('--html <file>', 'write the HTML report')
    .action(async (flags: Flags) => {
      context.exitCode = await (await import('./local/demo.js')).demo(flags, dist);
    });

  // Skip loading the platform commands for "ci review", so that it starts faster.
  if (args[0] !== 'ci' || args[1] !== 'review')
    (await import('./platform/commands.js')).addPlatformCommands({ program, odyssey, ci }, context);

  // Hidden commands that point a likely mistake to the right command.
  const redirect = (parent: Command, name: string, meant: string) =>
    parent
      .command(`${name} [words...]`, { hidden: true })
      .helpOption(false)
      .allowUnknownOption()
      .action(() => program.showHelpAfterError(false).error(`usage: That command is "${meant}".`));
  for (const name of ['scaffold', 'doctor', 'mcp', 'runs'])
    redirect(program, name, `odyssey ${name}`);
  redirect(program, 'init', 'dystopic ci init');
  for (const parent of [program, odyssey]) redirect(parent, 'review', 'dystopic ci review');

  await program.parseAsync(args, { from: 'user' });
  return context.exitCode;
}
