// The CLI's saved login: a settings file, with the API key in the system keychain if possible.
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { parseJson } from '../../schema/json/json.js';
import { PreflightError } from '../../schema/preflight.js';

const savedSchema = z.looseObject({
  base_url: z.string().optional(),
  api_key: z.string().optional(),
  api_key_in_keychain: z.boolean().optional(),
  email: z.string().optional(),
  org_id: z.union([z.number(), z.string()]).optional(),
});
export type Saved = z.infer<typeof savedSchema>;

const FORMAT = 1;

export function configPath(): string {
  const { DYSTOPIC_CONFIG_FILE: chosen, XDG_CONFIG_HOME: folder } = process.env;
  return resolve(chosen || join(folder || join(homedir(), '.config'), 'dystopic', 'config.json'));
}

export function readSaved(): Saved {
  const path = configPath();
  if (!existsSync(path)) return {};
  const parsed = savedSchema.safeParse(parseJson(new TextDecoder().decode(readFileSync(path))));
  if (parsed.success) return parsed.data;
  throw new PreflightError(
    'config_invalid',
    `${path} is not a valid settings file. Fix it, or run "dystopic config clear".`,
  );
}

export function save(changes: Saved): void {
  const content = JSON.stringify({ ...readSaved(), ...changes, version: FORMAT }, null, 2);
  const path = existsSync(configPath()) ? realpathSync(configPath()) : configPath();
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // Write a new file and rename it, because overwriting would keep the old permissions.
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, `${content}\n`, { mode: 0o600 });
  renameSync(draft, path);
}

export async function savedKey({
  api_key: key,
  api_key_in_keychain: isInKeychain,
}: Saved): Promise<string | undefined> {
  return isInKeychain ? ((await inKeychain((entry) => entry.getPassword())) ?? undefined) : key;
}

export async function saveKey(key: string): Promise<void> {
  const isKept = await inKeychain((entry) => entry.setPassword(key).then(() => true));
  save({ api_key: isKept ? undefined : key, api_key_in_keychain: isKept });
}

export async function forgetKey(): Promise<void> {
  await inKeychain((entry) => entry.deletePassword());
  if (existsSync(configPath())) save({ api_key: undefined, api_key_in_keychain: undefined });
}

export async function forgetAll(): Promise<void> {
  await inKeychain((entry) => entry.deletePassword());
  rmSync(configPath(), { force: true });
}

/** Returns undefined if there is no keychain. */
async function inKeychain<Result>(
  work: (entry: import('@napi-rs/keyring').AsyncEntry) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    // The package has native binaries, so it cannot be bundled.
    const { AsyncEntry } = await import(/* webpackIgnore: true */ '@napi-rs/keyring');
    // The alternative on Linux, the kernel keyring, is cleared on reboot.
    return await work(
      new AsyncEntry('dystopic', configPath(), { linux: { store: 'secret-service' } }),
    );
  } catch {
    return undefined;
  }
}
