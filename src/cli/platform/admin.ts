import { text } from 'node:stream/consumers';
import { Option } from 'commander';
import { type Role, ROLES } from '../../platform/api/route.js';
import { allPages } from '../../platform/client/client.js';
import { PlatformError, PreflightError } from '../../schema/preflight.js';
import { minuteOf } from '../../text/phrases.js';
import { asId, type Commands, wholeNumberFrom } from './define.js';
import { printJson, printLines, printList, printProgress } from '../print.js';

type Limit = number | 'none';

function limit(typed: string): Limit {
  return typed === 'none' ? typed : wholeNumberFrom(0)(typed);
}

export function addAdminCommands(program: Commands): void {
  addKeyCommands(program.group('keys', 'API keys', 'dystopic keys list'));
  addCredentialCommands(
    program.group(
      'credentials',
      'secrets for agents, models and clones',
      'dystopic credentials list',
    ),
  );

  program
    .remote<{ activeReviews?: Limit; dailyTrials?: Limit }>(
      'quota',
      "print the organisation's quota, or change it",
      'dystopic quota --daily-trials 5000',
      async (client, { flags }) => {
        const [active, daily] = [flags.activeReviews, flags.dailyTrials].map((most) =>
          most === 'none' ? null : most,
        );
        const isChange = active !== undefined || daily !== undefined;
        printJson(
          await (isChange
            ? client.setQuota({ body: { active_reviews: active, daily_trials: daily } })
            : client.getQuota()),
        );
      },
    )
    .option('--active-reviews <n>', 'unfinished reviews at once, or "none"', limit)
    .option('--daily-trials <n>', 'trials in a UTC day, or "none"', limit);

  program
    .list<{ limit: number }>(
      'audit',
      'list changes, newest first; --json has before and after',
      'dystopic audit --limit 5',
      async (client, { flags }) =>
        printList(await allPages((query) => client.listAudit({ query }), flags), flags, {
          'TIME (UTC)': ({ at }) => minuteOf(at),
          WHO: ({ actor }) => actor,
          ACTION: ({ action }) => action,
          OBJECT: ({ object }) => object,
        }),
    )
    .option('--limit <n>', 'how many', asId, 50);
}

function addKeyCommands(keys: Commands): void {
  keys.list('list', 'list the API keys', 'dystopic keys list', async (client, { flags }) =>
    printList(await allPages((query) => client.listKeys({ query })), flags, {
      ID: (key) => key.id,
      NAME: (key) => key.name,
      ROLE: (key) => key.role,
      USER: (key) => key.email,
      KEY: (key) => `…${key.hint}`,
      REVOKED: (key) => key.revoked_at && minuteOf(key.revoked_at),
    }),
  );
  keys
    .remote<{ name: string; role: Role; email?: string }>(
      'create',
      'create a key, and print it (it is shown only once)',
      'dystopic keys create --name github --role ci',
      async (client, { flags: { name, role, email } }) => {
        const key = await client.createKey({ body: { name, role, email } });
        printProgress(`Made key ${key.id}. It is not shown again.`);
        printLines(key.api_key);
      },
    )
    .requiredOption('--name <name>', 'what it is for')
    .addOption(new Option('--role <role>', 'what it may do').choices(ROLES).makeOptionMandatory())
    .option('--email <address>', 'the owner of the key');
  keys.remote(
    'revoke <key>',
    'revoke a key, by its id',
    'dystopic keys revoke 3',
    async (client, { id }) => {
      await client.revokeKey({ key_id: id(0) });
      printProgress(`Revoked key ${id(0)}.`);
    },
  );
}

function addCredentialCommands(credentials: Commands): void {
  credentials.list(
    'list',
    'list the names of the stored credentials',
    'dystopic credentials list',
    async (client, { flags }) =>
      printList(await allPages((query) => client.listCredentials({ query })), flags, {
        NAME: ({ name }) => name,
        'SET (UTC)': ({ updated_at: time }) => minuteOf(time),
      }),
  );
  credentials.remote(
    'set <name>',
    'store a credential, reading its value from stdin',
    'dystopic credentials set OPENAI_API_KEY < key.txt',
    async (client, { args: [name = ''] }) => {
      if (process.stdin.isTTY) printProgress('Paste the value, then press Enter and Ctrl-D.');
      const value = (await text(process.stdin)).trim();
      if (value === '')
        throw new PreflightError('usage', 'The value is empty. Pipe it in on stdin.');
      await client.setCredential({ body: { name, value } });
      printProgress(`Stored ${name}.`);
    },
  );
  credentials.remote(
    'delete <name>',
    'delete a credential',
    'dystopic credentials delete OPENAI_API_KEY',
    async (client, { args: [name = ''] }) => {
      const found = (await allPages((query) => client.listCredentials({ query }))).find(
        (each) => each.name === name,
      );
      if (!found)
        throw new PlatformError(
          404,
          `There is no credential "${name}". See "dystopic credentials list".`,
        );
      await client.deleteCredential({ credential_id: found.id });
      printProgress(`Deleted ${name}.`);
    },
  );
}
