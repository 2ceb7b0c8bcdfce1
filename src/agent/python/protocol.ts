import type { Peer } from '../../process/peer.js';
import type { Task } from '../../schema/trial.js';

/** The methods of launcher.py. */
export interface PythonApi {
  load(agent: { file: string; name: string }): void;
  load_for_forks(agent: { file: string; name: string }): string | null;
  fork(trial: { address: string }): number;
  reap(trial: { pid: number }): string;
  ask(turn: { task: Task; access: Record<string, string>; most_bytes: number }): {
    reply?: unknown;
    too_long?: true;
    /** Completes "the agent …". */
    failure?: string;
    /** If the agent raised an exception: its type, message and location, and its details as data. */
    summary?: string;
    error?: unknown;
  };
}

/** A process that has the agent loaded, and serves one trial. */
export interface TrialProcess {
  peer: Peer<PythonApi>;
  /** Kills the process, and returns its output. */
  end(): Promise<string>;
}
