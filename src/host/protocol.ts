import type { World } from '../schema/fields.js';
import type { ModuleRef, Scenario, Scorer, Tool } from '../schema/harness.js';
import type { Trace } from '../schema/trace.js';
import type { Turn } from '../schema/trial.js';

export interface HostSetup {
  tools: Tool[];
  world: World;
  constraints: Scorer[];
  /** Every custom scorer, to be loaded before any trial is spent. */
  scorers: ModuleRef[];
  /** Where each handler and scorer is checked out, by `moduleKey`. */
  checkouts: Record<string, string>;
  /** The same for untrusted handlers. */
  addedCheckout?: string;
  timeLimitS: number;
}

/** What the host saw of a trial and made of it, whole and not yet masked. */
export type Graded = Pick<
  Trace,
  'tool_calls' | 'world_changes' | 'checks' | 'warnings' | 'agent_error'
>;

/** What the main process asks of the host. A method throws when the harness's code is broken. */
export interface HostApi {
  start(setup: HostSetup & { activityFile: string }): Promise<{ proxyUrl: string }>;
  open(trial: { token: string; scenario: Scenario }): void;
  nextTurn(trial: { token: string }): void;
  grade(trial: { token: string; turns: Turn[]; agentError?: string }): Promise<Graded>;
  discard(trial: { token: string }): void;
}
