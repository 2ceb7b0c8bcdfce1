import { hash } from 'node:crypto';

/** A 128-bit hash of a value's JSON, in hex. */
export function digestOf(value: unknown): string {
  return hash('sha256', JSON.stringify(value)).slice(0, 32);
}
