// Validates the world's entities against `ledger_schema`.
import { suggest } from '../../text/nearest.js';
import { clip, listSome } from '../../text/phrases.js';
import { isInteger, isNumeric } from '../json/integers.js';
import { isList, isRecord, showPath, showValue } from '../json/json.js';
import type { EntitySpec, Ledger } from './ledger.js';
import { FLAGS, PLACEHOLDER } from './ledger-notation.js';

const IS_OF_TYPE = {
  string: (value: unknown) => typeof value === 'string',
  number: isNumeric,
  integer: isInteger,
  boolean: (value: unknown) => typeof value === 'boolean',
  object: isRecord,
  array: isList,
};

export function entitySpec(ledger: Ledger | undefined, type: string): EntitySpec | undefined {
  return ledger?.entities.find((entity) => entity.type === type);
}

/**
 * The allowed fields of a type whose `field_policy` is closed. Undefined if any field is allowed.
 */
export function closedFields(ledger: Ledger | undefined, type: string): string[] | undefined {
  const spec = entitySpec(ledger, type);
  if (!spec || (spec.field_policy ?? ledger?.field_policy) !== 'closed') return undefined;
  return [...spec.fields.map(({ name }) => name), spec.id_field ?? 'id'];
}

/** The first way in which an entity violates the schema, if any. Any field may be null. */
export function findBreach(
  ledger: Ledger,
  type: string,
  id: string,
  attributes: Record<string, unknown>,
): { field?: string; message: string } | undefined {
  if (type === FLAGS) {
    const { policy, values = [] } = ledger.flags ?? {};
    return policy === 'closed' && !values.some((template) => fitsTemplate(id, template))
      ? { message: `ledger_schema has no flag "${id}". ${suggest(id, values)}` }
      : undefined;
  }
  const fields = entitySpec(ledger, type)?.fields ?? [];
  const allowed = closedFields(ledger, type);
  for (const [field, value] of Object.entries(attributes)) {
    const breach = (problem: string) => ({
      field,
      message: `${showPath([type, id, field])} ${problem}`,
    });
    if (allowed && !allowed.includes(field))
      return breach(`is not in ledger_schema, which closes this type. ${suggest(field, allowed)}`);
    const spec = fields.find(({ name }) => name === field);
    if (!spec || value === null || value === undefined) continue;
    if (spec.type && !IS_OF_TYPE[spec.type](value))
      return breach(`must be of type ${spec.type}, not ${clip(showValue(value), 80)}.`);
    if (spec.enum && !spec.enum.includes(value)) {
      const choices = listSome(spec.enum.map(showValue), 20);
      return breach(`must be one of ${choices}, not ${clip(showValue(value), 80)}.`);
    }
  }
  return undefined;
}

/** Whether filling in `template` could give `flag`. */
export function fitsTemplate(flag: string, template: string): boolean {
  const [start = '', ...rest] = template.split(PLACEHOLDER);
  const end = rest.at(-1);
  return end === undefined ? flag === start : flag.startsWith(start) && flag.endsWith(end);
}
