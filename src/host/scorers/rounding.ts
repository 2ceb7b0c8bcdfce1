// Detects long ids that an agent has rounded by parsing JSON into floating point, as JavaScript
// does.
import { isHuge, readNumber } from '../../schema/json/integers.js';
import type { ToolCall } from '../../schema/trace.js';

/**
 * Whether `sent` is `exact` rounded to floating point. `exact` is a long integer, or its digits as
 * text.
 */
export function isRoundingOf(sent: unknown, exact: unknown): boolean {
  if (typeof sent !== 'number' || !isHuge(sent)) return false;
  const integer = typeof exact === 'string' ? readNumber(exact) : exact;
  return typeof integer === 'bigint' && Number(integer) === sent;
}

/**
 * Warns of a rounded id, which fails both sides and is hard to diagnose. `known` holds the ids that
 * the agent may have meant.
 */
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
