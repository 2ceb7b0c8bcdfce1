import type { Command } from 'commander';
import { type Flags, repeated } from '../command.js';
import type { Commands } from './define.js';

const operating = () => import('./operate.js');

function withDataDir(command: Command): Command {
  return command.option(
    '--data-dir <folder>',
    'where data is kept (default: ~/.local/share/dystopic)',
  );
}

function withWorkerFlags(command: Command): Command {
  return withDataDir(command)
    .option('--concurrency <n>', 'trials at once (default: 8 a core, up to 32)')
    .option(
      '--sandbox-read <path>',
      "let pull requests' code read this too; may be repeated",
      repeated,
    )
    .option('--no-sandbox', "let pull requests' code do all that this process can");
}

export function addServerCommands(program: Commands): void {
  const { context } = program;
  withWorkerFlags(
    program.local<Flags>(
      'serve',
      'run the platform; without DATABASE_URL, also run a built-in database and a worker',
      'dystopic serve',
      async ({ flags }) => (await operating()).runServer(flags, context),
    ),
  )
    .option('--port <n>', 'the port (default: 8780)')
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--public-url <url>', 'the address that users reach it at, for links')
    .option(
      '--allow-clone <[org=]prefix>',
      'allow clone URLs with this prefix, for the first organisation or the named one; may be repeated',
      repeated,
    )
    .option('--github-url <url>', 'your GitHub Enterprise Server, for the App')
    .option('--max-reviews <n>', 'unfinished reviews that an organisation may have (default: 50)');
  withWorkerFlags(
    program.local<Flags>(
      'worker',
      'run trials for the platform whose database is in DATABASE_URL',
      'dystopic worker --concurrency 16',
      async ({ flags }) => (await operating()).runWorker(flags, context),
    ),
  );

  const org = program.group(
    'org',
    "manage organisations (needs access to the platform's database)",
    'dystopic org create research',
  );
  for (const [name, description] of [
    ['create', 'add an organisation, and print its admin key'],
    ['key', 'print a new admin key for an organisation'],
  ] as const)
    withDataDir(
      org.local<Flags>(
        `${name} <name>`,
        description,
        `dystopic org ${name} research`,
        async ({ args, flags }) =>
          (await operating()).changeOrganisation(name, args[0] ?? '', flags, context),
      ),
    );
}
