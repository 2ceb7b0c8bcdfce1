// How two trials ended: what the scorers said, and what became of the world.
import type { ComponentChildren } from 'preact';
import { type Place, worldPlaces } from '../../../review/findings/world-change.js';
import { showPath } from '../../../schema/json/json.js';
import type { CheckResult, Trace } from '../../../schema/trace.js';
import type { SideName } from '../../../schema/trial.js';
import { byText } from '../../../text/order.js';
import { count, formatNumber } from '../../../text/phrases.js';
import { Value } from './conversation.js';

export interface Trials {
  shown: Partial<Record<SideName, Trace>>;
  sides: SideName[];
}

/** An entity's path is its type and its id. */
const ENTITY_DEPTH = 2;

const RESULTS = { pass: '✓ passed', fail: '✗ failed', not_run: '− not run' };

export function Checks({ shown, sides, criteria }: Trials & { criteria: string[] }) {
  const traces = sides.map((side) => shown[side] as Trace);
  const checks = traces.at(-1)?.checks ?? [];
  return (
    <Table title="Scorers" columns={['the agent', ...sides]}>
      {traces.some((trace) => trace.agent_error !== undefined) && (
        <tr>
          <th scope="row">finishes</th>
          {traces.map(({ agent_error: error }, column) => (
            <Result
              side={sides[column]}
              result={error === undefined ? 'pass' : 'fail'}
              reason={error && `It ${error}`}
            />
          ))}
        </tr>
      )}
      {checks.map(({ name, type, kind }, index) => (
        <tr>
          <th scope="row">
            {criteria[index]} {kind === 'constraint' && <span class="tag">constraint</span>}
            {name !== type && !criteria[index]?.endsWith(name) && <p class="quiet">{name}</p>}
          </th>
          {traces.map(({ checks: { [index]: check }, agent_error: error }, column) => (
            // A check that only head has is filled in on base without a type.
            <Result
              side={sides[column]}
              result={check?.type ? check.result : 'not_run'}
              reason={
                check?.result === 'not_run' && error === undefined
                  ? 'the judge model did not answer'
                  : check?.reason
              }
            />
          ))}
        </tr>
      ))}
    </Table>
  );
}

function Result({
  side,
  result,
  reason,
}: Pick<CheckResult, 'result' | 'reason'> & { side?: SideName }) {
  return (
    <td data-column={side}>
      <span class={`result ${result}`}>{RESULTS[result]}</span>
      {reason && <p class="text">{reason}</p>}
    </td>
  );
}

export function WorldChanges({ shown, sides }: Trials) {
  const places = worldPlaces(shown.base?.world_changes ?? [], shown.head?.world_changes ?? []);
  if (places.length === 0) return <p class="quiet">The world ends as it began.</p>;
  const entities = new Map<string, Place[]>();
  for (const place of places.toSorted(
    (one, other) => Number(other.differs) - Number(one.differs),
  )) {
    const entity = showPath(place.path.slice(0, ENTITY_DEPTH));
    entities.set(entity, [...(entities.get(entity) ?? []), place]);
  }
  return (
    <Table title="World" columns={['field', 'start', ...sides]}>
      {[...entities].map(([entity, fields]) => (
        <>
          <tr>
            <th class="entity" colSpan={2 + sides.length}>
              <code>{entity}</code>
            </th>
          </tr>
          {fields.toSorted(byText(({ path }) => showPath(path))).map((place) => (
            <PlaceRow place={place} sides={sides} />
          ))}
        </>
      ))}
    </Table>
  );
}

function PlaceRow({ place, sides }: { place: Place; sides: SideName[] }) {
  const isCompared = sides.length > 1;
  return (
    <tr class={isCompared && place.differs ? 'action' : undefined}>
      <th scope="row">
        <code>{showPath(place.path.slice(ENTITY_DEPTH)) || '(all of it)'}</code>
      </th>
      <td data-column="start">
        <Value value={place.start} side="base" />
      </td>
      {sides.map((side) => (
        <td data-column={side}>
          {place[side] === place.start ? (
            <span class="quiet">unchanged</span>
          ) : (
            <Value
              value={place[side]}
              other={isCompared ? place[side === 'base' ? 'head' : 'base'] : undefined}
              side={side}
            />
          )}
        </td>
      ))}
    </tr>
  );
}

export function TrialFacts({ shown, sides }: Trials) {
  return (
    <section class={`sides-${sides.length}`}>
      <h3>Usage and output</h3>
      <div class="pair">
        {sides.map((side) => {
          const {
            tool_calls: calls,
            tokens,
            latency_ms: ms,
            warnings,
            log,
            interruption,
          } = shown[side] as Trace;
          const facts = [
            count(calls.length, 'tool call'),
            tokens > 0 && count(tokens, 'token'),
            `${formatNumber(ms)} ms`,
          ];
          return (
            <div class="step">
              <span class="speaker">{side}</span> {facts.filter(Boolean).join(' · ')}
              {warnings.map((warning) => (
                <p class="text">⚠ {warning}</p>
              ))}
              {interruption && (
                <p class="text">
                  ⚠ It was run again alone, since the process that it shared {interruption.how}
                </p>
              )}
              {log && <pre>{log}</pre>}
            </div>
          );
        })}
      </div>
    </section>
  );
}

function Table({
  title,
  columns,
  children,
}: {
  title: string;
  columns: string[];
  children: ComponentChildren;
}) {
  return (
    <section>
      <h3>{title}</h3>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}
