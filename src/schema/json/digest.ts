import { createHash } from 'node:crypto';

/** Names a value by its content, in 128 bits. */
export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}
