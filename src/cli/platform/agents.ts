import { type Command, Option } from 'commander';
import { allPages, type Client } from '../../platform/client/client.js';
import { differences, showPath, showValue } from '../../schema/json/json.js';
import { PreflightError } from '../../schema/preflight.js';
import { clip, minuteOf } from '../../text/phrases.js';
import { repeated } from '../command.js';
import { asId, type Commands, type Invocation } from './define.js';
import type { ManifestFlags } from '../local/manifest.js';
import { printJson, printLines, printList } from '../print.js';
import type { PushFlags } from './push.js';

interface VersionFlags {
  agentId: number;
  version?: number;
  fromVersion?: number;
  toVersion?: number;
  json?: boolean;
}

const pushing = () => import('./push.js');

function withUploadFlags(command: Command): Command {
  return command
    .option('--config <file>', 'the config (default: dystopic.yaml)')
    .option('--file <glob>', 'upload these files too; may be repeated', repeated);
}

export function addAgentCommands(odyssey: Commands): void {
  odyssey
    .local<ManifestFlags>(
      'init',
      'write a config that holds only the agent, to push',
      'odyssey init --name support --entrypoint-file agent.py',
      async ({ flags }) => (await import('../local/manifest.js')).writeManifest(flags),
    )
    .option('--name <name>', "the agent's name (default: the folder's name)")
    .option('--entrypoint-file <file>', 'a JS, TS or Python file that exports run')
    .addOption(
      new Option('--run-command <command>', 'a shell command instead').conflicts('entrypointFile'),
    );

  const credential = '--credential <VARIABLE=name>';
  const credentialHelp = 'set a variable to a stored credential; may be repeated';
  withUploadFlags(
    odyssey.remote<PushFlags>(
      'push [name]',
      "upload a config with its files, scenarios and suites, and print the agent's id",
      'odyssey push --publish',
      async (client, { args, flags }) => (await pushing()).push(client, args[0], flags),
    ),
  )
    .addOption(
      new Option('--all', 'every dystopic.yaml in the repository').conflicts(['config', 'file']),
    )
    .option(credential, credentialHelp, repeated)
    .option('--publish', 'also publish it');
  odyssey
    .remote<PushFlags & { id?: number }>(
      'publish [name]',
      'let reviews run an agent that is a draft',
      'odyssey publish --id 42',
      async (client, { args, flags }) => (await pushing()).publish(client, args[0], flags),
    )
    .option('--id <id>', "the agent (default: the config's)", asId)
    .option('--config <file>', 'the config (default: dystopic.yaml)');
  withUploadFlags(
    odyssey.remote<PushFlags & { agentId?: number }>(
      'sync',
      "upload only a config's tools and their handlers",
      'odyssey sync',
      async (client, { flags }) => (await pushing()).sync(client, flags),
    ),
  ).option('--agent-id <id>', "the agent (default: the config's)", asId);
  withUploadFlags(
    odyssey.local<PushFlags>(
      'dump-agent',
      'print the registration that push would send',
      'odyssey dump-agent',
      async ({ flags }) => (await pushing()).dumpAgent(flags),
    ),
  ).option(credential, credentialHelp, repeated);

  odyssey
    .list<{ search?: string }>(
      'list',
      'list the agents on the platform',
      'odyssey list --search billing',
      async (client, { flags }) =>
        printList(
          await allPages((page) => client.listAgents({ query: { ...page, search: flags.search } })),
          flags,
          {
            NAME: (agent) => agent.name,
            ID: (agent) => agent.id,
            MODE: (agent) => agent.mode ?? '(no entrypoint)',
            STATUS: (agent) => agent.status,
            REPO: (agent) => agent.repo,
          },
        ),
    )
    .option('--search <text>', 'only agents whose name contains this text');
  odyssey.remote(
    'show <agent>',
    'print an agent, as JSON',
    'odyssey show 42',
    async (client, { id }) => printJson(await client.getAgent({ agent_id: id(0) })),
  );
  odyssey
    .list(
      'versions',
      "list, print or compare an agent's versions",
      'odyssey versions --agent-id 42 --from-version 2 --to-version 3',
      versions,
    )
    .requiredOption('--agent-id <id>', 'the agent', asId)
    .addOption(
      new Option('--version <n>', 'print this version')
        .argParser(asId)
        .conflicts(['fromVersion', 'toVersion']),
    )
    .option('--from-version <n>', 'the version to compare from', asId)
    .option('--to-version <n>', 'the version to compare to', asId);
}

async function versions(client: Client, { flags }: Invocation<VersionFlags>): Promise<void> {
  const { agentId: agent_id, version, fromVersion: from, toVersion: to } = flags;
  if (version !== undefined) {
    printJson(await client.getVersion({ agent_id, version }));
    return;
  }
  if (from === undefined && to === undefined) {
    printList(await allPages((query) => client.listVersions({ agent_id, query })), flags, {
      VERSION: (each) => each.version,
      'TIME (UTC)': (each) => minuteOf(each.created_at),
      BY: (each) => each.created_by,
    });
    return;
  }
  if (from === undefined || to === undefined)
    throw new PreflightError('usage', 'Give both --from-version and --to-version.');

  const definitionAt = async (number: number) => {
    const {
      version: _,
      created_at,
      created_by,
      ...definition
    } = await client.getVersion({ agent_id, version: number });
    return definition;
  };
  const changes = differences(await definitionAt(from), await definitionAt(to));
  if (flags.json) {
    printJson(changes);
    return;
  }
  const show = (value: unknown) => clip(showValue(value), 200);
  printLines(
    ...(changes.length === 0 ? ['They are the same.'] : []),
    ...changes.map(
      ({ path, before, after }) => `${showPath(path)}: ${show(before)} → ${show(after)}`,
    ),
  );
}
