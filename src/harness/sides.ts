// Builds each side of a review from a commit's agent and the harness that tests it.
import { type Harness, moduleKey, type Tool, type ToolDescription } from '../schema/harness.js';
import { differences, same } from '../schema/json/json.js';
import type { Side } from '../schema/request.js';
import type { Config } from './load/config.js';

export type AgentVersion = Pick<Side, 'commit' | 'filesDigest' | 'otherFiles' | 'allFilesDigest'>;

/**
 * A side that `harness` tests. `own`, the side's own config, supplies the agent's settings and the
 * tool descriptions.
 */
export function makeSide(agent: AgentVersion, own: Config, harness: Harness): Side {
  const ownTools = new Map(own.harness.tools.map((tool) => [tool.name, tool]));
  const tools = harness.tools.map((tool) => describe(tool, ownTools.get(tool.name) ?? tool));
  return { ...agent, recipe: own.recipe, tools, harness };
}

/** The base branch's harness, plus the tools that the pull request adds. */
export function withAddedTools(trusted: Harness, proposed: Harness, names: string[]): Harness {
  const added = proposed.tools
    .filter(({ name }) => names.includes(name))
    .map((tool) => ({
      ...tool,
      untrusted: tool.handler && proposed.code.get(moduleKey(tool.handler)),
    }));
  if (added.length === 0) return trusted;
  const world = added.some(({ simulation }) => simulation) && proposed.models.world;
  const models = { ...(world && { world }), ...trusted.models };
  return { ...trusted, models, tools: [...trusted.tools, ...added] };
}

/**
 * Gives base the accepted models too. With different judges, the sides' results would differ
 * because of the judges rather than the agents.
 */
export function withModelsOf(accepted: Harness, trusted: Harness): Harness {
  const models = { ...trusted.models, ...accepted.models };
  return same(models, trusted.models) ? trusted : { ...trusted, models };
}

/**
 * Whether two schemas differ only in `description`s, which are prompts and so part of the agent.
 */
export function differsOnlyInWording(schema: unknown, other: unknown): boolean {
  return differences(schema, other).every(
    ({ path, before, after }) =>
      path.at(-1) === 'description' && typeof (before ?? after) === 'string',
  );
}

/**
 * A side keeps its own descriptions, but always gets the argument schema that the proxy enforces.
 */
function describe(enforced: Tool, own: Tool): ToolDescription {
  return {
    name: enforced.name,
    description: own.description,
    input_schema: differsOnlyInWording(enforced.input_schema, own.input_schema)
      ? own.input_schema
      : enforced.input_schema,
  };
}
