// Applies a tool's ledger_adapter to the world, and checks every write against ledger_schema.
import type { World } from '../../schema/config/fields.js';
import {
  child,
  differences,
  isList,
  isRecord,
  same,
  toJson,
  valueAt,
} from '../../schema/json/json.js';
import type { Effect, Ledger } from '../../schema/config/ledger.js';
import { FLAGS, readSource, sourcesOf } from '../../schema/config/ledger-notation.js';
import { findBreach } from '../../schema/config/ledger-rules.js';
import { asId, entityIn, fillIn, withEntity } from '../world.js';

export interface Exchange {
  args: Record<string, unknown>;
  response: unknown;
}

/** Applies all of the effects or none, so that a failed write never looks as if it succeeded. */
export function applyEffects(
  effects: Effect[],
  exchange: Exchange,
  start: World,
): { world: World } | { problem: string } {
  let world = start;
  const due = effects.filter((effect) => isDue(effect, exchange));
  const idOf = ({ id_from: source }: Effect) =>
    source === undefined ? '' : asId(valueFrom(source, exchange));
  // An effect whose id is an omitted argument is skipped. If all of them are, the call is an error.
  if (due[0] && due.every((effect) => idOf(effect) === undefined))
    return {
      problem: `The call gives no ${String(due[0].entity_type)} in ${String(due[0].id_from)}.`,
    };

  for (const effect of due) {
    const { op, entity_type: type } = effect;
    const id = idOf(effect);
    if (id === undefined) continue;
    if (type !== undefined) {
      const entity = entityIn(world, type, id);
      if (!entity && op !== 'add') return { problem: `There is no ${type} ${id}.` };
      world = withEntity(
        world,
        type,
        id,
        op === 'remove' ? undefined : changed(entity ?? {}, effect, exchange),
      );
    }
    for (const flag of effect.flags)
      world = withEntity(world, FLAGS, fillIn(flag, exchange.args), {});
  }
  return { world };
}

/** The fields that the effects would copy from the response, and that it lacks. */
export function lackingSources(effects: Effect[], exchange: Exchange): string[] {
  return effects
    .filter((effect) => isDue(effect, exchange))
    .flatMap(sourcesOf)
    .filter(
      (source) =>
        readSource(source).from === 'response' && valueFrom(source, exchange) === undefined,
    );
}

export function findNewBreach(
  ledger: Ledger | undefined,
  before: World,
  after: World,
): string | undefined {
  if (!ledger) return undefined;
  for (const { path } of differences(before, after)) {
    const [type = '', id] = path.map(String);
    for (const each of id === undefined ? Object.keys(after[type] ?? {}) : [id]) {
      const entity = toJson(entityIn(after, type, each));
      const breach = isRecord(entity) && findBreach(ledger, type, each, entity);
      if (breach) return breach.message;
    }
  }
  return undefined;
}

function changed(
  entity: Record<string, unknown>,
  effect: Effect,
  exchange: Exchange,
): Record<string, unknown> {
  const result = { ...entity };
  const apply = (
    sources: Record<string, string>,
    change: (value: unknown, was: unknown[]) => unknown,
  ) => {
    for (const [field, source] of Object.entries(sources)) {
      const [value, was] = [valueFrom(source, exchange), child(result, field)];
      if (value !== undefined) result[field] = change(value, isList(was) ? was : []);
    }
  };
  const items = (value: unknown) => (isList(value) ? value : [value]);
  apply(effect.field_map, (value) => value);
  apply(effect.list_append, (value, was) => [...was, ...items(value)]);
  apply(effect.list_remove, (value, was) =>
    was.filter((item) => !items(value).some((gone) => same(gone, item))),
  );
  return result;
}

function isDue({ when }: Effect, exchange: Exchange): boolean {
  if (!when) return true;
  const value = valueFrom(when.field, exchange) ?? null;
  if (when.exists !== undefined) return when.exists === (value !== null);
  if (when.empty !== undefined)
    return when.empty === [null, '', [], {}].some((empty) => same(value, empty));
  return when.eq === undefined ? !same(value, when.neq ?? when.ne ?? null) : same(value, when.eq);
}

function valueFrom(source: string, exchange: Exchange): unknown {
  const { from, path } = readSource(source);
  return valueAt(exchange[from], path);
}
