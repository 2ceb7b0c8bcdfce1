import type { Simulated, SimulatedCall } from '../model/roles/world.js';
import type { World } from '../schema/config/fields.js';
import type { ModuleRef, Scenario, Scorer, Tool, ToolDescription } from '../schema/harness.js';
import type { Ledger } from '../schema/config/ledger.js';
import type { Trace } from '../schema/trace.js';
import type { Outage, Turn } from '../schema/trial.js';

export interface HostSetup {
  tools: Tool[];
  world: World;
  ledger?: Ledger;
  constraints: Scorer[];
  /** Every custom scorer, to be loaded before any trial is spent. */
  scorers: ModuleRef[];
  /** Where each handler and scorer is checked out, by `moduleKey`. */
  checkouts: Record<string, string>;
  /** The same for untrusted handlers. */
  addedCheckout?: string;
  /** The repository's files, where a checkout holds only those that were uploaded. */
  repositoryFiles?: readonly string[];
  timeLimitS: number;
  loadLimitS: number;
}

export interface Opening {
  token: string;
  scenario: Scenario;
  draw: number;
}

/** What the host saw of a trial and made of it, whole and not yet masked. A judge's checks are `not_run`. */
export type Graded = Pick<
  Trace,
  'tool_calls' | 'events' | 'world_changes' | 'checks' | 'warnings' | 'agent_error'
>;

export interface Down {
  outage: Outage;
}

/** What the main process asks of the host. A method throws when the harness is broken. */
export interface HostApi {
  start(setup: HostSetup & { activityFile: string; cwd: string }): Promise<{ proxyUrl: string }>;
  open(trial: Opening): void;
  nextTurn(trial: { token: string }): Down | undefined;
  grade(trial: { token: string; turns: Turn[]; agentError?: string }): Promise<Graded | Down>;
  /** The messages of the errors that failure_rules have injected. */
  injectedErrors(trial: { token: string }): string[];
  /** Ends a trial, unless it has ended. */
  discard(trial: { token: string }): Promise<Down | undefined>;
}

/** What the main process does for one trial's host. */
export interface Attendant {
  describeTools(): Promise<ToolDescription[]>;
  simulate(call: SimulatedCall): Promise<Simulated | Down>;
  /** The agent has gone over a limit. `message` completes "the agent …". */
  stop(message: string): void;
}

/** The same, as the host calls it. */
export interface MainApi {
  describeTools(trial: { token: string }): Promise<ToolDescription[]>;
  simulate(trial: { token: string; call: SimulatedCall }): Promise<Simulated | Down>;
  stop(trial: { token: string; message: string }): void;
}
