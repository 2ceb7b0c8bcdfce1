import { inspect } from 'node:util';

/** Anything can be thrown, and errors from another realm are not `instanceof Error`. */
export function messageOf(error: unknown): string {
  if (typeof error !== 'object' || error === null) return String(error);
  return 'message' in error && typeof error.message === 'string' ? error.message : inspect(error);
}
