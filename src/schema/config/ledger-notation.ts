// The notation for flags and value sources in ledger rules. It is separate from ledger.ts so that
// the host process can use it without loading zod.
import type { Effect } from './ledger.js';

/** Flags are kept in the world as entities of this type, with no attributes. */
export const FLAGS = '_flags';

/** A `{name}` in a flag or a message, which is filled in for each tool call. */
export const PLACEHOLDER = /\{(\w+)\}/g;

/** `$args.x` is an argument; `x` and `$.x` are fields of the response. */
export function readSource(source: string): { from: 'args' | 'response'; path: string[] } {
  const [first, ...rest] = source.split('.');
  if (first === '$args') return { from: 'args', path: rest };
  return { from: 'response', path: first === '$' ? rest : source.split('.') };
}

/** Where an effect takes its id and its values from. */
export function sourcesOf(effect: Effect): string[] {
  return [
    ...(effect.id_from === undefined ? [] : [effect.id_from]),
    ...[effect.field_map, effect.list_append, effect.list_remove].flatMap((map) =>
      Object.values(map),
    ),
  ];
}
