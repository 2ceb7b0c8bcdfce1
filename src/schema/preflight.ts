import { messageOf } from '../text/errors.js';
import { child, type Path } from './json/json.js';

export interface Location {
  /** Relative to the root of the repository. */
  file: string;
  line: number;
}

/** Stable names that scripts may match on. */
export type PreflightCode =
  | 'usage'
  | 'not_supported'
  | 'limit_exceeded'
  | 'config_not_found'
  | 'config_invalid'
  | 'file_not_found'
  | 'entrypoint_missing_file'
  | 'run_command_missing_file'
  | 'required_env_missing'
  | 'model_required'
  | 'scenario_ungradable'
  | 'suite_not_found'
  | 'suite_empty'
  | 'not_a_repository'
  | 'ref_not_found'
  | 'merge_base_not_found'
  | 'git_failed'
  | 'disk_failed'
  | 'run_not_found'
  | 'file_exists'
  | 'mcp_failed'
  | 'sandbox_unavailable'
  | 'database_failed'
  | 'event_invalid'
  | 'event_refused';

/** An error that the user can fix. Its message names the cause and the next step. */
export class PreflightError extends Error {
  constructor(
    readonly code: PreflightCode,
    message: string,
    readonly location?: Location,
    /** The path of the invalid value within the file. */
    readonly path?: Path,
  ) {
    super(message);
  }
}

/** The platform refused a request, or did not answer it, in which case `status` is 0. */
export class PlatformError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly retryAfterS?: number,
  ) {
    super(message);
  }
}

/** The error message, starting with its code, for a run that ended without a review. */
export function describeFailure(error: unknown): string {
  if (['ENOSPC', 'EDQUOT'].includes(String(child(error, 'code'))))
    return `disk_failed: The disk is full (${messageOf(error)}). Make room, or look for what the agent or its setup writes.`;
  if (error instanceof PlatformError)
    return `${error.status >= 400 && error.status < 500 ? 'platform_refused' : 'platform_unreachable'}: ${error.message}`;
  if (!(error instanceof PreflightError)) {
    return `internal_error: ${messageOf(error)}. If this is not a fault of the machine, please report it.`;
  }
  const where = error.location ? `${error.location.file}:${error.location.line}: ` : '';
  return `${error.code}: ${where}${error.message}`;
}
