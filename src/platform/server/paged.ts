import { type SelectQueryBuilder, sql } from 'kysely';
import type { Page, Paging } from '../api/route.js';

/** Returns one page of `query` and the total count. The query needs an ORDER BY. */
export async function paged<Tables, From extends keyof Tables, Row, Item = Row>(
  query: SelectQueryBuilder<Tables, From, Row>,
  { page, page_size: size, offset }: Paging,
  show: (row: Row) => Item = (row) => row as unknown as Item,
): Promise<Page<Item>> {
  const rows = await query
    .limit(size)
    .offset(offset + (page - 1) * size)
    .execute();
  const counted = await query
    .clearSelect()
    .clearOrderBy()
    .select(sql<number>`count(*)::int`.as('total'))
    .$castTo<{ total: number }>()
    .executeTakeFirstOrThrow();
  return { items: (rows as Row[]).map(show), total: counted.total, page, page_size: size };
}
