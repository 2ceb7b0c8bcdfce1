import type { Definition, HeldGate } from '../api/agents.js';
import { Tree } from '../git/tree.js';
import { documentOf } from '../harness/document.js';
import { Entry } from '../harness/entry.js';
import { HarnessFiles } from '../harness/files.js';
import { type Config, configFrom } from '../harness/load-config.js';
import type { World } from '../schema/fields.js';
import { keyVariables } from '../schema/model.js';
import { PreflightError } from '../schema/preflight.js';
import { readFiles } from './files.js';
import type { Db } from './tables.js';

/** What a run freezes. */
export interface Snapshot {
  agentId: number;
  definition: Definition;
  suite: string;
  repeats: number;
  /** In place of the definition's own. */
  world?: World;
  scenarios: Record<string, unknown>[];
}

/** A fault in the scenario at `index`. */
export class ScenarioError extends PreflightError {
  constructor(
    readonly index: number,
    { code, message }: PreflightError,
  ) {
    super(
      code,
      message.replace(/\bscenarios\[\d+\]\./g, '').replace(/ in scenarios\[\d+\](?=\.)/, ''),
    );
  }
}

/** The loaders place a fault by its line. With no file, each scenario is given one from here on. */
const FIRST_SCENARIO_LINE = 2;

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
  const entryOf = (value: object) =>
    new Entry(
      documentOf(value, ([key, index]) =>
        key === 'scenarios' && typeof index === 'number' ? FIRST_SCENARIO_LINE + index : 1,
      ),
    );

  // `paths` name files of the repository, which are not among these.
  const { paths, ...held } = whole;
  const { recipe, harness } = await configFrom(entryOf(held), new HarnessFiles(tree, path)).catch(
    (error: unknown) => {
      if (!(error instanceof PreflightError)) throw error;
      const { file, line = 1 } = error.location ?? {};
      throw file === '' && line >= FIRST_SCENARIO_LINE
        ? new ScenarioError(line - FIRST_SCENARIO_LINE, error)
        : error;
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
