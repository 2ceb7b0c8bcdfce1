import { ProviderOutage } from '../../model/question.js';
import type { World } from '../../schema/config/fields.js';
import { moduleKey, type Tool } from '../../schema/harness.js';
import { differences, isRecord } from '../../schema/json/json.js';
import { messageOf } from '../../text/errors.js';
import { suggest } from '../../text/nearest.js';
import { loadAddedHandler } from './added-handlers.js';
import { type Answered, decline, refuse, succeeded, type ToolResult } from './answer.js';
import type { Faults } from './faults.js';
import { compileToolSchema, type SchemaCheck } from '../json-schema/compile.js';
import { checkPreconditions, readLedger } from './ledger-read.js';
import { applyEffects, findNewBreach, lackingSources } from './ledger-write.js';
import { type Handler, loadModule } from '../modules.js';
import { forward } from './passthrough.js';
import type { HostSetup } from '../protocol.js';
import { runHandler } from './run-handler.js';
import { simulate, type Simulator } from './simulate.js';
import type { Supervisor } from '../supervisor.js';

interface LoadedTool {
  tool: Tool;
  check: SchemaCheck;
  handler?: Handler;
}

/** What a call needs of the trial that makes it. */
export interface CallContext {
  world: World;
  simulator: Simulator;
  faults?: Faults;
}

type Args = Record<string, unknown>;

/** The suite's tools. Each call takes a world and returns the next one. */
export class Toolbox {
  private constructor(
    private readonly tools: ReadonlyMap<string, LoadedTool>,
    private readonly setup: HostSetup,
    private readonly supervisor: Supervisor,
    /** Warnings about the tools' definitions, which apply to every trial. */
    readonly warnings: ReadonlySet<string>,
  ) {}

  static async load(setup: HostSetup, supervisor: Supervisor): Promise<Toolbox> {
    const { tools, checkouts, addedCheckout } = setup;
    const loaded = new Map<string, LoadedTool>();
    const warnings = new Set<string>();
    for (const tool of tools) {
      const { handler: module, untrusted } = tool;
      const handler =
        module &&
        (await supervisor.load(module, () =>
          untrusted
            ? loadAddedHandler(module, addedCheckout)
            : loadModule(module, checkouts[moduleKey(module)]),
        ));
      const check = compileToolSchema(tool.input_schema, (pattern) =>
        warnings.add(
          `The input_schema of ${tool.name} has a pattern that JavaScript cannot express, so arguments were not checked against it: ${pattern}`,
        ),
      );
      loaded.set(tool.name, { tool, check, handler });
    }
    return new Toolbox(loaded, setup, supervisor, warnings);
  }

  has(name: string): boolean {
    return this.tools.has(name);
  }

  /** Whether a call would change the world. Neither a model nor a real service is asked. */
  async wouldWrite(name: string, args: unknown, context: CallContext): Promise<boolean> {
    const tool = this.tools.get(name)?.tool;
    if (!tool) return false;
    if (tool.simulation?.readOnly === false) return true;
    if (tool.simulation ?? tool.passthroughUrl) return (tool.effects ?? []).length > 0;
    const result = await this.call(name, args, context);
    return result.via !== 'refused' && differences(context.world, result.world).length > 0;
  }

  /** A mistake by the agent is returned as a result. Only a broken tool or an outage throws. */
  async call(name: string, args: unknown, context: CallContext): Promise<ToolResult> {
    const loaded = this.tools.get(name);
    if (!loaded)
      return refuse(
        'tool_not_executable',
        `There is no tool "${name}". ${suggest(name, [...this.tools.keys()])}`,
      );
    try {
      return await this.run(loaded, args, context);
    } catch (error) {
      if (error instanceof ProviderOutage) throw error;
      throw new Error(`The tool "${name}" broke: ${messageOf(error)}`, { cause: error });
    }
  }

  private async run(
    loaded: LoadedTool,
    args: unknown,
    { world, simulator, faults }: CallContext,
  ): Promise<ToolResult> {
    const { tool, check } = loaded;
    const invalid = (problem: string) =>
      refuse('invalid_args', `Invalid arguments for ${tool.name}: ${problem}.`);
    if (!isRecord(args)) return invalid('they must be a JSON object');
    const problem = await this.supervisor.run(`the input_schema of "${tool.name}"`, () =>
      check(args),
    );
    if (problem !== undefined) return invalid(problem);
    return (
      faults?.intercept(tool.name, world) ??
      checkPreconditions(tool.preconditions ?? [], args, world, this.setup.ledger) ??
      this.commit(tool, args, world, await this.answer(loaded, args, world, simulator))
    );
  }

  private answer(
    { tool, handler }: LoadedTool,
    args: Args,
    world: World,
    simulator: Simulator,
  ): Answered | Promise<Answered> {
    const { name, read, passthroughUrl, simulation } = tool;
    const { ledger, timeLimitS } = this.setup;
    if (handler)
      return this.supervisor.run(`the tool "${name}"`, () =>
        runHandler(handler, args, world, this.setup),
      );
    if (read) return readLedger(read, args, world, ledger);
    // Time out before the agent's turn does, or a slow service would count as the agent's failure.
    if (passthroughUrl !== undefined)
      return forward(name, passthroughUrl, args, world, timeLimitS / 2);
    if (simulation) return simulate({ tool, simulation, args, world, ledger }, simulator);
    return { via: 'response', response: tool.response, world };
  }

  /**
   * Applies the ledger_adapter. If the write is invalid, the answer becomes an error and nothing
   * changes.
   */
  private commit(
    { name, effects = [] }: Tool,
    args: Args,
    before: World,
    answer: Answered,
  ): Answered {
    const exchange = { args, response: answer.response };
    const due = succeeded(answer) ? effects : [];
    const [lacking] = lackingSources(due, exchange);
    const warning =
      lacking === undefined
        ? answer.warning
        : `The ledger_adapter of ${name} copies "${lacking}", but a response did not have that field.`;
    const applied = applyEffects(due, exchange, answer.world);
    if ('problem' in applied) return { ...decline(answer.via, applied.problem, before), warning };
    const breach = findNewBreach(this.setup.ledger, before, applied.world);
    if (breach === undefined) return { ...answer, world: applied.world, warning };
    return {
      ...decline(answer.via, breach, before),
      warning: `A write of ${name} was refused: ${breach}`,
    };
  }
}
