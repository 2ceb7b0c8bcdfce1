// Finds problems that make the trials useless as evidence, such as a side that cannot start.
import type { ReviewerAnswer } from '../../schema/opinion.js';
import { describeFailures, type Trace } from '../../schema/trace.js';
import type { TrialResult } from '../../schema/trial.js';
import { count, listSome } from '../../text/phrases.js';
import { type Unchecked, findUnchecked } from '../plan/unchecked.js';
import type { Comparison } from '../findings/compare.js';
import { type Column, isCompared, type Plan } from '../plan/plan.js';
import {
  alwaysCrashes,
  type CaseRecord,
  latestTrials,
  gatingResults,
  type GradedTrial,
} from '../plan/record.js';

/** Why base cannot serve as a baseline, if it cannot. A base that always crashes would excuse any failure. */
export function findBaseProblem(records: CaseRecord[]): string | undefined {
  const setup = reasonFor('unavailable', gatingResults(records, 'base'));
  if (setup !== undefined) return `Base could not be set up: ${setup}`;
  const sides = records.filter(isCompared).map(({ base }) => base);
  const first = sides[0] && latestTrials(sides[0])[0]?.trace;
  if (!first || !sides.every(alwaysCrashes)) return undefined;
  return `Base finished no scenario: ${failureWithLog(first)}`;
}

/** Why the trials cannot be trusted, if they cannot. */
export function findFault(plan: Plan, records: CaseRecord[]): string | undefined {
  const resultsOf = (column: Column) => records.flatMap((record) => record[column].results);
  const headProblem = reasonFor('unavailable', resultsOf('head'));
  if (headProblem !== undefined) return `Head could not be set up: ${headProblem}`;
  const broken = reasonFor('broken', [
    ...resultsOf('head'),
    ...resultsOf('base'),
    ...resultsOf('preview'),
  ]);
  if (broken !== undefined)
    return `A tool handler, scorer or model in the test setup failed, so the agent cannot be graded. ${broken}`;
  const unchecked = findUnchecked(plan, records);
  return unchecked && describeUnchecked(unchecked);
}

function describeUnchecked({ cause, records }: Unchecked): string {
  const first = records[0] as CaseRecord;
  const { trace } = latestTrials(first.head)[0] as GradedTrial;
  const hasBase = latestTrials(first.base).length > 0;
  const names = listSome(records.map(({ name }) => name));
  const what =
    cause === 'nothing passes'
      ? `No scenario passes on ${hasBase ? 'either side' : 'head'}, so the review cannot detect a regression.`
      : `The agent crashes${hasBase ? ' on both sides' : ''} in ${count(records.length, 'scenario')} (${names}), so the review cannot detect a regression there.`;
  const advice =
    trace.agent_error === undefined
      ? 'Check the scorers, and the answers that the agent gives.'
      : 'Look for a wrong key, a file that is not committed, or an environment variable that is missing from agent.pass_env.';
  const xfailHint =
    cause === 'crashes' ? ' If the crash is a known bug, mark the scenario xfail.' : '';
  return `${what} ${advice}${xfailHint} In "${first.name}", ${failureWithLog(trace)}`;
}

/** An agent that crashes breaks no constraint, so a gate that blocks only on those must not call it a pass. */
export function findUncheckedCrash(
  { subject: { gate } }: Plan,
  comparisons: Comparison[],
): string | undefined {
  const crashed = comparisons
    .filter(({ record, case: { change } }) => {
      const isGuarded =
        (gate.block_on_constraint && record.hasConstraints) ||
        gate.block_on_reviewer_severity === 'critical';
      return isGuarded && change === 'regressed' && alwaysCrashes(record.head);
    })
    .map(({ record }) => record);
  const trace = crashed[0] && latestTrials(crashed[0].head)[0]?.trace;
  return (
    trace &&
    `Head crashes in ${count(crashed.length, 'scenario')} (${listSome(crashed.map(({ name }) => name))}), so the gate could not check what it would have done. Fix the crash: ${failureWithLog(trace)}`
  );
}

function failureWithLog(trace: Trace): string {
  return [describeFailures(trace)[0], trace.log].filter(Boolean).join('\n');
}

export function reasonFor(
  outcome: 'unavailable' | 'broken',
  results: (TrialResult | ReviewerAnswer)[],
): string | undefined {
  const found = results.find((result) => result.outcome === outcome);
  return found && 'reason' in found ? found.reason : undefined;
}
