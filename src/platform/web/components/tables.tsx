import type { ComponentChildren } from 'preact';
import type { Page } from '../../api/route.js';
import { formatNumber, minuteOf } from '../../../text/phrases.js';

interface TableProps<Row> {
  rows: Row[];
  /** Cell renderers by column title. A title that starts with "_" is only for screen readers. */
  columns: Record<string, false | ((row: Row, index: number) => ComponentChildren)>;
  /** Shown instead of the table when there are no rows. */
  empty: ComponentChildren;
  anchorOf?: (row: Row) => string;
}

export function Table<Row>({ rows, columns, empty, anchorOf }: TableProps<Row>) {
  if (rows.length === 0) return <p class="empty">{empty}</p>;
  const shown = Object.entries(columns).flatMap(([title, cell]) => (cell ? { title, cell } : []));
  return (
    <div class="listing" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {shown.map(({ title }) => (
              <th>
                {title.startsWith('_') ? <span class="unseen">{title.slice(1)}</span> : title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr id={anchorOf?.(row)}>
              {shown.map(({ cell }) => (
                <td>{cell(row, index)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function pageIn({ searchParams }: URL): { page: number } {
  return { page: Math.max(1, Math.trunc(Number(searchParams.get('page'))) || 1) };
}

/** The address of this page, with some of its query changed. */
export function withQuery(url: URL, changes: Record<string, string | number>): string {
  const query = new URLSearchParams(url.searchParams);
  for (const [name, value] of Object.entries(changes)) query.set(name, String(value));
  return `${url.pathname}?${query.toString()}`;
}

export function Pager({
  url,
  of: { page, page_size: size, total },
}: {
  url: URL;
  of: Omit<Page<unknown>, 'items'>;
}) {
  if (total <= size && page === 1) return null;
  return (
    <p class="pager">
      <span class="quiet">
        {formatNumber(Math.min(total, (page - 1) * size + 1))}–
        {formatNumber(Math.min(total, page * size))} of {formatNumber(total)}
      </span>
      {page > 1 && <a href={withQuery(url, { page: page - 1 })}>← Previous</a>}
      {page * size < total && <a href={withQuery(url, { page: page + 1 })}>Next →</a>}
    </p>
  );
}

export function Time({ at }: { at: string }) {
  return (
    <time class="quiet" datetime={at}>
      {minuteOf(at)} UTC
    </time>
  );
}
