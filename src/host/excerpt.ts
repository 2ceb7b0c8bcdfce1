import type { World } from '../schema/fields.js';
import { byText } from '../text/order.js';

/** About 6,000 tokens. */
const MOST_CHARACTERS = 24_000;
const SAMPLES_OF_A_TYPE = 2;

interface Entity {
  type: string;
  id: string;
  attributes: Record<string, unknown>;
  /** Its place among those of its type. */
  index: number;
}

/** The part of the world that a model is shown: all of a small one, and what bears on the call of a large one. */
export function excerptOf(
  world: World,
  args: unknown,
): { world: World; entities_not_shown?: Record<string, number> } {
  const entities = Object.entries(world).flatMap(([type, byId]) =>
    Object.entries(byId)
      .sort(byText(([id]) => id))
      .map(([id, attributes], index): Entity => ({ type, id, attributes, index })),
  );
  const mentioned = new Set(leavesOf(args));
  const named = entities.filter(({ id }) => mentioned.has(id.toLowerCase()));
  const linked = new Set(named.flatMap(({ attributes }) => leavesOf(attributes)));
  const matching = entities
    .map((entity) => ({
      entity,
      hits: new Set(leavesOf(entity.attributes).filter((leaf) => mentioned.has(leaf))).size,
    }))
    .filter(({ hits }) => hits > 0)
    .sort((one, other) => other.hits - one.hits);
  const ranked = new Set([
    ...named,
    ...entities.filter(({ id }) => linked.has(id.toLowerCase())),
    ...matching.map(({ entity }) => entity),
    ...entities.filter(({ index }) => index < SAMPLES_OF_A_TYPE),
    ...entities,
  ]);

  const shown = new Map(
    Object.keys(world).map((type) => [type, new Map<string, Entity['attributes']>()]),
  );
  const hidden = new Map<string, number>();
  let room = MOST_CHARACTERS;
  for (const entity of ranked) {
    const { type, id, attributes } = entity;
    if (room > 0 || named.includes(entity)) {
      room -= id.length + JSON.stringify(attributes).length;
      shown.get(type)?.set(id, attributes);
    } else hidden.set(type, (hidden.get(type) ?? 0) + 1);
  }
  return {
    world: Object.fromEntries([...shown].map(([type, byId]) => [type, Object.fromEntries(byId)])),
    entities_not_shown: hidden.size > 0 ? Object.fromEntries(hidden) : undefined,
  };
}

function leavesOf(value: unknown, found: string[] = []): string[] {
  if (typeof value === 'string' || typeof value === 'number')
    found.push(String(value).toLowerCase());
  else if (typeof value === 'object' && value !== null)
    for (const item of Object.values(value)) leavesOf(item, found);
  return found;
}
