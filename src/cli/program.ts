import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { addAuthoringCommands } from './authoring-commands.js';
import { addCiCommands } from './ci-commands.js';
import { type Context, type Flags, subcommand } from './command.js';

/** Returns the exit code. Each command's code is loaded only when it is called. */
export async function runCommandLine(args: string[], dist: string): Promise<number> {
  const { version } = JSON.parse(readFileSync(join(dirname(dist), 'package.json'), 'utf8')) as {
    version: string;
  };
  const context: Context = { dist, version, exitCode: 1 };
  const program = new Command('dystopic')
    .description('Stops a pull request from making an AI agent worse.')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'usage:')) })
    .showHelpAfterError('(add --help for usage)')
    .addHelpText(
      'after',
      '\nExamples:\n  odyssey scaffold\n  dystopic ci init\n  dystopic ci review',
    );

  addCiCommands(program, context);
  const odyssey = subcommand(
    program,
    'odyssey',
    'start an agent, check it, and read past reviews',
    ['odyssey doctor'],
  );
  addAuthoringCommands(odyssey, context);
  addCiCommands(odyssey, context);

  subcommand(
    program,
    'demo',
    'review a harmful commit in a throwaway repository; needs no key or network',
    ['dystopic demo --html report.html'],
  )
    .option('--html <file>', 'write the HTML report')
    .action(async (flags: Flags) => {
      context.exitCode = await (await import('./demo.js')).demo(flags, dist);
    });

  const redirect = (parent: Command, name: string, meant: string) =>
    parent
      .command(`${name} [words...]`, { hidden: true })
      .helpOption(false)
      .allowUnknownOption()
      .action(() => program.showHelpAfterError(false).error(`usage: That command is "${meant}".`));
  for (const name of ['scaffold', 'doctor', 'mcp', 'runs'])
    redirect(program, name, `odyssey ${name}`);
  for (const parent of [program, odyssey])
    for (const name of ['init', 'review']) redirect(parent, name, `dystopic ci ${name}`);

  await program.parseAsync(args, { from: 'user' });
  return context.exitCode;
}
