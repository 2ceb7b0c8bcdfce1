import type { Trace } from './trace.js';

export const SIDES = ['base', 'head'] as const;
export type SideName = (typeof SIDES)[number];

export type Phase =
  /** The first run of the suite. */
  | 'screen'
  /** A further run, for what is judged on head alone. */
  | 'rerun'
  /** One side again. It is no evidence. */
  | 'recheck'
  /** Head again, in a process that no other trial touches. It is no evidence. */
  | 'alone'
  /** Both sides, as evidence about one scenario. */
  | 'pair'
  /** Both sides, as evidence about the whole suite. */
  | 'sweep'
  /** The whole suite in its order, as evidence about state that leaks between trials. */
  | 'replay'
  /** Base, to see whether it gets answers while head is deferred. */
  | 'probe'
  /** Base, to see whether it is as slow as head. A driver runs it only if head is late. */
  | 'standby'
  /** Head, under harness changes that nobody has accepted. */
  | 'preview';

export interface TrialSpec {
  /** Stable across processes, and unique within a review. */
  id: string;
  side: SideName;
  scenario: string;
  phase: Phase;
  /** Counts the trials of one side, scenario and phase. */
  index: number;
  /** The trials of a round share a side's processes. Each round starts new ones. */
  round: number;
  /** A round can start several copies of a side's agent, so that no one process decides the verdict. */
  copy: number;
  /** Picks how random faults fall. */
  draw: number;
  /** The driver may put it off, to leave time for confirming the failures seen so far. */
  postponable?: true;
  /** If the judge is down, the other checks are still wanted. */
  judgeOptional?: true;
  /** A busy provider is waited for as long as there is time, and not just for a few retries. */
  waits?: true;
}

/** Why a provider, or a service behind a tool, gave no usable answer. */
export interface Outage {
  /**
   * `busy`: it answered that it is rate-limited or overloaded. Only this may end in a green skip.
   * `unreachable`: it gave no answer. `no_credit`: the account cannot pay, so waiting will not help.
   */
  cause: 'busy' | 'unreachable' | 'no_credit';
  reason: string;
  /** How long it asked us to wait. */
  retryAfterMs?: number;
}

export type TrialOutcome =
  /** `modelMs` is the time spent waiting on our own models. */
  | { outcome: 'pass' | 'fail'; trace: Trace; modelMs?: number }
  /** The judge was down, so its checks are `not_run`. The others are graded. */
  | ({ outcome: 'unjudged'; trace: Trace; modelMs?: number } & Outage)
  | ({ outcome: 'deferred' } & Outage)
  /** The side could not be set up. */
  | { outcome: 'unavailable'; reason: string }
  /** A handler, scorer or model of the harness failed, so nothing can be graded. */
  | { outcome: 'broken'; reason: string }
  /** The review stopped first, or put it off. */
  | { outcome: 'unfinished' | 'postponed' };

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
  /** Names the conversation, for an agent that keeps its own memory. */
  session_id?: string;
}

/** One turn, with the agent's answer if it gave one. */
export interface Turn {
  user: string;
  reply?: string;
  /** The tool calls that the agent's own `messages` show for this turn. */
  reportedCalls: { name: string; args: unknown; response: unknown }[];
  /** Set if those `messages` may hold more calls: which part was not read, and what to do. */
  unread?: string;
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
