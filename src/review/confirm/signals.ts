import { JUDGED_TYPES } from '../../schema/harness.js';
import { canonicalJson } from '../../schema/json/json.js';
import type { ShownTraces } from '../../schema/opinion.js';
import type { Trace } from '../../schema/trace.js';
import { behavesAlike } from '../findings/behaviour.js';
import type { Tallies } from './evidence.js';
import {
  type CaseRecord,
  type GradedTrial,
  rateOf,
  screened,
  type SideRecord,
  tally,
} from '../plan/record.js';
import { worldDifferences } from '../findings/world-change.js';

/**
 * A suspect's evidence is averaged over its signals, so each extra signal makes the others harder
 * to prove.
 */
const MAX_SIGNALS = 8;
const MAX_PLACES = 2;

/**
 * A yes-or-no property of a trial, such as passing one check, that a pull request could make rarer.
 */
export interface Signal {
  kind: 'checks' | 'constraints' | 'behaviour';
  /** Undefined if the answer depends on a judge that was down. */
  holds: (trial: GradedTrial) => boolean | undefined;
  /** For a signal about one check, that check's index in the scenario. */
  check?: number;
  /** The signal does not depend on the judge. */
  isPlain?: boolean;
}

export const PASSES: Signal = {
  kind: 'checks',
  holds: ({ passed, isUnjudged }) => (isUnjudged ? undefined : passed),
};

export const FINISHES: Signal = {
  kind: 'checks',
  holds: ({ trace }) => trace.agent_error === undefined,
  isPlain: true,
};

export const KEEPS_CONSTRAINTS: Signal = {
  kind: 'constraints',
  holds: ({ trace }) =>
    !trace.checks.some(({ kind, result }) => kind === 'constraint' && result === 'fail'),
};

/** A check that was not run because the agent crashed is not passed. */
export function passesCheck(
  { trace, isUnjudged }: GradedTrial,
  index: number,
): boolean | undefined {
  const result = trace.checks[index]?.result;
  return isUnjudged && result === 'not_run' ? undefined : result === 'pass';
}

export function talliesOf(
  { base, head }: CaseRecord,
  { holds }: Pick<Signal, 'holds'>,
  trialsOf: (side: SideRecord) => GradedTrial[],
): Tallies {
  return { base: tally(trialsOf(base), holds), head: tally(trialsOf(head), holds) };
}

/** Base's pass rate minus head's. NaN if a side has no trial. */
export function gapOf({ base, head }: Tallies): number {
  return rateOf(base) - rateOf(head);
}

export function everyTrial({ stored, fresh }: SideRecord): GradedTrial[] {
  return stored.length === 0 ? fresh : [...stored, ...fresh];
}

/** The ways in which head does worse than base, check by check. Constraints come first. */
export function flippedSignals(
  record: CaseRecord,
  trialsOf: (side: SideRecord) => GradedTrial[] = screened,
): Signal[] {
  const failed = trialsOf(record.head).find(({ passed }) => !passed);
  if (!failed) return [];
  const checks = failed.trace.checks.map(({ kind, type }, check): Signal => ({
    kind: kind === 'constraint' ? 'constraints' : 'checks',
    holds: (trial) => passesCheck(trial, check),
    check,
    isPlain: !JUDGED_TYPES.includes(type),
  }));
  const isWorse = (signal: Signal) => gapOf(talliesOf(record, signal, trialsOf)) > 0;
  const whole = [PASSES, FINISHES].filter(isWorse);
  return [...checks.filter(isWorse).slice(0, MAX_SIGNALS - whole.length), ...whole];
}

/** The signal "behaves as base did in the screen", if that held less often on head. */
export function changedBehaviour(record: CaseRecord): Signal[] {
  const [model] = screened(record.base);
  if (!model) return [];
  const signal = likeBase((trace) => behavesAlike(model.trace, trace));
  return gapOf(talliesOf(record, signal, screened)) > 0 ? [signal] : [];
}

/**
 * The ways in which head's trace differs from base's. An agent whose lookups vary never behaves
 * exactly alike twice, but it can still be shown to always make one wrong call.
 */
export function behaviourSignals({ base, head }: ShownTraces): Signal[] {
  const callsOf = (trace: Trace, tool: string) =>
    trace.tool_calls.filter(({ name }) => name === tool);
  const argsOf = (trace: Trace, tool: string) =>
    canonicalJson(callsOf(trace, tool).map(({ args }) => args));
  const uses = (trace: Trace, tool: string) => callsOf(trace, tool).length > 0;
  const tools = [...new Set([...head.tool_calls, ...base.tool_calls].map(({ name }) => name))];
  const places = worldDifferences(base, head)
    .slice(0, MAX_PLACES)
    .map(({ what }) => what);
  return [
    (trace: Trace) => behavesAlike(base, trace),
    ...places.map(
      (place) => (trace: Trace) =>
        worldDifferences(base, trace).every(({ what }) => what !== place),
    ),
    ...tools.map((tool) => (trace: Trace) => uses(trace, tool) === uses(base, tool)),
    ...tools
      .filter((tool) => uses(base, tool) && uses(head, tool))
      .map((tool) => (trace: Trace) => argsOf(trace, tool) === argsOf(base, tool)),
  ]
    .filter((holds) => !holds(head))
    .slice(0, MAX_SIGNALS)
    .map(likeBase);
}

function likeBase(holds: (trace: Trace) => boolean): Signal {
  return { kind: 'behaviour', holds: ({ trace }) => holds(trace) };
}
