import type { Trend } from '../../api/suites.js';
import { anchorOf } from '../../../schema/review.js';
import { count, percent } from '../../../text/phrases.js';

const SIZES = { small: { step: 6, height: 22 }, large: { step: 20, height: 72 } };
const MAX_POINTS = 30;
const MIN_BAR_HEIGHT = 3;

/** One bar per review, oldest first. In the large chart, each bar links to its trace. */
export function PassChart({
  trend: { points, scenario },
  size,
}: {
  trend: Trend;
  size: keyof typeof SIZES;
}) {
  if (points.length === 0) return <span class="quiet">Not run yet</span>;
  const { step, height } = SIZES[size];
  const width = MAX_POINTS * step;
  const rates = points.map(({ passed, trials }) => passed / trials);
  const label = `Pass rate in the last ${count(points.length, 'review')}: ${rates.map(percent).join(', ')}`;
  return (
    <svg
      class={`chart ${size}`}
      viewBox={`0 0 ${width} ${height + 1}`}
      role={size === 'small' ? 'img' : 'group'}
      aria-label={label}
    >
      <line x1={0} x2={width} y1={height + 0.5} y2={height + 0.5} />
      {points.map(({ trace_id: id, day, passed, trials }, index) => {
        const tall = Math.max(MIN_BAR_HEIGHT, (height * passed) / trials);
        const x = index * step;
        const words = `${day}: ${passed} of ${count(trials, 'trial')} passed`;
        const bar = (
          <g class={passed === trials ? 'good' : passed === 0 ? 'bad' : 'unsure'}>
            <title>{words}</title>
            <rect class="track" x={x} y={0} width={step * 0.75} height={height} />
            <rect x={x} y={height - tall} width={step * 0.75} height={tall} />
          </g>
        );
        return size === 'small' ? (
          bar
        ) : (
          <a href={`/ci/traces/${id}${anchorOf(scenario.name)}`} aria-label={words}>
            {bar}
          </a>
        );
      })}
    </svg>
  );
}

export function flakyIn(points: Trend['points']): number {
  return points.filter((point) => point.is_flaky).length;
}

/** Rounds to a whole percent, as a few dozen trials justify no more, but never to 0% or 100%. */
export function roundedPercent(rate: number): string {
  return percent(rate > 0.01 && rate < 0.99 ? Math.round(rate * 100) / 100 : rate);
}
