import type { Trace } from './trace.js';

export const SIDES = ['base', 'head'] as const;
export type SideName = (typeof SIDES)[number];

/** Why a trial is run. */
export type Phase =
  /** The first run of the suite. */
  | 'screen'
  /** A repeat of a scenario that is judged on head alone. */
  | 'rerun'
  /** A repeat on one side. It does not count as evidence of a regression. */
  | 'recheck'
  /** A repeat on head in a process of its own. It does not count as evidence of a regression. */
  | 'alone'
  /** Both sides, as evidence about one scenario. */
  | 'pair'
  /** Both sides, as evidence about the whole suite. */
  | 'sweep'
  /** The whole suite in its order, as evidence about state that leaks between trials. */
  | 'replay'
  /** Base, to see whether the provider answers it while head's trials are deferred by an outage. */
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
  /** The trial's number among those with the same side, scenario and phase. */
  index: number;
  /** The trials of a round share a side's processes. Each round starts new ones. */
  round: number;
  /**
   * Which copy of the agent runs it. A round can start several, so that one bad process cannot
   * decide the verdict.
   */
  copy: number;
  /** The seed for randomly injected faults. */
  draw: number;
  /** The driver may postpone the trial, to leave time for confirming the failures seen so far. */
  postponable?: true;
  /** If the judge is down, grade the other checks anyway. */
  judgeOptional?: true;
  /** Keep retrying a busy provider until the review's time runs out, not just a few times. */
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
  /** The review ended before the trial did, or postponed it. */
  | { outcome: 'unfinished' | 'postponed' };

export type TrialResult = TrialOutcome & {
  spec: TrialSpec;
  /** How long the trial occupied a worker slot, including any wait for its side's setup. */
  elapsedMs: number;
  /** When the trial ended, by the driver's clock. */
  endedMs: number;
};

/** One turn of a conversation, as the agent receives it. */
export interface Task {
  user_instruction: string;
  latest_user_prompt: string;
  messages?: { role: 'user' | 'assistant'; content: string }[];
  input?: unknown;
  /** Identifies the conversation, for an agent that keeps its own memory. */
  session_id?: string;
}

/** One turn, with the agent's answer if it gave one. */
export interface Turn {
  user: string;
  reply?: string;
  /** The tool calls that the agent's own `messages` show for this turn. */
  reportedCalls: { name: string; args: unknown; response: unknown }[];
  /**
   * Set if part of the agent's `messages` could not be parsed and may hide more calls. Says which
   * part, and how to fix it.
   */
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
