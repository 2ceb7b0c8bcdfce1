import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { SideName } from '../../../schema/trial.js';
import { count, formatNumber } from '../../../text/phrases.js';
import type { PageCase, PageData, TrialState } from './data.js';

/** A browser lays out this many rows at once without a pause. */
const ROWS_AT_A_TIME = 100;
const MOST_DOTS = 40;

const ALL = 'all';

export function CaseList({
  cases,
  sides,
  current,
  lastOpened,
}: Pick<PageData, 'cases' | 'sides'> & { current?: PageCase; lastOpened?: PageCase }) {
  const [query, setQuery] = useState('');
  const [kind, setKind] = useState(ALL);
  const [wanted, setWanted] = useState(ROWS_AT_A_TIME);
  const search = useRef<HTMLInputElement>(null);
  const kinds = useMemo(() => tallyKinds(cases), [cases]);
  const matches = useMemo(() => filter(cases, kind, query), [cases, kind, query]);
  const position = current ? matches.indexOf(current) : -1;
  const rows = matches.slice(0, wanted);
  // These two stay in the list even if they are beyond the rows shown so far.
  for (const each of new Set([current, lastOpened]))
    if (each && matches.indexOf(each) >= wanted) rows.push(each);

  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.target === search.current || event.ctrlKey || event.metaKey || event.altKey) return;
      const next = matches[{ j: position + 1, k: position - 1 }[event.key] ?? -1];
      if (next) location.hash = next.anchor;
      if (event.key !== '/') return;
      event.preventDefault();
      search.current?.focus();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [matches, position]);

  return (
    <nav id="cases" aria-label="Scenarios">
      <div class="filters">
        <input
          ref={search}
          type="search"
          aria-label="Filter by name or failure"
          placeholder="Filter by name or failure"
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        {kinds.map(([name, amount]) => (
          <button aria-pressed={name === kind} onClick={() => setKind(name)}>
            {name} <b>{formatNumber(amount)}</b>
          </button>
        ))}
      </div>
      <ul>
        {rows.map((each) => (
          <li key={each.index}>
            <a href={each.anchor} aria-current={each === current ? 'true' : undefined}>
              <bdi class="name">{each.name}</bdi>
              <span class={`tag ${each.tone}`}>{each.label}</span>
              {each.summary && <span class="summary">{each.summary}</span>}
              <span class="dots">
                {sides.map((side) => (
                  <Dots side={side} trials={each.trials[side]} />
                ))}
              </span>
            </a>
          </li>
        ))}
      </ul>
      <p class="quiet more">
        <span role="status">
          {matches.length === 0
            ? 'No scenario matches.'
            : `${formatNumber(rows.length)} of ${count(matches.length, 'scenario')}`}
        </span>
        {rows.length < matches.length && (
          <button onClick={() => setWanted(wanted + 5 * ROWS_AT_A_TIME)}>Show more</button>
        )}
      </p>
    </nav>
  );
}

function Dots({ side, trials }: { side: SideName; trials: TrialState[] }) {
  if (trials.length === 0) return null;
  return (
    <span
      role="img"
      aria-label={`${side}: ${trials.filter((state) => state === 'pass').length} of ${trials.length} passed`}
    >
      <span class="quiet">{side}</span>
      {trials.slice(0, MOST_DOTS).map((state) => (
        <i class={`dot ${state}`} />
      ))}
      {trials.length > MOST_DOTS && `+${trials.length - MOST_DOTS}`}
    </span>
  );
}

function tallyKinds(cases: PageCase[]): [string, number][] {
  const kinds = new Map([[ALL, cases.length]]);
  for (const { kind } of cases) kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  return [...kinds];
}

function filter(cases: PageCase[], kind: string, query: string): PageCase[] {
  const fold = (text: string) => text.normalize().toLowerCase();
  const words = fold(query).split(/\s+/).filter(Boolean);
  return cases.filter(
    (each) =>
      (kind === ALL || each.kind === kind) &&
      words.every((word) => fold(`${each.name} ${each.summary} ${each.failure}`).includes(word)),
  );
}
