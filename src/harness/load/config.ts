import { configSchema, type Recipe } from '../../schema/config/config.js';
import { customScorers, handlersOf, type Harness } from '../../schema/harness.js';
import { PreflightError } from '../../schema/preflight.js';
import { suggest } from '../../text/nearest.js';
import type { Entry } from '../parse/entry.js';
import type { HarnessFiles } from '../files.js';
import { findScenarios } from './find-scenarios.js';
import { loadCode } from '../code/load-code.js';
import { loadModels } from './models.js';
import { loadScenarios } from './scenarios.js';
import { loadConstraints } from './checks/scorers.js';
import { loadTools } from './tools.js';
import { loadLedger, loadWorld } from './world.js';
import { scriptOf } from './recipe-check.js';
import type { ScenarioScope } from './scope.js';

/** One commit's config: how to start its agent (`recipe`), and the harness that it defines. */
export interface Config {
  recipe: Recipe;
  harness: Harness;
  entry: Entry;
  /** The config and its scenario files. */
  suiteFiles: string[];
  /** Notes for the user about content in those files that was ignored. */
  notes: string[];
}

/**
 * Thrown for a config that is valid except for a check that gives the same result for any agent. It
 * carries the loaded config, so that the base branch's copy can still gate the pull request that
 * fixes the check.
 */
export class UnusableCheckError extends PreflightError {
  constructor(
    { code, message, location, path }: PreflightError,
    readonly config: Config,
  ) {
    super(code, message, location, path);
  }
}

export async function loadConfig(files: HarnessFiles): Promise<Config | undefined> {
  const { tree, configPath } = files;
  if (tree.blobOf(configPath) === undefined) {
    if (tree.isBrokenLink(configPath))
      throw new PreflightError('file_not_found', files.missing(configPath));
    return undefined;
  }
  const [entry] = (await files.read([configPath])) as [Entry];
  if (entry.isEmpty)
    throw entry.error('config_invalid', 'The file is empty. Add "agent" and "scenarios".');
  return configFrom(entry, files);
}

/** Loads an already parsed config. `files` holds the files that the config may refer to. */
export async function configFrom(entry: Entry, files: HarnessFiles): Promise<Config> {
  const config = entry.parse(configSchema);

  const scope = await loadScope(entry, files, config.harness_setup !== undefined);
  const { tools, world, ledger, models } = scope;
  const constraints = loadConstraints(entry.at('constraints'), scope);
  const found = await findScenarios(entry.at('scenarios'), files);

  const scenarios = loadScenarios(found.entries, scope, constraints.length > 0);
  const { source, code } = await loadCode(
    [...handlersOf({ tools }), ...customScorers({ constraints, scenarios })],
    config.harness_setup,
    scriptOf({ recipe: config.agent, entry }, files),
    files,
  );

  const harness: Harness = {
    source,
    code,
    tools,
    world,
    ledger,
    models,
    scenarios,
    constraints,
    suites: config.suites,
    gate: config.gate,
    paths: config.paths,
    runTimeoutS: config.run_timeout_s,
    setupTimeoutS: config.setup_timeout_s,
  };
  checkSuites(harness, entry.at('suites'));
  checkPaths(entry, [files]);
  const { files: suiteFiles, notes } = found;
  const loaded = { recipe: config.agent, harness, entry, suiteFiles, notes };
  const [checkError] = scope.checkErrors;
  if (checkError) throw new UnusableCheckError(checkError, loaded);
  return loaded;
}

/**
 * Rejects a `paths` pattern that matches no file in any of these commits. A typo there would let
 * changes to the agent go untested.
 */
export function checkPaths(config: Entry, commits: HarnessFiles[]): void {
  for (const item of config.at('paths').items()) {
    const pattern = String(item.value);
    const matches = (files: HarnessFiles) =>
      files.match(pattern, item).length > 0 || files.absentSubmoduleIn(pattern, item);
    if (commits.some(matches)) continue;
    throw item.error(
      'config_invalid',
      `"${pattern}" in paths matches no file. Correct it, relative to ${commits[0]?.configPath ?? ''}, or remove it.`,
    );
  }
}

async function loadScope(
  config: Entry,
  files: HarnessFiles,
  mayBeBuilt: boolean,
): Promise<ScenarioScope> {
  const models = loadModels(config);
  const ledger = loadLedger(await files.inlineOrFile(config.at('ledger_schema')));
  const world = loadWorld(await files.inlineOrFile(config.at('world')), ledger);
  const declared = ledger?.entities.map(({ type }) => type) ?? [];
  const entityTypes = [...new Set([...Object.keys(world), ...declared])];
  const toolScope = { files, mayBeBuilt, models, ledger, world, entityTypes };
  const tools = loadTools(await files.inlineOrFile(config.at('tools')), toolScope);
  const written = tools.flatMap(({ effects = [] }) =>
    effects.flatMap(({ entity_type: type }) => type ?? []),
  );
  return {
    ...toolScope,
    entityTypes: [...new Set([...entityTypes, ...written])],
    tools,
    toolNames: tools.map(({ name }) => name),
    checkErrors: [],
  };
}

function checkSuites({ suites, scenarios }: Harness, entry: Entry): void {
  const known = {
    groups: new Set(scenarios.flatMap(({ group }) => group ?? [])),
    scenarios: new Set(scenarios.map(({ name }) => name)),
  };
  for (const [name, suite] of Object.entries(suites)) {
    for (const key of ['groups', 'scenarios'] as const) {
      const unknown = suite[key]?.find((member) => !known[key].has(member));
      if (unknown === undefined) continue;
      throw entry
        .at(name, key)
        .error(
          'config_invalid',
          `"${unknown}" is not one of the ${key}. ${suggest(unknown, [...known[key]])}`,
        );
    }
  }
}
