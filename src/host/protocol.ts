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
  /**
   * Every custom scorer. They load at start-up, so that a broken one is found before any trial
   * runs.
   */
  scorers: ModuleRef[];
  /** Where each handler and scorer is checked out, by `moduleKey`. */
  checkouts: Record<string, string>;
  /** Where the untrusted handlers, which the pull request adds, are checked out. */
  addedCheckout?: string;
  /**
   * All of the repository's files. Set on the platform, where a checkout has only the uploaded
   * ones.
   */
  repositoryFiles?: readonly string[];
  timeLimitS: number;
  loadLimitS: number;
}

export interface TrialParams {
  token: string;
  scenario: Scenario;
  draw: number;
}

/**
 * The host's record and grading of a trial, not yet shortened or masked. Checks that need a judge
 * are still `not_run`.
 */
export type Graded = Pick<
  Trace,
  'tool_calls' | 'events' | 'world_changes' | 'checks' | 'warnings' | 'agent_error'
>;

/** A reply that says that a model, or a real service behind a tool, was down. */
export interface OutageReply {
  outage: Outage;
}

/** What the main process asks of the host. A method throws when the test setup is broken. */
export interface HostApi {
  start(setup: HostSetup & { activityFile: string; cwd: string }): Promise<{ proxyUrl: string }>;
  open(trial: TrialParams): void;
  nextTurn(trial: { token: string }): OutageReply | undefined;
  grade(trial: {
    token: string;
    turns: Turn[];
    agentError?: string;
  }): Promise<Graded | OutageReply>;
  /** The messages of the errors that failure_rules have injected. */
  injectedErrors(trial: { token: string }): string[];
  /** Ends a trial without grading it, unless it has already ended. */
  discard(trial: { token: string }): Promise<OutageReply | undefined>;
}

/** What the host can ask of the main process during one trial. */
export interface TrialCallbacks {
  describeTools(): Promise<ToolDescription[]>;
  simulate(call: SimulatedCall): Promise<Simulated | OutageReply>;
  /** The agent has gone over a limit. `message` completes "the agent …". */
  stop(message: string): void;
}

/** `TrialCallbacks` as they cross the pipe, with a token that names the trial. */
export interface MainApi {
  describeTools(trial: { token: string }): Promise<ToolDescription[]>;
  simulate(trial: { token: string; call: SimulatedCall }): Promise<Simulated | OutageReply>;
  stop(trial: { token: string; message: string }): void;
}
