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
}

export interface ModuleRef {
  /** Relative to the root of the repository. */
  file: string;
  export: string;
  /** The id of the file's content. A file that `harness_setup` builds has none. */
  blob?: string;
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
  /** Set on a tool that the pull request adds, whose handler the trusted commit lacks. */
  source?: Source;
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

export function customScorers({ constraints, scenarios }: Harness): ModuleRef[] {
  const scorers = [
    ...constraints,
    ...scenarios.flatMap((each) => [...each.scorers, ...each.constraints]),
  ];
  const modules = scorers.flatMap((scorer) => (scorer.type === 'custom' ? scorer.module : []));
  return [
    ...new Map(modules.map((module) => [`${module.file}#${module.export}`, module])).values(),
  ];
}
