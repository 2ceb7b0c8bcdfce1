import {
  differences,
  type Path,
  same,
  showPath,
  showValue,
  valueAt,
} from '../../schema/json/json.js';
import type { Trace } from '../../schema/trace.js';
import type { SideName } from '../../schema/trial.js';
import { type Row, row } from './difference-row.js';

type Changes = Trace['world_changes'];

/** A part of the world that a side changed, with what it held at the start and holds on each side. */
export interface Place {
  path: Path;
  start: unknown;
  base: unknown;
  head: unknown;
  differs: boolean;
}

export function worldPlaces(base: Changes, head: Changes): Place[] {
  const changes = [
    ...base.map((change) => ({ ...change, side: 'base' as const })),
    ...head.map((change) => ({ ...change, side: 'head' as const })),
  ].sort((one, other) => one.path.length - other.path.length);
  const places = new Map<string, Omit<Place, 'differs'>>();
  for (const { path, before, after, side } of changes) {
    // One side may change a single field of an entity that the other side replaces or removes.
    const place = path
      .map((_, depth) => places.get(JSON.stringify(path.slice(0, depth + 1))))
      .find(Boolean);
    if (place) amend(place, side, path.slice(place.path.length), after);
    else
      places.set(JSON.stringify(path), {
        path,
        start: before,
        base: before,
        head: before,
        [side]: after,
      });
  }
  return [...places.values()].map((place) => ({
    ...place,
    differs: !same(place.base, place.head),
  }));
}

function amend(place: Omit<Place, 'differs'>, side: SideName, path: Path, value: unknown): void {
  const key = path.at(-1);
  if (key === undefined) {
    place[side] = value;
    return;
  }
  if (place[side] === place.start) place[side] = structuredClone(place.start);
  Reflect.defineProperty(Object(valueAt(place[side], path.slice(0, -1))) as object, key, {
    value,
    enumerable: true,
  });
}

/** Where the two sides left their worlds different, shallowest first. */
export function worldDifferences(base: Trace, head: Trace): Row[] {
  return worldPlaces(base.world_changes, head.world_changes)
    .flatMap((place) => differences(place.base, place.head, place.path))
    .sort((one, other) => one.path.length - other.path.length)
    .map(({ path, before, after }) =>
      row(`world: ${showPath(path)}`, showValue(before), showValue(after)),
    );
}
