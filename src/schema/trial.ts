import type { Trace } from './trace.js';

export type SideName = 'base' | 'head';

/**
 * `screen` is the first run of the suite and `rerun` a further one. Where head alone stayed
 * deferred, a `retry` takes the trial's place, and a `probe` asks whether base still gets answers.
 */
export type Phase = 'screen' | 'rerun' | 'retry' | 'probe';

export interface TrialSpec {
  /** Stable across processes: made of the other four fields. */
  id: string;
  side: SideName;
  scenario: string;
  phase: Phase;
  index: number;
}

export type TrialOutcome =
  | { outcome: 'pass' | 'fail'; trace: Trace }
  /** A model provider was busy or out of reach. */
  | { outcome: 'deferred'; reason: string }
  /** The side could not be set up. */
  | { outcome: 'unavailable'; reason: string }
  /** A handler or scorer failed, so nothing can be graded. */
  | { outcome: 'broken'; reason: string }
  /** The review stopped first. */
  | { outcome: 'unfinished' };

export type TrialResult = TrialOutcome & {
  spec: TrialSpec;
  /** How long it held a place in the pool, waiting for its side's setup included. */
  elapsedMs: number;
  /** On the driver's clock. */
  endedMs: number;
};

/** One turn of a conversation, as the agent receives it. */
export interface Task {
  user_instruction: string;
  latest_user_prompt: string;
  messages?: { role: 'user' | 'assistant'; content: string }[];
  input?: unknown;
}

/** One turn, with the agent's answer if it gave one. */
export interface Turn {
  user: string;
  reply?: string;
  /** The tool calls that the agent's own `messages` show for this turn. */
  reportedCalls: { name: string; args: unknown; response: unknown }[];
  metadata?: Record<string, unknown>;
  tokens?: number;
  latencyMs: number;
}

export function usageOf(turns: Turn[]): Pick<Trace, 'tokens' | 'latency_ms'> {
  return {
    tokens: turns.reduce((total, turn) => total + (turn.tokens ?? 0), 0),
    latency_ms: Math.round(turns.reduce((total, turn) => total + turn.latencyMs, 0)),
  };
}
