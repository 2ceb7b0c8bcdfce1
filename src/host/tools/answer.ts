import type { World } from '../../schema/config/fields.js';
import { child } from '../../schema/json/json.js';
import type { ToolCall } from '../../schema/trace.js';

/** A call that a tool answered, and the world that it left. */
export interface Answered {
  via: Exclude<ToolCall['via'], 'refused' | 'messages'>;
  response: unknown;
  world: World;
  /** Why the tool rejected the call, if it is known to have done so. */
  declined?: string;
  warning?: string;
}

export interface Refused {
  via: 'refused';
  errorClass: 'tool_not_executable' | 'invalid_args' | 'tool_call_limit' | 'provider_unavailable';
  message: string;
}

export type ToolResult = Answered | Refused;

export function refuse(errorClass: Refused['errorClass'], message: string): Refused {
  return { via: 'refused', errorClass, message };
}

export function decline(via: Answered['via'], message: string, world: World): Answered {
  return { via, response: { error: { message } }, world, declined: message };
}

export function responseOf(result: ToolResult): unknown {
  return result.via === 'refused' ? { error: { message: result.message } } : result.response;
}

export function isSuccess(response: unknown): boolean {
  return !child(response, 'error');
}

export function succeeded(result: ToolResult): boolean {
  return result.via !== 'refused' && result.declined === undefined && isSuccess(result.response);
}
