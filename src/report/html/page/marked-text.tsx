import { diffWordsWithSpace } from 'diff';
import type { SideName } from '../../../schema/trial.js';

/** Texts that are further apart would be highlighted all over, and be slow to compare. */
const MOST_EDITS = 300;
const LEAST_SHARED = 0.7;

/** One side's text, with the words marked that the `other` side lacks. */
export function MarkedText({
  text,
  other,
  side,
}: {
  text: string;
  other?: string;
  side: SideName;
}) {
  if (other === undefined || other === text) return <>{text}</>;
  const [before, after] = side === 'base' ? [text, other] : [other, text];
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS }) ?? [];
  const shared = changes.reduce(
    (total, { added, removed, value }) => total + (added || removed ? 0 : value.length),
    0,
  );
  if (shared <= LEAST_SHARED * Math.min(text.length, other.length)) return <>{text}</>;
  return (
    <>
      {changes
        .filter(({ added, removed }) => !(side === 'base' ? added : removed))
        .map(({ added, removed, value }) => (added || removed ? <mark>{value}</mark> : value))}
    </>
  );
}
