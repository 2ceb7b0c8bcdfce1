import { gates, MOST_RUNS, type Plan } from './plan.js';
import { type CaseRecord, tally } from './record.js';

export type FloorState =
  | { state: 'none' | 'met' }
  /** Further runs of the suite could still meet it. */
  | { state: 'open' | 'missed'; rate: number; floor: number };

/** The scenarios that the absolute tiers hold head to. */
export function heldAbsolutely(record: CaseRecord): boolean {
  return gates(record) && !record.postdatesBranch;
}

export function measureFloor({ subject }: Plan, records: CaseRecord[]): FloorState {
  const floor = subject.gate.block_on_min_pass_rate;
  const tallies = records.filter(heldAbsolutely).map(({ head }) => tally(head));
  if (!floor || tallies.length === 0) return { state: 'none' };

  const trials = tallies.reduce((total, each) => total + each.trials, 0);
  const passed = tallies.reduce((total, each) => total + each.passed, 0);
  const rate = trials > 0 ? passed / trials : 0;
  const wholeRuns = tallies.every(
    (each) => each.trials === trials / tallies.length && each.trials % subject.repeats === 0,
  );
  if (wholeRuns && rate >= floor) return { state: 'met' };

  // Once passing every remaining trial would not be enough, there is no need to run them.
  const most = MOST_RUNS * subject.repeats * tallies.length;
  return { state: (most - trials + passed) / most < floor ? 'missed' : 'open', rate, floor };
}
