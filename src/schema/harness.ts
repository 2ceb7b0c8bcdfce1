// The harness: everything that tests the agent (scenarios, tools, world, scorers, models, gate).
import type { Gate, SuiteSpec } from './config/config.js';
import { memo } from './memo.js';
import { digestOf } from './json/digest.js';
import type { Fault } from './config/fault.js';
import type { World } from './config/fields.js';
import { canonicalJson } from './json/json.js';
import type { Effect, Ledger, Precondition, Read } from './config/ledger.js';
import type { Models, Role } from './config/model.js';
import type { Location } from './preflight.js';
import type { ScenarioSpec } from './config/scenario.js';
import type { ScorerSpec } from './config/scorer.js';

/** The commit and setup command that a harness's handlers and scorers are loaded from. */
export interface Source {
  commit: string;
  /** The config's folder, relative to the root of the repository. */
  folder: string;
  setup?: string;
  /** A hash of the manifests and lock files that the setup may install from. */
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
  /** The blob id of the module's file and of every file that it depends on, by path. */
  files: Record<string, string>;
}

/** What an agent is told of a tool. */
export interface ToolDescription {
  name: string;
  description: string;
  input_schema: Record<string, unknown>;
}

/** What the model that simulates a tool is told, besides the tool's description. */
export interface Simulation {
  instructions?: string;
  outputSchema?: Record<string, unknown>;
  readOnly: boolean;
}

/** A tool has exactly one of `handler`, `response`, `read`, `passthroughUrl` and `simulation`. */
export interface Tool extends ToolDescription {
  handler?: ModuleRef;
  response?: unknown;
  read?: Read;
  passthroughUrl?: string;
  simulation?: Simulation;
  preconditions?: Precondition[];
  effects?: Effect[];
  /** The handler's code, where the pull request adds the tool and nobody has accepted it. */
  untrusted?: Code;
}

/** A check that a model decides. */
export type JudgedScorer = { name?: string } & (
  | { type: 'llm_judge'; criteria: string }
  | { type: 'failure_rule'; condition: string }
  | { type: 'expected_outcome' }
);

export type Scorer =
  | Exclude<ScorerSpec, { type: 'custom' | 'llm_judge' }>
  | { type: 'custom'; name?: string; module: ModuleRef }
  | JudgedScorer;

export type ScorerOf<Type extends Scorer['type']> = Extract<Scorer, { type: Type }>;

export interface Scenario {
  name: string;
  group?: string;
  xfail: boolean;
  location: Location;
  /** What the user says, in order. */
  turns: string[];
  /** A model plays the user once `turns` are used up. */
  persona?: { description?: string; maxTurns: number };
  isConversation: boolean;
  /** The agent keeps its own memory of the conversation. */
  isStateful: boolean;
  terminationKeyword?: string;
  input?: unknown;
  initialState?: World;
  faults: Fault[];
  scorers: Scorer[];
  constraints: Scorer[];
  /**
   * The author's notes on what should happen. Scorers and models may read them; the agent never
   * does.
   */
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
  /** Keyed by `moduleKey`. With accepted changes, modules can come from different commits. */
  code: ReadonlyMap<string, Code>;
  tools: Tool[];
  world: World;
  ledger?: Ledger;
  models: Models;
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

export const JUDGED_TYPES: readonly string[] = ['llm_judge', 'failure_rule', 'expected_outcome'];

export function isJudged(scorer: Scorer): scorer is JudgedScorer {
  return JUDGED_TYPES.includes(scorer.type);
}

export function expectsOutcome({ expectations }: Scenario): boolean {
  return (expectations.expected_outcome ?? expectations.expected_outcome_detail) !== undefined;
}

const EXPECTED_OUTCOME: Scorer = { type: 'expected_outcome' };

/**
 * A trial's checks, in the order of its trace. The host process grades all of them except
 * `expected_outcome`, which comes last.
 */
export function checksOf({ constraints, models }: Harness, scenario: Scenario): Scorer[] {
  const judgesOutcome =
    models.judge !== undefined &&
    (expectsOutcome(scenario) || scenario.scorers.every(({ type }) => type === 'failure_rule'));
  return [
    ...constraints,
    ...scenario.constraints,
    ...scenario.scorers,
    ...(judgesOutcome ? [EXPECTED_OUTCOME] : []),
  ];
}

const CHECK_IDS = new WeakMap<Scorer, string>();

/** A stable id for a check: a hash of its definition, independent of its position in a list. */
export function checkId(scorer: Scorer): string {
  return memo(CHECK_IDS, scorer, () => digestOf(canonicalJson(scorer)).slice(0, 12));
}

/** The model roles that a trial of this scenario may use. */
export function rolesIn(harness: Harness, scenario: Scenario): Role[] {
  return [
    ...(checksOf(harness, scenario).some(isJudged) ? (['judge'] as const) : []),
    ...(scenario.persona ? (['user'] as const) : []),
    ...(harness.tools.some(({ simulation }) => simulation) ? (['world'] as const) : []),
  ];
}

/** The fields that decide how a tool answers, without those that only describe it to the agent. */
export function toolBehaviour({ name, description, input_schema, untrusted, ...behaviour }: Tool) {
  return behaviour;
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

/** The files that each handler and custom scorer in use depends on, by `moduleKey`. */
export function codeFilesOf(harness: Harness): Record<string, Code['files'] | undefined> {
  const keys = [...handlersOf(harness), ...customScorers(harness)].map(moduleKey);
  return Object.fromEntries(keys.map((key) => [key, harness.code.get(key)?.files]));
}
