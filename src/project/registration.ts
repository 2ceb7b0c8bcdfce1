// Builds what `odyssey push` and `odyssey sync` upload to the platform.
import { posix } from 'node:path';
import type { Definition, Registration } from '../platform/api/agents.js';
import { isPointer } from '../git/lfs.js';
import type { Entry } from '../harness/parse/entry.js';
import type { HarnessFiles } from '../harness/files.js';
import { foldersAbove } from '../harness/folders.js';
import { CODE_FILE, withImports } from '../harness/code/imports.js';
import { PACKAGE_FILE } from '../harness/code/load-code.js';
import type { Config } from '../harness/load/config.js';
import { handlersOf, moduleKey } from '../schema/harness.js';
import { PreflightError } from '../schema/preflight.js';
import { neededVariables } from '../trial/needs.js';

export interface Extras {
  /** Globs for extra files to upload, relative to the config's folder. */
  file?: string[];
  /** Each is `VARIABLE=credential-name`, or a single name used for both. */
  credential?: string[];
}

type Upload = Required<Pick<Registration, 'config_path' | 'files' | 'credential_refs'>> & {
  config: Record<string, unknown>;
};

/** Builds the upload for a config. Files and credentials added by an `earlier` push are kept. */
export async function buildUpload(
  config: Config,
  files: HarnessFiles,
  extras: Extras,
  earlier?: Definition,
): Promise<Upload> {
  const { scenarios, suites, gate, ...agentConfig } = config.entry.asLoaded as Record<
    string,
    unknown
  >;
  const paths = [
    ...['tools', 'world', 'ledger_schema'].flatMap((key) => fileAt(config.entry.at(key), files)),
    ...[...config.harness.code.values()].flatMap((code) => Object.keys(code.files)),
    ...Object.keys(earlier?.files ?? {}),
  ];
  return {
    config_path: files.configPath,
    config: agentConfig,
    files: await pack(paths, config, files, extras),
    credential_refs: credentialRefs(config, extras, earlier),
  };
}

/** Builds an upload of only the config's tools and their files. */
export async function toolsOf(
  config: Config,
  files: HarnessFiles,
  extras: Extras,
): Promise<{ tools: unknown; files: Upload['files'] }> {
  const { entry, harness } = config;
  const paths = [
    ...fileAt(entry.at('tools'), files),
    ...handlersOf(harness).flatMap((handler) =>
      Object.keys(harness.code.get(moduleKey(handler))?.files ?? {}),
    ),
  ];
  return { tools: entry.at('tools').asLoaded, files: await pack(paths, config, files, extras) };
}

function fileAt(part: Entry, files: HarnessFiles): string[] {
  return typeof part.value === 'string' ? [files.resolve(part.value, part)] : [];
}

/** Encodes these files, plus what they need in order to run outside the repository. */
async function pack(
  paths: string[],
  { entry, harness }: Config,
  files: HarnessFiles,
  extras: Extras,
): Promise<Upload['files']> {
  const { tree } = files;
  const named = (extras.file ?? []).flatMap((glob) => {
    const matches = files.match(glob, entry);
    if (matches.length > 0) return matches;
    throw new PreflightError(
      'usage',
      `--file "${glob}" matches no file. Globs are relative to the folder of ${files.configPath}, and skip files that git ignores.`,
    );
  });
  const own = [...paths, ...Object.keys(await withImports(named, files))];
  // package.json and tsconfig.json affect how the code below them is loaded.
  const settings = own
    .filter((path) => CODE_FILE.test(path))
    .flatMap((path) => foldersAbove(posix.dirname(path)))
    .flatMap((folder) => ['package.json', 'tsconfig.json'].map((name) => posix.join(folder, name)));
  const packages =
    harness.source.setup === undefined ? [] : tree.paths.filter((path) => PACKAGE_FILE.test(path));
  const all = [...new Set([...own, ...settings, ...packages])].filter(
    (path) => tree.blobOf(path) !== undefined,
  );
  const secrets = all.find((path) =>
    /(^|\/)\.env(\.(?!(example|sample|template)$)[\w.-]+)?$/.test(path),
  );
  if (secrets !== undefined)
    throw new PreflightError(
      'config_invalid',
      `${secrets} would be uploaded, and may hold secrets. Add it to .gitignore and remove it from git; store secrets with "dystopic credentials set".`,
    );

  const packed = new Map<string, { base64: string }>();
  for (const [index, committed] of (await tree.read(all)).entries()) {
    const path = all[index] as string;
    packed.set(path, {
      base64: (isPointer(committed) ? await tree.readFiltered(path) : committed).toString('base64'),
    });
  }
  return Object.fromEntries(packed);
}

function credentialRefs(
  config: Config,
  { credential = [] }: Extras,
  earlier?: Definition,
): Record<string, string> {
  const refs = new Map([
    ...neededVariables(config).map((name) => [name, name] as const),
    ...Object.entries(earlier?.credential_refs ?? {}),
  ]);
  for (const pair of credential) {
    const [variable = '', name = variable] = pair.split(/=(.*)/s);
    if (name === '') refs.delete(variable);
    else refs.set(variable, name);
  }
  return Object.fromEntries(refs);
}
