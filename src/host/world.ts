import { current, type Draft, Immer, isDraft } from 'immer';
import type { World } from '../schema/config/fields.js';
import { isNumeric } from '../schema/json/integers.js';
import { child, showValue } from '../schema/json/json.js';
import { PLACEHOLDER } from '../schema/config/ledger-notation.js';

// Freezing would walk the whole world, and repo code only ever holds drafts of it.
const immer = new Immer({ autoFreeze: false });

/** A scenario's entities replace those with the same id. Everything else is shared, not copied. */
export function overlay(world: World, state: World = {}): World {
  const laidOver = Object.entries(state).map(
    ([type, entities]) => [type, { ...world[type], ...entities }] as const,
  );
  return { ...world, ...Object.fromEntries(laidOver) };
}

type Entity = World[string][string];

export function entityIn(world: World, type: string, id: string): Entity | undefined {
  return child(child(world, type), id) as Entity | undefined;
}

/** The world with one entity put in, or taken out. */
export function withEntity(
  world: World,
  type: string,
  id: string,
  entity: Entity | undefined,
): World {
  if (!entity && !entityIn(world, type, id)) return world;
  const entities = { ...(child(world, type) as World[string] | undefined), [id]: entity ?? {} };
  if (!entity) Reflect.deleteProperty(entities, id);
  return { ...world, [type]: entities };
}

export function asId(value: unknown): string | undefined {
  return typeof value === 'string' || isNumeric(value) ? String(value) : undefined;
}

/** Replaces each `{name}` in the template with `values[name]`, if there is one. */
export function fillIn(template: string, values: Record<string, unknown>): string {
  return template.replace(PLACEHOLDER, (whole, name: string) => {
    const value = child(values, name);
    return value === undefined ? whole : (asId(value) ?? showValue(value));
  });
}

/** A view that can be changed freely; `world` itself stays as it is. */
export function draftOf(world: World): World {
  return immer.createDraft(world);
}

export function finishDraft(draft: World): World {
  return immer.finishDraft(draft);
}

/** `structuredClone(world.order[id])` is natural in a handler, but a draft is a proxy and would throw. */
export function letDraftsBeCloned(): void {
  const clone = structuredClone;
  globalThis.structuredClone = <Value>(value: Value, options?: StructuredSerializeOptions) =>
    clone(isDraft(value) ? current(value as Draft<Value>) : value, options);
}
