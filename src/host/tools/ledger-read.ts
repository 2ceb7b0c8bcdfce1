// Implements ledger_read and preconditions, the declarative ways for a tool to read the world.
import type { World } from '../../schema/config/fields.js';
import { child, isList, same, showValue, valueAt } from '../../schema/json/json.js';
import type { Condition, Ledger, Operand, Precondition, Read } from '../../schema/config/ledger.js';
import { entitySpec } from '../../schema/config/ledger-rules.js';
import { type Answered, decline } from './answer.js';
import { compareValues, holds } from './comparisons.js';
import { asId, fillIn } from '../world.js';

type Args = Record<string, unknown>;

/** An entity. Its id can be read like a field, although it is stored only as the key. */
class Row {
  constructor(
    readonly id: string,
    readonly attributes: unknown,
    readonly idField: string,
  ) {}

  field(path: string): unknown {
    const value = path.includes('.')
      ? valueAt(this.attributes, path.split('.'))
      : child(this.attributes, path);
    return value ?? (this.isId(path) ? this.id : null);
  }

  meets({ field, cmp, value }: Condition, args: Args): boolean {
    const [actual, wanted] = [this.field(field), valueOf(value, args)];
    // Keys are always text, though a tool may take a number.
    const asKey = (id: unknown): unknown => (isList(id) ? id.map(asKey) : (asId(id) ?? id));
    return this.isId(field) && ['eq', 'ne', 'neq', 'in'].includes(cmp)
      ? holds(asKey(actual), cmp, asKey(wanted))
      : holds(actual, cmp, wanted);
  }

  private isId(field: string): boolean {
    return field === 'id' || field === this.idField;
  }
}

/** Cached rows and indexes. A write creates a new table object, so an entry never goes stale. */
const tables = new WeakMap<object, { rows: Row[]; indexes: Map<string, Map<string, Row[]>> }>();

/**
 * The rows that may meet the conditions. Most reads have an equality test, which an index serves.
 */
function candidates(
  entities: World[string],
  idField: string,
  conditions: Condition[],
  args: Args,
): Row[] {
  const table = tables.get(entities) ?? {
    rows: Object.keys(entities).map((id) => new Row(id, entities[id], idField)),
    indexes: new Map<string, Map<string, Row[]>>(),
  };
  tables.set(entities, table);
  const equality = conditions.find(
    ({ cmp, value }) => cmp === 'eq' && asId(valueOf(value, args)) !== undefined,
  );
  if (!equality) return table.rows;

  let index = table.indexes.get(equality.field);
  if (!index) {
    table.indexes.set(equality.field, (index = new Map<string, Row[]>()));
    for (const row of table.rows) {
      const key = asId(row.field(equality.field));
      if (key !== undefined && !index.get(key)?.push(row)) index.set(key, [row]);
    }
  }
  return index.get(String(asId(valueOf(equality.value, args)))) ?? [];
}

export function readLedger(
  read: Read,
  args: Args,
  world: World,
  ledger: Ledger | undefined,
): Answered {
  const { entity_type: type, where, project, order_by: order = [], wrap } = read;
  const conditions = activeConditions(where, args);
  const idField = idFieldOf(ledger, type);
  const rows = candidates(world[type] ?? {}, idField, conditions, args).filter((row) =>
    conditions.every((condition) => row.meets(condition, args)),
  );
  const show = (row: Row) =>
    project
      ? Object.fromEntries(Object.entries(project).map(([key, field]) => [key, row.field(field)]))
      : { [idField]: row.id, ...(row.attributes as object) };

  if (read.op === 'get') {
    // If the call left out every argument to filter by, the first match would be an arbitrary
    // entity.
    const hasNoFilter =
      conditions.length < where.length &&
      conditions.every(({ value }) => value.param === undefined);
    if (rows[0] && !hasNoFilter) return { via: 'ledger_read', response: show(rows[0]), world };
    const miss = decline('ledger_read', `No ${type} matches.`, world);
    return read.not_found === undefined ? miss : { ...miss, response: read.not_found };
  }
  for (const { field, dir } of order.toReversed())
    rows.sort(
      (one, other) =>
        (dir === 'asc' ? 1 : -1) * compareValues(one.field(field), other.field(field)),
    );
  const list = rows.slice(0, read.limit).map(show);
  return { via: 'ledger_read', response: wrap === undefined ? list : { [wrap]: list }, world };
}

/** Returns the error response of the first precondition that the call fails, if any. */
export function checkPreconditions(
  rules: Precondition[],
  args: Args,
  world: World,
  ledger: Ledger | undefined,
): Answered | undefined {
  for (const { entity_type: type, id_from: source, where, contains, error } of rules) {
    const named = valueOf(source, args);
    if (named === null && source.param !== undefined) continue;
    const id = asId(named) ?? showValue(named);
    const attributes = child(world[type], id);
    const row = new Row(id, attributes, idFieldOf(ledger, type));
    const isMet =
      attributes !== undefined &&
      activeConditions(where, args).every((condition) => row.meets(condition, args)) &&
      (!contains || includesAll(row.field(contains.field), child(args, contains.param) ?? []));
    if (isMet) continue;
    const fallback =
      attributes === undefined
        ? `There is no ${type} ${id}.`
        : `The ${type} ${id} does not allow this.`;
    const message = error ? fillIn(error.message, { ...args, id }) : fallback;
    return {
      ...decline('precondition', message, world),
      response: { error: { code: error?.code, message } },
    };
  }
  return undefined;
}

function idFieldOf(ledger: Ledger | undefined, type: string): string {
  return entitySpec(ledger, type)?.id_field ?? 'id';
}

function valueOf({ param, const: constant }: Operand, args: Args): unknown {
  return (param === undefined ? constant : child(args, param)) ?? null;
}

/** Drops the conditions on optional arguments that the call left out. */
function activeConditions(conditions: Condition[], args: Args): Condition[] {
  return conditions.filter(
    ({ value }) => value.param === undefined || valueOf(value, args) !== null,
  );
}

function includesAll(list: unknown, wanted: unknown): boolean {
  return (isList(wanted) ? wanted : [wanted]).every(
    (item) => isList(list) && list.some((each) => same(each, item)),
  );
}
