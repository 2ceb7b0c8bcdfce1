import type { Gate, SuiteSpec } from './config.js';
import type { World } from './fields.js';
import type { Location } from './preflight.js';
import type { ScenarioSpec } from './scenario.js';
import type { ScorerSpec } from './scorer.js';

/** Where a harness's code comes from. The commit names every file of it by content. */
export interface Source {
  commit: string;
  /** The config's folder, relative to the root of the repository. */
  folder: string;
  setup?: string;
  /** Names the manifests and lock files that the setup may install from. */
  packages?: string;
}

export interface ModuleRef {
  /** Relative to the root of the repository. */
  file: string;
  export: string;
}

/** Where a handler or scorer is loaded from. */
export interface Code {
  source: Source;
  /** The id of each file's content, for it and all that it imports. */
  files: Record<string, string>;
}

/** What an agent is told of a tool. */
export interface ToolDescription {
  name: string;
  description: string;
  input_schema: Record<string, unknown>;
}

export interface Tool extends ToolDescription {
  handler?: ModuleRef;
  response?: unknown;
  /** The handler's code, where the pull request adds the tool and nobody has accepted it. */
  untrusted?: Code;
}

export type Scorer =
  Exclude<ScorerSpec, { type: 'custom' }> | { type: 'custom'; name?: string; module: ModuleRef };

export type ScorerOf<Type extends Scorer['type']> = Extract<Scorer, { type: Type }>;

export interface Scenario {
  name: string;
  group?: string;
  xfail: boolean;
  location: Location;
  /** What the user says, in order. */
  turns: string[];
  isConversation: boolean;
  terminationKeyword?: string;
  input?: unknown;
  initialState?: World;
  scorers: Scorer[];
  constraints: Scorer[];
  /** The author's words on what should happen. Scorers may read them; the agent never does. */
  expectations: Pick<
    ScenarioSpec,
    | 'expected_outcome'
    | 'expected_outcome_detail'
    | 'expected_tool_sequence'
    | 'user_goal'
    | 'behavior_instructions'
  >;
}

/** Everything that tests the agent, as plain data. */
export interface Harness {
  source: Source;
  /** By `moduleKey`. Accepted changes can leave some in one commit, and some in another. */
  code: ReadonlyMap<string, Code>;
  tools: Tool[];
  world: World;
  scenarios: Scenario[];
  constraints: Scorer[];
  suites: Record<string, SuiteSpec>;
  gate: Gate;
  paths?: string[];
  runTimeoutS: number;
  setupTimeoutS: number;
}

export function scorerName(scorer: Scorer): string {
  return scorer.name ?? scorer.type;
}

/** A trial's checks, in the order of its trace. */
export function checksOf(harness: Harness, scenario: Scenario): Scorer[] {
  return [...harness.constraints, ...scenario.constraints, ...scenario.scorers];
}

export function customScorers({
  constraints,
  scenarios,
}: Pick<Harness, 'constraints' | 'scenarios'>): ModuleRef[] {
  const scorers = [
    ...constraints,
    ...scenarios.flatMap((each) => [...each.scorers, ...each.constraints]),
  ];
  const modules = scorers.flatMap((scorer) => (scorer.type === 'custom' ? scorer.module : []));
  return [...new Map(modules.map((module) => [moduleKey(module), module])).values()];
}

export function handlersOf({ tools }: Pick<Harness, 'tools'>): ModuleRef[] {
  return tools.flatMap(({ handler }) => handler ?? []);
}

export function moduleKey(module: ModuleRef): string {
  return `${module.file}#${module.export}`;
}

/** The files behind each handler and scorer in use. */
export function filesOf(harness: Harness): Record<string, Code['files'] | undefined> {
  const keys = [...handlersOf(harness), ...customScorers(harness)].map(moduleKey);
  return Object.fromEntries(keys.map((key) => [key, harness.code.get(key)?.files]));
}
