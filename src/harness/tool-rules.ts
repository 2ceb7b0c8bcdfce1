import type { Tool } from '../schema/harness.js';
import { child, valueAt } from '../schema/json.js';
import { closedFields, entitySpec } from '../schema/ledger-rules.js';
import { PLACEHOLDER, readSource, sourcesOf } from '../schema/ledger-notation.js';
import {
  type Condition,
  type Effect,
  effectSchema,
  effectsSchema,
  type Precondition,
  preconditionSchema,
  type Read,
  readSchema,
} from '../schema/ledger.js';
import { nearest, suggest } from '../text/nearest.js';
import type { Entry } from './entry.js';
import { refuseMisspelling, type Setting } from './vocabulary.js';

/** Loads what one tool declares of the world. A wrong name in there would quietly match nothing. */
export class ToolRules {
  private readonly parameters: string[];

  constructor(
    inputSchema: unknown,
    private readonly setting: Setting,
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
            this.checkWrittenField(entry.at(key, field), type, field);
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
    const { ledger, entityTypes } = this.setting;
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

  private checkReadField(entry: Entry, type: string, path: string): void {
    const [field = ''] = path.split('.');
    const { ledger, world } = this.setting;
    const spec = entitySpec(ledger, type);
    const entities = Object.values(world[type] ?? {});
    if (field === 'id' || field === spec?.id_field) return;
    this.checkWrittenField(entry, type, field);
    if (entities.some((entity) => Object.hasOwn(entity, field))) return;

    const known = [
      ...new Set([
        ...(spec?.fields.map(({ name }) => name) ?? []),
        ...entities.flatMap(Object.keys),
      ]),
    ];
    const meant = field === `${type}_id` && entities.length > 0 ? 'id' : nearest(field, known, 2);
    if (meant === undefined || known.includes(field)) return;
    throw entry.error(
      'config_invalid',
      `No ${type} has a field "${field}". Did you mean "${meant}"? If not, declare it in ledger_schema.`,
    );
  }

  private checkWrittenField(entry: Entry, type: string, field: string): void {
    const allowed = closedFields(this.setting.ledger, type);
    if (!allowed || allowed.includes(field)) return;
    throw entry.error(
      'config_invalid',
      `ledger_schema closes ${type}, which has no field "${field}". ${suggest(field, allowed)}`,
    );
  }
}
