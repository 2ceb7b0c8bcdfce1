// "Did you mean …?" suggestions for misspelt names.
import { closest, distance } from 'fastest-levenshtein';
import { listSome } from './phrases.js';

/** The known name that `name` is probably a misspelling of. */
export function nearest(name: string, known: readonly string[], edits = 3): string | undefined {
  const folded = known.map(fold);
  const wanted = fold(name);
  if (folded.length === 0) return undefined;
  const best = closest(wanted, folded);
  const allowed = Math.min(edits, Math.ceil(wanted.length / 3));
  return distance(wanted, best) <= allowed ? known[folded.indexOf(best)] : undefined;
}

export function suggest(name: string, known: readonly string[]): string {
  const guess =
    nearest(name, known) ?? known.find((other) => other.includes(name) || name.includes(other));
  if (guess !== undefined) return `Did you mean "${guess}"?`;
  return known.length > 0 ? `Use one of: ${listSome(known, 20)}.` : 'None is defined.';
}

function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}
