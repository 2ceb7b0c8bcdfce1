import type { Consulted } from '../schema/opinion.js';
import { describeFailures, type Trace } from '../schema/trace.js';
import type { TrialResult } from '../schema/trial.js';
import { type Column, gates, isCompared } from './plan.js';
import {
  alwaysCrashes,
  type CaseRecord,
  crashesOnBoth,
  current,
  findBlindness,
  gatingResults,
} from './record.js';

/** Why base is no baseline, if it is none. A base that always crashes would excuse any failure. */
export function findBaseProblem(records: CaseRecord[]): string | undefined {
  const setup = reasonFor('unavailable', gatingResults(records, 'base'));
  if (setup !== undefined) return `Base could not be set up: ${setup}`;
  const sides = records.filter(isCompared).map(({ base }) => base);
  const first = sides[0] && current(sides[0])[0]?.trace;
  if (!first || !sides.every(alwaysCrashes)) return undefined;
  return `Base finished no scenario: ${failureWithLog(first)}`;
}

export function findFault(records: CaseRecord[]): string | undefined {
  const resultsOf = (column: Column) => records.flatMap((record) => record[column].results);
  const headProblem = reasonFor('unavailable', resultsOf('head'));
  if (headProblem !== undefined) return `Head could not be set up: ${headProblem}`;
  const broken = reasonFor('broken', [
    ...resultsOf('head'),
    ...resultsOf('base'),
    ...resultsOf('preview'),
  ]);
  if (broken !== undefined) return `The harness failed, so the agent cannot be graded. ${broken}`;
  const blindness = findBlindness(records);
  if (!blindness) return undefined;

  const first = records.find(
    (record) => gates(record) && (blindness === 'nothing passes' || crashesOnBoth(record)),
  );
  const trace = first && current(first.head)[0]?.trace;
  const hasBase = first && current(first.base).length > 0;
  const cause =
    blindness === 'nothing passes'
      ? `No scenario passes on ${hasBase ? 'either side' : 'head'}`
      : `The agent crashes in most scenarios${hasBase ? ' on both sides' : ''}`;
  const example = first && trace ? ` In "${first.name}", ${failureWithLog(trace)}` : '';
  const advice =
    trace?.agent_error === undefined
      ? 'Check the scorers, and the answers that the agent gives.'
      : 'Look for a wrong key, a file that is not committed, or a variable that agent.pass_env lacks.';
  return `${cause}, so a change could not show. ${advice}${example}`;
}

function failureWithLog(trace: Trace): string {
  return [describeFailures(trace)[0], trace.log].filter(Boolean).join('\n');
}

export function reasonFor(
  outcome: 'deferred' | 'unavailable' | 'broken',
  results: (TrialResult | Consulted)[],
): string | undefined {
  const found = results.find((result) => result.outcome === outcome);
  return found && 'reason' in found ? found.reason : undefined;
}
