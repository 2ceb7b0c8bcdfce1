import { type Path } from './json/json.js';
export interface Location {
    /** Relative to the root of the repository. */
    file: string;
    line: number;
}
/** Stable names that scripts may match on. */
export type PreflightCode = 'usage' | 'not_supported' | 'limit_exceeded' | 'config_not_found' | 'config_invalid' | 'file_not_found' | 'entrypoint_missing_file' | 'run_command_missing_file' | 'required_env_missing' | 'model_required' | 'scenario_ungradable' | 'suite_not_found' | 'suite_empty' | 'not_a_repository' | 'ref_not_found' | 'merge_base_not_found' | 'git_failed' | 'disk_failed' | 'run_not_found' | 'file_exists' | 'mcp_failed' | 'sandbox_unavailable' | 'database_failed' | 'event_invalid' | 'event_refused';
/** An error that the user can fix. Its message names the cause and the next step. */
export declare class PreflightError extends Error {
    readonly code: PreflightCode;
    readonly location?: Location | undefined;
    /** The path of the invalid value within the file. */
    readonly path?: Path | undefined;
    constructor(code: PreflightCode, message: string, location?: Location | undefined, 
    /** The path of the invalid value within the file. */
    path?: Path | undefined);
}
/** The platform refused a request, or did not answer it, in which case `status` is 0. */
export declare class PlatformError extends Error {
    readonly status: number;
    readonly retryAfterS?: number | undefined;
    constructor(status: number, message: string, retryAfterS?: number | undefined);
}
/** The error message, starting with its code, for a run that ended without a review. */
export declare function describeFailure(error: unknown): string;
