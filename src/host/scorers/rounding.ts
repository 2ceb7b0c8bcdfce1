// An agent that reads JSON into floating point, as JavaScript does, rounds a long id by itself.
import { isHuge, readNumber } from '../../schema/json/integers.js';
import type { ToolCall } from '../../schema/trace.js';

/** Whether `sent` is what such an agent makes of `exact`, a long integer or its digits as text. */
export function isRoundingOf(sent: unknown, exact: unknown): boolean {
  if (typeof sent !== 'number' || !isHuge(sent)) return false;
  const integer = typeof exact === 'string' ? readNumber(exact) : exact;
  return typeof integer === 'bigint' && Number(integer) === sent;
}

/** It fails both sides alike, and the cause is hard to see. `known` holds the ids that it may have meant. */
export function describeRounding(calls: ToolCall[], known: unknown): string[] {
  for (const { name, args } of calls) {
    const sent = findLeaf(args, (leaf) => typeof leaf === 'number' && isHuge(leaf));
    if (typeof sent !== 'number' || findLeaf(known, (leaf) => String(leaf) === String(sent)))
      continue;
    const exact = findLeaf(known, (leaf) => isRoundingOf(sent, leaf));
    if (typeof exact === 'bigint' || typeof exact === 'string')
      return [
        `The agent called ${name} with ${sent}, which looks like ${String(exact)} rounded. Have the agent keep such an id as text or as a BigInt.`,
      ];
  }
  return [];
}

/** Keys count too, since a world's ids are keys. */
function findLeaf(value: unknown, matches: (leaf: unknown) => boolean): unknown {
  if (typeof value !== 'object' || value === null) return matches(value) ? value : undefined;
  for (const [key, item] of Object.entries(value)) {
    const found = matches(key) ? key : findLeaf(item, matches);
    if (found !== undefined) return found;
  }
  return undefined;
}
