import { Argument } from 'commander';
import { PlatformError, PreflightError } from '../../schema/preflight.js';
import { keyFromBrowser } from './browser-login.js';
import type { GlobalFlags } from '../command.js';
import type { Commands } from './define.js';
import { printJson, printLines, printProgress } from '../print.js';
import {
  configPath,
  forgetAll,
  forgetKey,
  readSaved,
  save,
  savedKey,
  saveKey,
} from './saved-config.js';
import { givenKey, hasKey, openSession, sessionWith } from './session.js';

const SETTINGS = ['base_url', 'api_key', 'email', 'org_id'];

export function addAccountCommands(program: Commands): void {
  const auth = program.group('auth', 'sign in to a platform', 'dystopic auth status');
  auth
    .local(
      'login',
      'get an API key through the browser, or verify --api-key, and save the key',
      'dystopic auth login --base-url https://gate.example.com',
      logIn,
    )
    .option('--no-browser', 'only print the address to open')
    .option('--force', 'get a new key even if the saved key works');
  auth.local(
    'status',
    'say whether the key works, and where',
    'dystopic auth status',
    async ({ flags }) => {
      const status = await statusOf(flags);
      printLines(
        'problem' in status
          ? `✗ Not authenticated. ${status.problem}`
          : `✓ Authenticated to ${status.baseUrl}`,
      );
      return Number('problem' in status);
    },
  );

  program
    .local<{ keepBaseUrl?: boolean }>(
      'logout',
      'forget the saved key and settings',
      'dystopic logout',
      async ({ flags }) => {
        await (flags.keepBaseUrl ? forgetKey() : forgetAll());
        printProgress('Logged out. The key itself works until an admin revokes it.');
      },
    )
    .option('--keep-base-url', 'forget only the key');

  addConfigCommands(program.group('config', 'the saved settings', 'dystopic config show'));

  program.list('whoami', 'whose key this is', 'dystopic whoami', async (client, { flags }) => {
    const me = await client.whoami();
    if (flags.json) printJson(me);
    else
      printLines(
        `email: ${me.email ?? '(none)'}`,
        `name:  ${me.name}`,
        `org:   ${me.org}`,
        `role:  ${me.role}`,
      );
  });
  program.local(
    'health',
    'whether the server, its database and a worker are up',
    'dystopic health',
    async ({ flags }) => {
      const { version, checks } = await sessionWith(flags).client.health();
      printLines(
        `✓ server ${version}`,
        ...Object.entries(checks).map(([name, isUp]) => `${isUp ? '✓' : '✗'} ${name}`),
      );
      return Number(Object.values(checks).includes(false));
    },
  );
  program.local('version', 'print the version', 'dystopic version', () =>
    printLines(program.context.version),
  );
}

async function statusOf(flags: GlobalFlags): Promise<{ baseUrl: string } | { problem: string }> {
  try {
    const { baseUrl, client } = await openSession(flags);
    await client.whoami();
    return { baseUrl };
  } catch (error) {
    if (error instanceof PlatformError || error instanceof PreflightError)
      return { problem: error.message };
    throw error;
  }
}

async function logIn({
  flags,
}: {
  flags: GlobalFlags & { force?: boolean; browser: boolean };
}): Promise<void> {
  const given = givenKey(flags);
  if (
    given === undefined &&
    !flags.force &&
    hasKey(flags) &&
    'baseUrl' in (await statusOf(flags))
  ) {
    printProgress('The saved key works, and is kept. For a new one, add --force.');
    return;
  }
  const key = given ?? (await keyFromBrowser(sessionWith(flags), flags.browser));
  const { baseUrl, client } = sessionWith(flags, key);
  const { name, email, role, org, org_id } = await client.whoami();
  await saveKey(key);
  save({ base_url: baseUrl, email: email ?? undefined, org_id });
  printProgress(`Logged in to ${baseUrl} as ${email ?? name}, ${role} of ${org}.`);
}

function addConfigCommands(config: Commands): void {
  const setting = () => new Argument('<name>').choices(SETTINGS);
  config.local(
    'show',
    'print the saved settings, with the key masked',
    'dystopic config show',
    async () => {
      const { api_key_in_keychain: isInKeychain, ...saved } = readSaved();
      const key = await savedKey(readSaved());
      const place = isInKeychain ? 'in the keychain' : 'as plain text in the file';
      printJson({
        ...saved,
        api_key: key && `…${key.slice(Math.max(12, key.length - 4))} (${place})`,
      });
    },
  );
  config.local('path', 'print the path of the settings file', 'dystopic config path', () =>
    printLines(configPath()),
  );
  config
    .local(
      'set',
      'change a setting',
      'dystopic config set base_url https://gate.example.com',
      ({ args: [name = '', value = ''] }) =>
        name === 'api_key' ? saveKey(value.trim()) : save({ [name]: value }),
    )
    .addArgument(setting())
    .argument('<value>');
  config
    .local(
      'unset',
      'remove a setting',
      'dystopic config unset base_url',
      ({ args: [name = ''] }) => (name === 'api_key' ? forgetKey() : save({ [name]: undefined })),
    )
    .addArgument(setting());
  config.local('clear', 'remove all saved settings', 'dystopic config clear', forgetAll);
}
