// Declarative rules for the world's shape and for how tools read and write it, which replace
// handler code: `ledger_schema`, `ledger_read`, `preconditions` and `ledger_adapter`.
import * as z from 'zod';
import { flag, hasOneOf, listOf, text } from './fields.js';

const policy = z.enum(['open', 'closed']);

const entitySchema = z.strictObject({
  type: text,
  id_field: text.optional(),
  description: z.string().optional(),
  field_policy: policy.optional(),
  fields: listOf(
    z.strictObject({
      name: text,
      type: z.enum(['string', 'number', 'integer', 'boolean', 'object', 'array']).optional(),
      enum: z.array(z.unknown()).optional(),
      ref: text.optional(),
      description: z.string().optional(),
    }),
  ).default([]),
});
export type EntitySpec = z.infer<typeof entitySchema>;

export const ledgerSchema = z.strictObject({
  entities: listOf(entitySchema).default([]),
  field_policy: policy.default('open'),
  flags: z
    .strictObject({ policy: policy.default('open'), values: listOf(text).default([]) })
    .optional(),
});
export type Ledger = z.infer<typeof ledgerSchema>;

const operand = z
  .strictObject(
    { param: text.optional(), const: z.unknown().optional() },
    { error: 'must be { param: <an argument> } or { const: <a value> }' },
  )
  .refine(...hasOneOf('param', 'const'));
export type Operand = z.infer<typeof operand>;

const condition = z.strictObject({
  field: text,
  cmp: z
    .enum(['eq', 'ne', 'neq', 'lt', 'lte', 'gt', 'gte', 'in', 'ilike', 'icontains'])
    .default('eq'),
  value: operand,
});
export type Condition = z.infer<typeof condition>;

export const readSchema = z
  .strictObject({
    op: z.enum(['get', 'list']),
    entity_type: text,
    where: listOf(condition).default([]),
    project: z.record(z.string(), text).optional(),
    not_found: z.unknown().optional(),
    order_by: listOf(
      z.strictObject({ field: text, dir: z.enum(['asc', 'desc']).default('asc') }),
    ).optional(),
    limit: z.int().min(1).optional(),
    wrap: text.optional(),
  })
  .refine(
    ({ op, order_by: order, limit, wrap }) =>
      op === 'list' || (order ?? limit ?? wrap) === undefined,
    'takes order_by, limit and wrap only with op: list',
  )
  .refine(
    ({ op, not_found: miss }) => op === 'get' || miss === undefined,
    'takes not_found only with op: get',
  );
export type Read = z.infer<typeof readSchema>;

export const preconditionSchema = z.strictObject({
  entity_type: text,
  id_from: operand,
  require: z.literal('match').optional(),
  where: listOf(condition).default([]),
  contains: z.strictObject({ param: text, field: text }).optional(),
  error: z.strictObject({ message: text, code: z.unknown().optional() }).optional(),
});
export type Precondition = z.infer<typeof preconditionSchema>;

/** Maps each field of the entity to the source of its value: an argument or a response field. */
const sources = z.record(z.string(), text).default({});

export const effectSchema = z
  .strictObject({
    op: z.enum(['update', 'add', 'remove', 'set_flag']).default('update'),
    entity_type: text.optional(),
    id_from: z
      .string({ error: 'must be $args.<an argument>, or a field of the response' })
      .optional(),
    field_map: sources,
    list_append: sources,
    list_remove: sources,
    flags: listOf(text).default([]),
    when: z
      .strictObject({
        field: text,
        eq: z.unknown().optional(),
        neq: z.unknown().optional(),
        ne: z.unknown().optional(),
        exists: flag.optional(),
        empty: flag.optional(),
      })
      .refine(...hasOneOf('eq', 'neq', 'ne', 'exists', 'empty'))
      .optional(),
  })
  .refine(
    ({ op, flags, entity_type: type }) =>
      op !== 'set_flag' || (flags.length > 0 && type === undefined),
    'needs flags and no entity_type, with op: set_flag',
  )
  .refine(
    ({ op, entity_type: type, id_from: id }) =>
      op === 'set_flag' || (type !== undefined && id !== undefined),
    'needs entity_type and id_from',
  );
export type Effect = z.infer<typeof effectSchema>;

export const effectsSchema = z.strictObject({ effects: z.unknown() });
