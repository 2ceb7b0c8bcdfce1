import { digestOf } from '../../schema/json/digest.js';
import type { Fault } from '../../schema/config/fault.js';
import type { World } from '../../schema/config/fields.js';
import { FLAGS } from '../../schema/config/ledger-notation.js';
import type { Answered } from './answer.js';
import { entityIn } from '../world.js';

/** Applies one trial's failure_rules, which inject faults into tool calls. */
export class Faults {
  private readonly counts = new Map<string, number>();

  /** The same `seed` gives the same random faults. */
  constructor(
    private readonly rules: Fault[],
    private readonly seed: unknown,
  ) {}

  /** Every matching rule counts the call. The first rule that triggers supplies the response. */
  intercept(tool: string, world: World): Answered | undefined {
    const [rule] = this.rules.filter(
      (each, index) => [tool, '*'].includes(each.tool) && this.triggers(each, index, tool, world),
    );
    return (
      rule && {
        via: 'injected',
        response: rule.error ? { error: rule.error } : rule.response,
        world,
      }
    );
  }

  private triggers(rule: Fault, index: number, tool: string, world: World): boolean {
    switch (rule.trigger) {
      case 'after_n_calls': {
        const call = this.count(String(index));
        return call >= rule.n && call < rule.n + rule.duration;
      }
      case 'random': {
        // Calls are counted per tool, so that an extra call to another tool does not shift the
        // faults.
        const digest = digestOf([this.seed, index, tool, this.count(`${index} ${tool}`)]);
        return parseInt(digest.slice(0, 8), 16) / 2 ** 32 < rule.probability;
      }
      case 'after_state_change':
        return (
          entityIn(world, FLAGS, rule.condition) !== undefined &&
          this.count(String(index)) <= (rule.duration ?? Infinity)
        );
    }
  }

  private count(key: string): number {
    const count = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, count);
    return count;
  }
}
