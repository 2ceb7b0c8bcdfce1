import type { World } from '../schema/fields.js';
import type { Scenario } from '../schema/harness.js';
import { child, same } from '../schema/json.js';
import { LIMITS, OVER_CALL_LIMIT } from '../schema/limits.js';
import type { ToolCall } from '../schema/trace.js';

import { refuse, type Toolbox, type ToolResult } from './toolbox.js';
import { overlay } from './world.js';

/** One trial's world, and the calls that shaped it. */
export class Session {
  readonly initialWorld: World;
  readonly calls: ToolCall[] = [];
  readonly warnings = new Set<string>();
  world: World;
  turn = 0;
  overLimit = false;
  /** Settles once every call so far has, and rejects if one of them broke the harness. */
  settled: Promise<unknown> = Promise.resolve();

  constructor(
    readonly scenario: Scenario,
    world: World,
    private readonly toolbox: Toolbox,
  ) {
    this.initialWorld = this.world = overlay(world, scenario.initialState);
  }

  /** Calls that arrive together take turns, so that an async handler cannot lose a write. */
  call(name: string, args: unknown): Promise<ToolResult> {
    const result = this.settled.then(() => this.apply(name, args));
    this.settled = result;
    return result;
  }

  private async apply(name: string, args: unknown): Promise<ToolResult> {
    if (this.calls.length >= LIMITS.toolCalls) {
      this.overLimit = true;
      return refuse('tool_call_limit', `The trial ${OVER_CALL_LIMIT}.`);
    }
    const result = await this.toolbox.call(name, args, this.world);
    const { response, world } =
      result.via === 'refused'
        ? { response: { error: { message: result.refusal.message } }, world: this.world }
        : result;
    if (result.via === 'handler' && result.warning !== undefined) this.warnings.add(result.warning);
    this.calls.push({
      turn: this.turn,
      name,
      args,
      response,
      via: result.via,
      succeeded: isSuccess(response),
      changed_world: !same(world, this.world),
    });
    this.world = world;
    return result;
  }
}

export function isSuccess(response: unknown): boolean {
  return !child(response, 'error');
}
