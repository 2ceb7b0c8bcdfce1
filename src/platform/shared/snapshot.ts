import type { PlatformGate } from '../api/agents.js';
import { Tree } from '../../git/tree.js';
import { documentOf } from '../../harness/parse/document.js';
import { Entry } from '../../harness/parse/entry.js';
import { HarnessFiles } from '../../harness/files.js';
import { type Config, configFrom } from '../../harness/load/config.js';
import { type Path, showPath } from '../../schema/json/json.js';
import { keyVariables } from '../../schema/config/model.js';
import { PreflightError } from '../../schema/preflight.js';
import { readFiles } from '../db/files.js';
import type { Db, Snapshot } from '../db/tables.js';

/** An error in the scenario at `index`. Its `path` is relative to that scenario. */
export class ScenarioError extends PreflightError {
  constructor(
    readonly index: number,
    { code, message }: PreflightError,
    field: Path,
  ) {
    const own = message
      .replace(/\bscenarios\[\d+\]\./g, '')
      .replace(/ in scenarios\[\d+\](?=\.)/, '');
    super(code, withFieldName(field, own), undefined, field);
  }
}

/** Starts the message with its field, since there is no file or line to point at. */
function withFieldName(field: Path, message: string): string {
  return field.length === 0 || message.startsWith(String(field[0]))
    ? message
    : `${showPath(field)}: ${message}`;
}

/** Loads a snapshot as a config, with the same loader that reads a repository's dystopic.yaml. */
export async function loadSnapshot(
  db: Db,
  orgId: number,
  { definition, suite, repeats, world, scenarios }: Omit<Snapshot, 'agentId'>,
  gate: PlatformGate | null = null,
): Promise<Config> {
  const { config_path: path, config: written, files, credential_refs: refs } = definition;
  const ids = Object.entries(files).map(([name, { sha256 }]): [string, string] => [name, sha256]);
  const tree = Tree.inMemory(
    'platform',
    Object.fromEntries(ids),
    await readFiles(db, orgId, files),
  );
  const whole = {
    ...written,
    ...(world && { world }),
    scenarios,
    suites: { [suite]: { repeats } },
    gate: gate ?? {},
  };
  const entryOf = (value: object) => new Entry(documentOf(value));

  // `paths` refers to the repository's files, not the uploaded ones, so the loader skips it.
  const { paths, ...withoutPaths } = whole;
  const { recipe, harness } = await configFrom(
    entryOf(withoutPaths),
    new HarnessFiles(tree, path),
  ).catch((error: unknown) => {
    if (!(error instanceof PreflightError) || error.location?.file !== '') throw error;
    const { code, message, path = [] } = error;
    const [key, index, ...field] = path;
    throw key === 'scenarios' && typeof index === 'number'
      ? new ScenarioError(index, error, field)
      : new PreflightError(code, withFieldName(path, message), undefined, path);
  });
  const modelKeys = keyVariables(harness.models);
  const given = Object.keys(refs).filter((name) => !modelKeys.includes(name));
  return {
    recipe: { ...recipe, pass_env: [...recipe.pass_env, ...given] },
    harness: { ...harness, paths },
    entry: entryOf(whole),
    suiteFiles: [],
    notes: [],
  };
}
