import type { Definition, HeldGate } from '../api/agents.js';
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

/** A fault in the scenario at `index`. */
export class ScenarioError extends PreflightError {
  constructor(
    readonly index: number,
    { code, message }: PreflightError,
    field: Path,
  ) {
    const own = message
      .replace(/\bscenarios\[\d+\]\./g, '')
      .replace(/ in scenarios\[\d+\](?=\.)/, '');
    super(code, naming(field, own));
  }
}

/** With no line to point at, a message has to start with its field. */
function naming(field: Path, message: string): string {
  return field.length === 0 || message.startsWith(String(field[0]))
    ? message
    : `${showPath(field)}: ${message}`;
}

/** Reads it as the config that it stands for, with the loaders that read a repository's. */
export async function loadSnapshot(
  db: Db,
  orgId: number,
  { definition, suite, repeats, world, scenarios }: Omit<Snapshot, 'agentId'>,
  gate: HeldGate | null = null,
): Promise<Config> {
  const { config_path: path, config: written, files, credential_refs: refs } = definition;
  const ids = Object.entries(files).map(([name, { sha256 }]): [string, string] => [name, sha256]);
  const tree = Tree.held('platform', Object.fromEntries(ids), await readFiles(db, orgId, files));
  const whole = {
    ...written,
    ...(world && { world }),
    scenarios,
    suites: { [suite]: { repeats } },
    gate: gate ?? {},
  };
  const entryOf = (value: object) => new Entry(documentOf(value));

  // `paths` name files of the repository, which are not among these.
  const { paths, ...held } = whole;
  const { recipe, harness } = await configFrom(entryOf(held), new HarnessFiles(tree, path)).catch(
    (error: unknown) => {
      if (!(error instanceof PreflightError) || error.location?.file !== '') throw error;
      const { code, message, path = [] } = error;
      const [key, index, ...field] = path;
      throw key === 'scenarios' && typeof index === 'number'
        ? new ScenarioError(index, error, field)
        : new PreflightError(code, naming(path, message));
    },
  );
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
