import { current, type Draft, Immer, isDraft } from 'immer';
import type { World } from '../schema/fields.js';

// Freezing would walk the whole world, and repo code only ever holds drafts of it.
const immer = new Immer({ autoFreeze: false });

/** A scenario's entities replace those with the same id. Everything else is shared, not copied. */
export function overlay(world: World, state: World = {}): World {
  const laidOver = Object.entries(state).map(
    ([type, entities]) => [type, { ...world[type], ...entities }] as const,
  );
  return { ...world, ...Object.fromEntries(laidOver) };
}

/** A view that can be changed freely; `world` itself stays as it is. */
export function draftOf(world: World): World {
  return immer.createDraft(world);
}

export function finish(draft: World): World {
  return immer.finishDraft(draft);
}

/** `structuredClone(world.order[id])` is natural in a handler, but a draft is a proxy and would throw. */
export function letDraftsBeCloned(): void {
  const clone = structuredClone;
  globalThis.structuredClone = <Value>(value: Value, options?: Parameters<typeof clone>[1]) =>
    clone(isDraft(value) ? current(value as Draft<Value>) : value, options);
}
