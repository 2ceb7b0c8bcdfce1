import type { Task } from '../schema/trial.js';

/** How an agent reaches the tools of its own trial. */
export interface ToolAccess {
  proxyUrl: string;
  runToken: string;
}

export type Answer =
  /** Not yet checked: it is whatever the agent returned. */
  | { kind: 'reply'; reply: unknown }
  /** `message` completes "the agent …". */
  | { kind: 'failed'; message: string }
  | { kind: 'deferred'; message: string }
  /** A process that served other trials too died or hung, so the blame is unclear. */
  | { kind: 'interrupted' };

/** An agent's part in one trial. */
export interface AgentSession {
  ask(task: Task, access: ToolAccess, timeoutS: number): Promise<Answer>;
  /** Returns what the agent printed, if it had a process to itself. */
  end(): string;
}

export interface Agent {
  /** `alone` asks for a process that no other trial has touched. */
  startSession(alone: boolean): Promise<AgentSession>;
  /** Ends the processes that it keeps between trials. */
  stop?(): void;
}

/** A side cannot be made ready to run. */
export class SetupError extends Error {}

export function timeoutMessage(timeoutS: number): string {
  return `did not answer within run_timeout_s (${timeoutS} s)`;
}
