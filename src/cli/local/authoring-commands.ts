// Defines the local `odyssey` commands: scaffold, doctor, mcp and runs.
import { type Command, Option } from 'commander';
import { type Context, repeated, subcommand } from '../command.js';
import type { DoctorFlags } from './doctor.js';
import type { McpFlags } from './mcp.js';
import type { ScaffoldFlags } from './scaffold.js';

export function addAuthoringCommands(odyssey: Command, context: Context): void {
  const { dist, version } = context;
  subcommand(odyssey, 'scaffold [folder]', 'write a starter agent, with its config and scenarios', [
    'odyssey scaffold',
    'odyssey scaffold agents/support --language python',
  ])
    .addOption(
      new Option(
        '--language <name>',
        "the agent's language (default: detected from the folder, or js)",
      ).choices(['js', 'python']),
    )
    .option('--force', 'overwrite existing files')
    .action(async (folder: string | undefined, flags: ScaffoldFlags) => {
      context.exitCode = (await import('./scaffold.js')).scaffold(folder ?? '.', flags, dist);
    });

  subcommand(
    odyssey,
    'doctor',
    'check the config, the agent and the workflow, and say how to fix any problems',
    ['odyssey doctor'],
  )
    .option('--config <file>', 'the config file', 'dystopic.yaml')
    .option('--no-start', 'do not run the setup command or load the agent')
    .action(async (flags: DoctorFlags) => {
      context.exitCode = await (await import('./doctor.js')).doctor(flags, dist);
    });

  subcommand(
    odyssey,
    'mcp <server...>',
    "print an MCP server's tools in the config's format; give the server's URL or the command that starts it",
    ['odyssey mcp http://localhost:8000/mcp --out tools.yaml', 'odyssey mcp -- python server.py'],
  )
    .option(
      '--header <name:value>',
      'an HTTP header to send to the server; may be repeated',
      repeated,
    )
    .option('--json', 'print JSON instead of YAML')
    .option('--out <file>', 'write to this file')
    .option('--force', 'overwrite the --out file if it exists')
    .action(async (server: string[], flags: McpFlags) => {
      context.exitCode = await (await import('./mcp.js')).mcp(server, flags, version);
    });

  const runs = subcommand(
    odyssey,
    'runs',
    'browse past reviews: from the platform if you have an API key, otherwise from this clone',
    ['odyssey runs list'],
  );
  const LOCAL = [
    '--local',
    'use the reviews stored in this clone, even if you have an API key',
  ] as const;
  const RUN =
    "a review's id (locally, a prefix is enough) or a review JSON file (default: the newest review)";
  subcommand(runs, 'list', 'list past reviews, newest first', ['odyssey runs list --limit 5'])
    .option('--limit <n>', 'how many reviews to list (default: 20)')
    .option('--agent <name>', "list only this agent's reviews (platform only)")
    .option(...LOCAL)
    .option('--json', 'print the list as JSON')
    .action(async (_, command: Command) => {
      context.exitCode = await (await import('./runs.js')).listRuns(command.optsWithGlobals());
    });
  subcommand(runs, 'show', 'print a review, with a link to its HTML report', [
    'odyssey runs show 3f2a',
  ])
    .argument('[run]', RUN)
    .option(...LOCAL)
    .option('--json', 'print the review as JSON, and the text report on stderr')
    .action(async (id: string | undefined, _, command: Command) => {
      context.exitCode = await (
        await import('./runs.js')
      ).showRun(id, command.optsWithGlobals(), dist);
    });
  subcommand(runs, 'export', 'write a review as JSON, JUnit XML or HTML', [
    'odyssey runs export 3f2a --json review.json --junit junit.xml',
  ])
    .argument('[run]', RUN)
    .option(...LOCAL)
    .option('--json <file>', 'write the review JSON')
    .option('--junit <file>', 'write JUnit XML')
    .option('--html <file>', 'write the HTML report')
    .action(async (id: string | undefined, _, command: Command) => {
      context.exitCode = await (
        await import('./runs.js')
      ).exportRun(id, command.optsWithGlobals(), dist);
    });
}
