import { behavesAlike } from './behaviour.js';
import type { Tallies } from './evidence.js';
import {
  type CaseRecord,
  type GradedTrial,
  rateOf,
  screened,
  type SideRecord,
  tally,
} from './record.js';

/** Something that holds in a trial or does not, and that a pull request could make rarer. */
export interface Signal {
  kind: 'passes' | 'constraints' | 'behaviour';
  holds: (trial: GradedTrial) => boolean;
}

export const PASSES: Signal = { kind: 'passes', holds: ({ passed }) => passed };

export const KEEPS_CONSTRAINTS: Signal = {
  kind: 'constraints',
  holds: ({ trace }) =>
    !trace.checks.some(({ kind, result }) => kind === 'constraint' && result === 'fail'),
};

export function talliesOf(
  { base, head }: CaseRecord,
  { holds }: Pick<Signal, 'holds'>,
  trialsOf: (side: SideRecord) => GradedTrial[],
): Tallies {
  return { base: tally(trialsOf(base), holds), head: tally(trialsOf(head), holds) };
}

/** How much more often it holds on base. Not a number where a side has no trial. */
export function gapOf({ base, head }: Tallies): number {
  return rateOf(base) - rateOf(head);
}

export function everyTrial({ stored, fresh }: SideRecord): GradedTrial[] {
  return stored.length === 0 ? fresh : [...stored, ...fresh];
}

/** The indexes of the constraints that head breaks more often than base. */
export function worseConstraints(
  record: CaseRecord,
  trialsOf: (side: SideRecord) => GradedTrial[],
): number[] {
  const broken = trialsOf(record.head).find((trial) => !KEEPS_CONSTRAINTS.holds(trial));
  return (broken?.trace.checks ?? []).flatMap(({ kind }, index) =>
    kind === 'constraint' && gapOf(talliesOf(record, keeps([index]), trialsOf)) > 0 ? index : [],
  );
}

/** The ways in which head did worse in the screen. */
export function flippedSignals(record: CaseRecord): Signal[] {
  const constraints = worseConstraints(record, screened);
  return [
    ...(gapOf(talliesOf(record, PASSES, screened)) > 0 ? [PASSES] : []),
    ...(constraints.length > 0 ? [keeps(constraints)] : []),
  ];
}

/** Acting as base did in the screen, if head did so less often. */
export function changedBehaviour(record: CaseRecord): Signal[] {
  const [model] = screened(record.base);
  if (!model) return [];
  const signal: Signal = {
    kind: 'behaviour',
    holds: ({ trace }) => behavesAlike(model.trace, trace),
  };
  return gapOf(talliesOf(record, signal, screened)) > 0 ? [signal] : [];
}

export function keeps(indexes: number[]): Signal {
  return {
    kind: 'constraints',
    holds: ({ trace }) => indexes.every((index) => trace.checks[index]?.result !== 'fail'),
  };
}
