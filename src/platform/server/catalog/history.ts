// Each scenario's pass rate and flakiness over the agent's recent reviews.
import { sql } from 'kysely';
import type { suiteRoutes, Trend } from '../../api/suites.js';
import type { Case } from '../../../schema/review.js';
import type { Handlers } from '../call.js';
import { agentOf } from '../lookups.js';
import { paged } from '../paged.js';
import { showScenario } from './scenarios.js';

const MAX_REVIEWS = 30;

/**
 * One review's data point for a scenario's trend. If the pull request changed the result, only base
 * counts.
 */
export function trendPointOf({ change, base, head }: Case): {
  passed: number;
  trials: number;
  is_flaky: boolean;
} {
  const sides = ['regressed', 'improved', 'inconclusive'].includes(change) ? [base] : [base, head];
  return {
    passed: sides.reduce((total, side) => total + side.passed, 0),
    trials: sides.reduce((total, side) => total + side.trials, 0),
    is_flaky:
      change === 'flaky' || sides.some(({ passed, trials }) => passed > 0 && passed < trials),
  };
}

export const historyHandlers = {
  async listTrends({ db, caller, ids, query }) {
    const { id } = await agentOf(db, caller, ids.agent_id);
    const recent = db
      .selectFrom('reviews')
      .select(['id', 'created_at'])
      .where('agent_id', '=', id)
      .where('status', 'in', ['pass', 'neutral', 'blocked'])
      .orderBy('id', 'desc')
      .limit(MAX_REVIEWS);
    const point = sql`json_build_object(
      'trace_id', traces.id, 'day', to_char(created_at at time zone 'utc', 'YYYY-MM-DD'),
      'passed', passed, 'trials', trials, 'is_flaky', is_flaky)`;
    const series = db
      .selectFrom(recent.as('recent'))
      .innerJoin('traces', 'review_id', 'recent.id')
      .where('trials', '>', 0)
      .groupBy('case_id')
      .select([
        'case_id',
        sql<Trend['points']>`json_agg(${point} order by review_id)`.as('points'),
        sql<number>`avg(passed::float8 / trials)`.as('pass_rate'),
        sql<number>`avg(is_flaky::int)::float8`.as('flakiness'),
      ]);
    const words = sql`lower(concat_ws(' ', name, "group", fields::text))`;
    let trends = db
      .selectFrom('scenarios')
      .leftJoin(series.as('series'), 'case_id', 'name')
      .selectAll('scenarios')
      .select(['points', 'pass_rate', 'flakiness'])
      .where('agent_id', '=', id);
    if (query.search !== undefined)
      trends = trends.where(sql`strpos(${words}, lower(${query.search}))`, '>', 0);
    if (query.scenario_id !== undefined) trends = trends.where('id', '=', query.scenario_id);
    const order = {
      added: sql`id`,
      flakiest: sql`flakiness desc nulls last, id`,
      weakest: sql`pass_rate nulls last, id`,
    };
    return paged(
      trends.orderBy(order[query.sort]),
      query,
      ({ points, pass_rate, flakiness, ...row }) => ({
        scenario: showScenario(row),
        points: points ?? [],
        pass_rate,
        flakiness,
      }),
    );
  },
} satisfies Partial<Handlers<typeof suiteRoutes>>;
