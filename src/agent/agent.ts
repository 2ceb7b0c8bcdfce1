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
  /** Not yet checked: it is whatever the agent returned. */
  | { kind: 'reply'; reply: unknown }
  /** `message` completes "the agent …". */
  | { kind: 'failed'; message: string; timedOut?: true; exited?: true }
  | { kind: 'deferred'; outage: Outage }
  /** A process that served other trials too died or hung, so the blame is unclear. */
  | { kind: 'interrupted'; message: string };

/** An agent's part in one trial. */
export interface AgentSession {
  warning?: string;
  ask(task: Task, timeoutS: number): Promise<Answer>;
  /** Stops a turn that is under way. Returns what the agent printed, if it had a process to itself. */
  end(): string | Promise<string>;
}

export interface Agent {
  /** `alone` asks for a process that no other trial has touched. */
  startSession(access: ToolAccess, alone: boolean): Promise<AgentSession>;
  /** Ends the processes that it keeps between trials. */
  stop?(): void;
}

/** A side cannot be made ready to run. */
export class SetupError extends Error {}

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

export function unanswered(
  reply: Exclude<Reply<unknown>, { status: 'done' }>,
  timeoutS: number,
): Answer {
  switch (reply.status) {
    case 'threw':
      return { kind: 'failed', message: `returned what JSON cannot hold: ${reply.message}` };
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

/** What a launcher said on importing `file`. If that failed, the launcher is ended. */
export function loaded<Result>(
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
