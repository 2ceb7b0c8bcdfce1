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
      new Option('--language <name>', "the agent's (default: the folder's, or js)").choices([
        'js',
        'python',
      ]),
    )
    .option('--force', 'replace files that exist')
    .action(async (folder: string | undefined, flags: ScaffoldFlags) => {
      context.exitCode = (await import('./scaffold.js')).scaffold(folder ?? '.', flags, dist);
    });

  subcommand(
    odyssey,
    'doctor',
    'check the config, the agent and the workflow, and say how to fix them',
    ['odyssey doctor'],
  )
    .option('--config <file>', 'the config', 'dystopic.yaml')
    .option('--no-start', 'do not run the setup or load the agent')
    .action(async (flags: DoctorFlags) => {
      context.exitCode = await (await import('./doctor.js')).doctor(flags, dist);
    });

  subcommand(
    odyssey,
    'mcp <server...>',
    "print an MCP server's tools as a tool list; give its URL or its command",
    ['odyssey mcp http://localhost:8000/mcp --out tools.yaml', 'odyssey mcp -- python server.py'],
  )
    .option('--header <name:value>', 'send this to a URL; may be repeated', repeated)
    .option('--json', 'JSON instead of YAML')
    .option('--out <file>', 'write to this file')
    .option('--force', 'replace it if it exists')
    .action(async (server: string[], flags: McpFlags) => {
      context.exitCode = await (await import('./mcp.js')).mcp(server, flags, version);
    });

  const runs = subcommand(
    odyssey,
    'runs',
    "past reviews: the platform's if you have a key, else this clone's",
    ['odyssey runs list'],
  );
  const LOCAL = ['--local', "this clone's, even with a key"] as const;
  const RUN = 'its id, the start of a local one, or a file of review JSON (default: the newest)';
  subcommand(runs, 'list', 'list them, newest first', ['odyssey runs list --limit 5'])
    .option('--limit <n>', 'how many (default: 20)')
    .option('--agent <name>', "only this agent's, on the platform")
    .option(...LOCAL)
    .option('--json', 'as JSON')
    .action(async (_, command: Command) => {
      context.exitCode = await (await import('./runs.js')).listRuns(command.optsWithGlobals());
    });
  subcommand(runs, 'show', 'print one, with a link to its HTML report', ['odyssey runs show 3f2a'])
    .argument('[run]', RUN)
    .option(...LOCAL)
    .option('--json', 'print the review as JSON, and the report on stderr')
    .action(async (id: string | undefined, _, command: Command) => {
      context.exitCode = await (
        await import('./runs.js')
      ).showRun(id, command.optsWithGlobals(), dist);
    });
  subcommand(runs, 'export', 'write one to files', [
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
