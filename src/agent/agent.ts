import type { Child } from '../process/child.js';
import type { Reply } from '../process/peer.js';
import type { Outage, Task } from '../schema/trial.js';

/** How an agent reaches the tools of its own trial. */
export interface ToolAccess {
  proxyUrl: string;
  runToken: string;
  mcpUrl: string;
}

export type Answer =
  /** Whatever the agent returned, not yet validated. */
  | { kind: 'reply'; reply: unknown }
  /** `message` completes "the agent …". */
  | { kind: 'failed'; message: string; timedOut?: true; exited?: true }
  /** The agent's model provider was down, so the trial should be retried later. */
  | { kind: 'deferred'; outage: Outage }
  /** A process shared with other trials died or hung, so this trial may not be the cause. */
  | { kind: 'interrupted'; message: string };

/** The agent's conversation in one trial. */
export interface AgentSession {
  warning?: string;
  ask(task: Task, timeoutS: number): Promise<Answer>;
  /** Stops any running turn. Returns the agent's output, unless it shared its process. */
  end(): string | Promise<string>;
}

export interface Agent {
  /** `alone` asks for a process that no other trial has touched. */
  startSession(access: ToolAccess, alone: boolean): Promise<AgentSession>;
  /** Kills the processes that the agent keeps between trials. */
  stop?(): void;
}

/** A side cannot be made ready to run. */
export class SetupError extends Error {}

/** The message of a `SetupError` for a trial whose result is no longer wanted. */
export const ROUND_ENDED = 'its round has ended';

export function accessVariables({
  proxyUrl,
  runToken,
  mcpUrl,
}: ToolAccess): Record<string, string> {
  return {
    DYSTOPIC_ODYSSEY_PROXY_URL: proxyUrl,
    DYSTOPIC_RUN_TOKEN: runToken,
    DYSTOPIC_MCP_URL: mcpUrl,
  };
}

/** Turns a call to the agent that threw, exited or timed out into a failed answer. */
export function failedAnswer(
  reply: Exclude<Reply<unknown>, { status: 'done' }>,
  timeoutS: number,
): Answer {
  switch (reply.status) {
    case 'threw':
      return {
        kind: 'failed',
        message: `returned a value that cannot be written as JSON: ${reply.message}`,
      };
    case 'exited':
      return { kind: 'failed', message: `${reply.description} before it answered`, exited: true };
    case 'timed_out':
      return {
        kind: 'failed',
        message: `did not answer within run_timeout_s (${timeoutS} s)`,
        timedOut: true,
      };
  }
}

/**
 * The result of a launcher's import of `file`. If the import failed, kills the launcher and throws.
 */
export function requireLoaded<Result>(
  file: string,
  reply: Reply<Result>,
  launcher: Child,
  adviceOn: (message: string) => string | undefined,
): Result {
  if (reply.status === 'done') return reply.result;
  launcher.kill();
  const lines =
    reply.status === 'threw'
      ? [reply.message, adviceOn(reply.message)]
      : reply.status === 'exited'
        ? [`its process ${reply.description}`, launcher.log.text()]
        : ['importing it ran past setup_timeout_s'];
  throw new SetupError(`${file} cannot be loaded: ${lines.filter(Boolean).join('\n')}`);
}
