import { ProviderOutage } from '../model/question.js';
import type { SimulatedCall } from '../model/roles/world.js';
import type { World } from '../schema/config/fields.js';
import type { Scenario, ToolDescription } from '../schema/harness.js';
import { differences, nestsDeeperThan } from '../schema/json/json.js';
import { LIMITS, megabytes, OVER_CALL_LIMIT } from '../schema/limits.js';
import type { ToolCall, TraceEvent } from '../schema/trace.js';
import type { Outage } from '../schema/trial.js';
import { messageOf } from '../text/errors.js';
import { formatNumber } from '../text/phrases.js';
import { refuse, responseOf, succeeded, type ToolResult } from './tools/answer.js';
import { Faults } from './tools/faults.js';
import type { TrialCallbacks, TrialParams } from './protocol.js';
import type { Simulator } from './tools/simulate.js';
import type { Toolbox } from './tools/toolbox.js';
import { overlay } from './world.js';

const OVER_TRAFFIC_LIMIT = `went over the limit of ${megabytes(LIMITS.trafficBytes)} in tool calls`;

/** One trial's world, and the calls that shaped it. */
export class Session {
  readonly scenario: Scenario;
  readonly initialWorld: World;
  readonly calls: ToolCall[] = [];
  readonly events: TraceEvent[] = [];
  readonly warnings = new Set<string>();
  world: World;
  turn = 0;
  /** Completes "the agent …". */
  overLimit?: string;
  /** Set if a model or service was down when a tool needed it. The trial's result is then void. */
  outage?: Outage;
  /** Settles when every call so far has finished. Rejects if one of them hit a bug in a tool. */
  settled: Promise<unknown> = Promise.resolve();
  /** Stops waiting for the world model. Called when the agent is gone. */
  abandon: () => void = () => undefined;

  private readonly abandoned = new Promise<undefined>(
    (resolve) => (this.abandon = () => resolve(undefined)),
  );
  private isAbandoned = false;
  private traffic = 0;
  private readonly faults: Faults;
  private readonly simulator: Simulator;

  constructor(
    { scenario, draw }: TrialParams,
    world: World,
    private readonly toolbox: Toolbox,
    private readonly callbacks: TrialCallbacks,
  ) {
    this.scenario = scenario;
    this.initialWorld = this.world = overlay(world, scenario.initialState);
    this.faults = new Faults(scenario.faults, [scenario.name, draw]);
    this.simulator = {
      behaviour: scenario.expectations.behavior_instructions,
      ask: (call) => this.askModel(call),
    };
    void this.abandoned.then(() => (this.isAbandoned = true));
  }

  /** The tools, with the descriptions that this trial's side gives them. */
  describeTools(): Promise<ToolDescription[]> {
    return this.callbacks.describeTools();
  }

  /** Concurrent calls run one at a time, so that an async handler cannot lose a write. */
  call(name: string, args: unknown, actor?: string): Promise<ToolResult> {
    const result = this.settled.then(() => this.apply(name, args, actor));
    this.settled = result;
    return result;
  }

  /** Fails the trial at once. Calls past a limit are not recorded, so they could not be graded. */
  failOverLimit(message: string): void {
    if (this.overLimit !== undefined) return;
    this.overLimit = message;
    this.callbacks.stop(message);
  }

  /**
   * Runs a call for a scorer, on the scorer's own world. No fault is injected, and nothing is
   * recorded.
   */
  replay(name: string, args: unknown, world: World): Promise<ToolResult> {
    return this.toolbox.call(name, args, { world, simulator: this.simulator });
  }

  /**
   * The first call that the agent reports, that bypassed the proxy, and that would have changed the
   * world.
   */
  async findUnseenWrite(calls: ToolCall[]): Promise<ToolCall | undefined> {
    const { world, simulator, toolbox } = this;
    for (const call of calls.filter(({ via, succeeded }) => via === 'messages' && succeeded))
      if (await toolbox.wouldWrite(call.name, call.args, { world, simulator })) return call;
    return undefined;
  }

  /** Records an event and returns its sequence number, or undefined if there are too many. */
  post(event: Omit<TraceEvent, 'turn' | 'after_calls'>): number | undefined {
    if (this.events.length < LIMITS.events)
      return this.events.push({ turn: this.turn, after_calls: this.calls.length, ...event });
    this.warnings.add(
      `A trial posted more than ${formatNumber(LIMITS.events)} events. The rest were dropped.`,
    );
    return undefined;
  }

  private async apply(name: string, args: unknown, actor: string | undefined): Promise<ToolResult> {
    if (this.calls.length >= LIMITS.toolCalls) this.failOverLimit(OVER_CALL_LIMIT);
    if (this.overLimit !== undefined)
      return refuse('tool_call_limit', `The trial ${this.overLimit}.`);
    const result = await this.attempt(name, args);
    const { world, warning } =
      result.via === 'refused' ? { world: this.world, warning: undefined } : result;
    if (warning !== undefined) this.warnings.add(warning);
    const [response, changes] = [responseOf(result), differences(this.world, world)];
    this.traffic += sizeOf(name, [args, response, ...changes.map(({ after }) => after)]);
    this.calls.push({
      turn: this.turn,
      name,
      args,
      response,
      via: result.via,
      actor,
      succeeded: succeeded(result),
      changed_world: changes.length > 0,
    });
    this.world = world;
    if (this.traffic > LIMITS.trafficBytes) this.failOverLimit(OVER_TRAFFIC_LIMIT);
    return result;
  }

  private async attempt(name: string, args: unknown): Promise<ToolResult> {
    if (this.outage !== undefined) return refuse('provider_unavailable', this.outage.reason);
    const { world, simulator, faults } = this;
    try {
      return await this.toolbox.call(name, args, { world, simulator, faults });
    } catch (error) {
      if (!(error instanceof ProviderOutage)) throw error;
      if (!this.isAbandoned) this.outage = error.outage;
      return refuse('provider_unavailable', error.message);
    }
  }

  private async askModel(call: SimulatedCall) {
    const reply = this.isAbandoned
      ? undefined
      : await Promise.race([this.callbacks.simulate(call), this.abandoned]);
    if (!reply)
      throw new ProviderOutage({
        cause: 'unreachable',
        reason: 'The trial ended before this call was answered.',
      });
    if ('outage' in reply) throw new ProviderOutage((this.outage = reply.outage));
    return reply;
  }
}

/**
 * The length of `values` as JSON. If a handler made something that is not JSON, this throws now,
 * while the tool can still be named.
 */
function sizeOf(tool: string, values: unknown[]): number {
  const broke = (cause: string) =>
    new Error(`The tool "${tool}" broke: its response, or what it put in the world, ${cause}`);
  if (nestsDeeperThan(LIMITS.nesting + 1, values))
    throw broke(`has a circular reference, or nests deeper than the limit of ${LIMITS.nesting}`);
  try {
    return JSON.stringify(values).length;
  } catch (error) {
    throw broke(`is not JSON: ${messageOf(error)}`);
  }
}
