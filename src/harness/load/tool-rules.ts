import type { Tool } from '../../schema/harness.js';
import { child, valueAt } from '../../schema/json/json.js';
import {
  type Condition,
  type Effect,
  effectSchema,
  effectsSchema,
  type Precondition,
  preconditionSchema,
  type Read,
  readSchema,
} from '../../schema/config/ledger.js';
import { PLACEHOLDER, readSource, sourcesOf } from '../../schema/config/ledger-notation.js';
import { closedFields, entitySpec, findBreach } from '../../schema/config/ledger-rules.js';
import { nearest, suggest } from '../../text/nearest.js';
import type { Entry } from '../parse/entry.js';
import { refuseMisspelling, type ToolScope } from './scope.js';

/**
 * Loads one tool's `ledger_read`, `preconditions` and `ledger_adapter`. It checks every name in
 * them, because a wrong name would silently match nothing.
 */
export class ToolRules {
  private readonly parameters: string[];

  constructor(
    inputSchema: unknown,
    private readonly scope: ToolScope,
  ) {
    this.parameters = Object.keys(child(inputSchema, 'properties') ?? {});
  }

  read(entry: Entry): Read {
    const read = entry.parse(readSchema);
    const { entity_type: type } = read;
    this.checkType(entry, type);
    this.checkConditions(entry.at('where'), type, read.where);
    for (const field of Object.values(read.project ?? {}))
      this.checkReadField(entry.at('project'), type, field);
    for (const { field } of read.order_by ?? [])
      this.checkReadField(entry.at('order_by'), type, field);
    return read;
  }

  preconditions(list: Entry): Precondition[] {
    return list.items().map((entry) => {
      const rule = entry.parse(preconditionSchema);
      const { entity_type: type, contains } = rule;
      this.checkType(entry, type);
      this.checkParameter(entry.at('id_from'), rule.id_from.param);
      this.checkConditions(entry.at('where'), type, rule.where);
      if (contains) {
        this.checkParameter(entry.at('contains'), contains.param);
        this.checkReadField(entry.at('contains'), type, contains.field);
      }
      return rule;
    });
  }

  effects(adapter: Entry, tool: Tool): Effect[] {
    const list = adapter.at('effects');
    if (!list.isEmpty) adapter.parse(effectsSchema);
    return (list.isEmpty ? adapter : list).items().map((entry) => {
      const effect = entry.parse(effectSchema);
      const { entity_type: type } = effect;
      if (type !== undefined) {
        if (tool.read)
          throw entry.error(
            'config_invalid',
            'A ledger_read can only set flags. Use op: set_flag, or a handler.',
          );
        this.checkType(entry, type);
        for (const key of ['field_map', 'list_append', 'list_remove'] as const)
          for (const field of Object.keys(effect[key]))
            this.checkField(entry.at(key, field), type, field, 1);
        this.checkConstants(entry, type, effect, tool.response);
      }
      for (const source of sourcesOf(effect)) this.checkSource(entry, source, tool.response);
      if (effect.when) this.checkSource(entry.at('when'), effect.when.field, undefined);
      for (const [, name] of effect.flags.join().matchAll(PLACEHOLDER))
        this.checkParameter(entry.at('flags'), name);
      return effect;
    });
  }

  private checkConditions(entry: Entry, type: string, conditions: Condition[]): void {
    conditions.forEach(({ field, value }, index) => {
      this.checkReadField(entry.at(index), type, field);
      this.checkParameter(entry.at(index), value.param);
    });
  }

  private checkType(entry: Entry, type: string): void {
    const { ledger, entityTypes } = this.scope;
    refuseMisspelling(entry.at('entity_type'), type, 'entity type', entityTypes);
    if (!ledger?.entities.length || entityTypes.includes(type)) return;
    throw entry
      .at('entity_type')
      .error(
        'config_invalid',
        `ledger_schema has no type "${type}". ${suggest(type, entityTypes)}`,
      );
  }

  private checkParameter(entry: Entry, name: string | undefined): void {
    const { parameters } = this;
    if (name === undefined || parameters.length === 0 || parameters.includes(name)) return;
    throw entry.error(
      'config_invalid',
      `The tool takes no argument "${name}". ${suggest(name, parameters)}`,
    );
  }

  private checkSource(entry: Entry, source: string, fixedResponse: unknown): void {
    const { from, path } = readSource(source);
    if (from === 'args') this.checkParameter(entry, path[0]);
    else if (fixedResponse !== undefined && valueAt(fixedResponse, path) === undefined) {
      throw entry.error(
        'config_invalid',
        `The tool's response has no field "${source}". An adapter copies from the response, or from $args.<name>; it takes no literal values.`,
      );
    }
  }

  /**
   * Rejects a fixed response that writes values which `ledger_schema` forbids. Every call would be
   * refused, so a scenario that bans the write could never fail.
   */
  private checkConstants(
    entry: Entry,
    type: string,
    { field_map: sources }: Effect,
    fixedResponse: unknown,
  ): void {
    const constants = Object.entries(sources).flatMap(([field, source]) => {
      const { from, path } = readSource(source);
      return from === 'response' ? [[field, valueAt(fixedResponse, path)] as const] : [];
    });
    const { ledger } = this.scope;
    const breach = ledger && findBreach(ledger, type, '*', Object.fromEntries(constants));
    if (breach)
      throw entry.error('config_invalid', `The response breaks ledger_schema: ${breach.message}`);
  }

  /** An unknown field within `edits` edits of a known field is treated as a typo. */
  private checkField(entry: Entry, type: string, field: string, edits: number): void {
    const { ledger, world } = this.scope;
    const allowed = closedFields(ledger, type);
    if (allowed && !allowed.includes(field))
      throw entry.error(
        'config_invalid',
        `${type} has no field "${field}" in ledger_schema, and its field_policy is closed. ${suggest(field, allowed)}`,
      );
    const entities = Object.values(world[type] ?? {});
    const declared = entitySpec(ledger, type)?.fields.map(({ name }) => name) ?? [];
    if (declared.includes(field) || entities.some((entity) => Object.hasOwn(entity, field))) return;
    const meant = nearest(
      field,
      [...new Set([...declared, ...entities.flatMap(Object.keys)])],
      edits,
    );
    if (meant !== undefined) throw unknownField(entry, type, field, meant);
  }

  private checkReadField(entry: Entry, type: string, path: string): void {
    const [field = ''] = path.split('.');
    const { ledger, world } = this.scope;
    if (field === 'id' || field === entitySpec(ledger, type)?.id_field) return;
    this.checkField(entry, type, field, 2);
    const entities = Object.values(world[type] ?? {});
    if (
      field === `${type}_id` &&
      entities.length > 0 &&
      !entities.some((entity) => Object.hasOwn(entity, field))
    )
      throw unknownField(entry, type, field, 'id');
  }
}

function unknownField(entry: Entry, type: string, field: string, meant: string): Error {
  return entry.error(
    'config_invalid',
    `No ${type} has a field "${field}". Did you mean "${meant}"? If not, declare it in ledger_schema.`,
  );
}
