import { configSchema, type Recipe } from '../schema/config.js';
import { worldSchema } from '../schema/fields.js';
import { customScorers, handlersOf, type Harness } from '../schema/harness.js';
import { suggest } from '../text/nearest.js';
import type { Entry } from './entry.js';
import type { HarnessFiles } from './files.js';
import { findScenarios } from './find-scenarios.js';
import { loadCode } from './load-code.js';
import { loadScenarios } from './load-scenarios.js';
import { loadScorers } from './load-scorers.js';
import { loadTools } from './load-tools.js';
import { scriptOf } from './recipe-check.js';

/** One commit's config: the recipe of its agent, and the harness that it would be tested by. */
export interface Config {
  recipe: Recipe;
  harness: Harness;
  entry: Entry;
  /** The config and its scenario files. */
  suiteFiles: string[];
}

export async function loadConfig(files: HarnessFiles): Promise<Config | undefined> {
  const { tree, configPath } = files;
  if (tree.blobOf(configPath) === undefined) return undefined;
  const [entry] = (await files.read([configPath])) as [Entry];
  if (entry.isEmpty)
    throw entry.error('config_invalid', 'The file is empty. Add "agent" and "scenarios".');
  const config = entry.parse(configSchema);
  if (config.agent.entrypoint_file?.endsWith('.py')) {
    throw entry
      .at('agent', 'entrypoint_file')
      .error(
        'not_supported',
        'A Python entrypoint is not supported. Start the agent with run_command.',
      );
  }

  const mayBeBuilt = config.harness_setup !== undefined;
  const tools = loadTools(await files.inlineOrFile(entry.at('tools')), files, mayBeBuilt);
  const worldEntry = await files.inlineOrFile(entry.at('world'));
  const world = worldEntry.isEmpty ? {} : worldEntry.parse(worldSchema);
  const vocabulary = {
    files,
    mayBeBuilt,
    tools: tools.map(({ name }) => name),
    toolSchemas: new Map(tools.map((tool) => [tool.name, tool.input_schema])),
    entityTypes: Object.keys(world),
  };
  const constraints = loadScorers(entry.at('constraints'), vocabulary);
  const found = await findScenarios(entry.at('scenarios'), files);

  const scenarios = loadScenarios(found.entries, vocabulary, constraints.length > 0);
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
    scenarios,
    constraints,
    suites: config.suites,
    gate: config.gate,
    paths: config.paths,
    runTimeoutS: config.run_timeout_s,
    setupTimeoutS: config.setup_timeout_s,
  };
  checkSuites(harness, entry.at('suites'));
  for (const item of entry.at('paths').items()) {
    if (files.match(String(item.value), item).length > 0) continue;
    throw item.error(
      'config_invalid',
      `"${String(item.value)}" in paths matches no file. Correct it, relative to ${configPath}, or remove it.`,
    );
  }
  return { recipe: config.agent, harness, entry, suiteFiles: found.files };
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
