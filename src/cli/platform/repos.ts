import { allPages, type Client } from '../../platform/client/client.js';
import { repeated } from '../command.js';
import { asId, type Commands } from './define.js';
import { printLines, printList, printProgress } from '../print.js';

interface ConnectFlags {
  cloneUrl?: string;
  credential?: string;
  baseBranch?: string[];
  agentId?: number;
}

export async function findRepo(client: Client, name: string | undefined) {
  return name === undefined
    ? undefined
    : (await client.listRepos({ query: { repo: name } })).items[0];
}

export function addRepoCommands(program: Commands): void {
  const repo = program.group(
    'repo',
    'the repositories that the platform reviews',
    'dystopic repo list',
  );
  repo.list(
    'list',
    'list the connected repositories',
    'dystopic repo list',
    async (client, { flags }) =>
      printList(await allPages((query) => client.listRepos({ query })), flags, {
        REPO: (each) => each.repo,
        AGENT: (each) => each.agent_ids.join(' '),
        'CLONE URL': (each) => each.clone_url,
        'BASE BRANCHES': (each) => each.base_branches.join(' '),
      }),
  );
  repo.remote(
    'status <owner/name>',
    'exit 0 if the repository is connected, and 1 if not',
    'dystopic repo status acme/support',
    async (client, { args: [name = ''] }) => {
      const found = await findRepo(client, name);
      printProgress(
        found
          ? `${name} is connected to agent ${found.agent_ids.join(', ')}.`
          : `${name} is not connected.`,
      );
      return Number(!found);
    },
  );
  repo
    .remote<ConnectFlags>(
      'connect <owner/name>',
      "connect a repository, or change its connection, and print its agent's id",
      'dystopic repo connect acme/support --clone-url https://github.com/acme/support.git',
      async (client, { args: [name = ''], flags }) => {
        const { agent_ids: agents } = await client.connectRepo({
          body: {
            repo: name,
            clone_url: flags.cloneUrl === '' ? null : flags.cloneUrl,
            credential: flags.credential === '' ? null : flags.credential,
            base_branches: flags.baseBranch?.filter(Boolean),
            agent_id: flags.agentId,
          },
        });
        printProgress(`${name} is connected to agent ${agents.join(', ')}.`);
        printLines(agents.join(' '));
      },
    )
    .option('--clone-url <url>', 'where to fetch it from (default: through the GitHub App)')
    .option('--credential <name>', 'a stored credential with a token that can read it')
    .option(
      '--base-branch <name>',
      'another branch to compare with, such as "release/*"; may be repeated',
      repeated,
    )
    .option('--agent-id <id>', 'the agent that it runs (default: a new one)', asId);
  repo.remote(
    'disconnect <owner/name>',
    'disconnect a repository; its agents and reviews stay',
    'dystopic repo disconnect acme/support',
    async (client, { args: [name = ''] }) => {
      const found = await findRepo(client, name);
      if (found) await client.disconnectRepo({ repo_id: found.id });
      printProgress(`${name} is not connected.`);
    },
  );
}
