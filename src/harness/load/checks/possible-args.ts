import { standardSchema } from '../../../schema/json/dialects.js';
import { isNumeric } from '../../../schema/json/integers.js';
import { child, isList, isRecord, same, showValue } from '../../../schema/json/json.js';
import { nearest, suggest } from '../../../text/nearest.js';
import { listSome } from '../../../text/phrases.js';
import type { Entry } from '../../parse/entry.js';

const HOW_TO_WRITE = new Map([
  ['string', 'Put quotes around it.'],
  ['number', 'Write it without quotes, in plain digits.'],
  ['boolean', 'Write it without quotes.'],
  ['list', 'Put it in brackets.'],
  ['mapping', 'Write it as { key: value }.'],
]);
const KINDS = new Map<unknown, string>([
  ['integer', 'number'],
  ['array', 'list'],
  ['object', 'mapping'],
]);

/** Rejects `args` that the tool's schema rules out, since a ban on such a call could never fail. */
export function refuseImpossibleArgs(entry: Entry, args: object, schema: unknown): void {
  refuseImpossibleFields(entry, args, isRecord(schema) ? standardSchema(schema) : {}, false);
}

function refuseImpossibleFields(
  entry: Entry,
  args: object,
  schema: unknown,
  takesMore: boolean,
): void {
  const properties = child(schema, 'properties') ?? {};
  const required = child(schema, 'required');
  const known = [...Object.keys(properties), ...(isList(required) ? required.map(String) : [])];
  const listsAll = Object.keys(properties).length > 0 && !takesMore;
  for (const [name, value] of Object.entries(args)) {
    if (!known.includes(name) && (listsAll || nearest(name, known, 1) !== undefined)) {
      throw entry
        .at(name)
        .error('config_invalid', `The tool takes no argument "${name}". ${suggest(name, known)}`);
    }
    refuseImpossibleValue(entry.at(name), name, value, child(properties, name));
  }
}

function refuseImpossibleValue(entry: Entry, name: string, value: unknown, schema: unknown): void {
  const refusal = (takes: string, advice: string) =>
    entry.error(
      'config_invalid',
      `The tool takes "${name}" as ${takes}, so ${showValue(value)} can never match. ${advice}`,
    );
  const types = [child(schema, 'type')].flat();
  if (value === null && types.includes('null')) return;
  const [only, ...others] = types.filter((each) => each !== 'null');
  const type = others.length === 0 ? only : undefined;
  const kind = KINDS.get(type) ?? (typeof type === 'string' ? type : '');
  const advice = HOW_TO_WRITE.get(kind);
  if (advice !== undefined && kindOf(value) !== kind) throw refusal(`a ${kind}`, advice);

  const choices = child(schema, 'enum');
  const more = child(schema, 'additionalProperties') ?? child(schema, 'patternProperties');
  if (isRecord(value)) refuseImpossibleFields(entry, value, schema, Boolean(more));
  else if (isList(value))
    value.forEach((item, index) =>
      refuseImpossibleValue(entry.at(index), `${name}[${index}]`, item, child(schema, 'items')),
    );
  else if (isList(choices) && !choices.some((choice) => same(choice, value)))
    throw refusal(`one of ${listSome(choices.map(showValue), 20)}`, 'Use one of them.');
}

function kindOf(value: unknown): string {
  if (isNumeric(value)) return 'number';
  return isList(value) ? 'list' : isRecord(value) ? 'mapping' : typeof value;
}
