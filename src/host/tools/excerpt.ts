import type { World } from '../../schema/config/fields.js';
import { isNumeric } from '../../schema/json/integers.js';
import { isRecord, showValue } from '../../schema/json/json.js';
import { byText } from '../../text/order.js';

/** About 6,000 tokens. */
const MOST_CHARACTERS = 24_000;
const SAMPLES_OF_A_TYPE = 2;

interface Entity {
  type: string;
  id: string;
  attributes: Record<string, unknown>;
  /** The entity's position among those of its type. */
  index: number;
  leaves: ReadonlySet<string>;
}

/** A cache per entity. Trials share unchanged entities, and walking a large world takes 30 ms. */
const knownLeaves = new WeakMap<object, ReadonlySet<string>>();

/**
 * The part of the world that the model is shown: all of a small world, or the entities of a large
 * one that are most relevant to the call.
 */
export function excerptOf(
  world: World,
  args: unknown,
): { world: World; entities_not_shown?: Record<string, number> } {
  const entities = Object.entries(world).flatMap(([type, byId]) => entitiesOf(type, byId));
  const mentioned = leavesOf(args);
  const named = entities.filter(({ id }) => mentioned.has(id.toLowerCase()));
  const linked = new Set(named.flatMap(({ leaves }) => [...leaves]));
  const sought = [...mentioned];
  const matching = entities
    .map((entity) => ({
      entity,
      hits: sought.filter((leaf) => entity.leaves.has(leaf)).length,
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
      room -= id.length + showValue(attributes).length;
      shown.get(type)?.set(id, attributes);
    } else hidden.set(type, (hidden.get(type) ?? 0) + 1);
  }
  return {
    world: Object.fromEntries([...shown].map(([type, byId]) => [type, Object.fromEntries(byId)])),
    entities_not_shown: hidden.size > 0 ? Object.fromEntries(hidden) : undefined,
  };
}

function entitiesOf(type: string, byId: World[string]): Entity[] {
  return Object.entries(byId)
    .sort(byText(([id]) => id))
    .map(([id, attributes], index) => {
      const leaves = knownLeaves.get(attributes) ?? leavesOf(attributes);
      // A handler may have put any value there.
      if (isRecord(attributes)) knownLeaves.set(attributes, leaves);
      return { type, id, attributes, index, leaves };
    });
}

function leavesOf(value: unknown, found = new Set<string>()): Set<string> {
  if (typeof value === 'string' || isNumeric(value)) found.add(String(value).toLowerCase());
  else if (typeof value === 'object' && value !== null)
    for (const item of Object.values(value)) leavesOf(item, found);
  return found;
}
