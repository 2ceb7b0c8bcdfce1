import { describeThrown } from '../process/thrown.js';
import type { World } from '../schema/fields.js';
import { moduleKey, type Tool } from '../schema/harness.js';
import { isRecord, toJson } from '../schema/json.js';
import { suggest } from '../text/nearest.js';
import { messageOf } from '../text/phrases.js';
import { loadAddedHandler } from './added-handlers.js';
import { compileSchema, type SchemaCheck } from './json-schema.js';
import { type Handler, loadModule } from './modules.js';
import type { HostSetup } from './protocol.js';
import type { Supervisor } from './supervisor.js';
import { draftOf, finish } from './world.js';

export interface Refusal {
  errorClass: 'tool_not_executable' | 'invalid_args' | 'tool_call_limit';
  message: string;
}

export type ToolResult =
  | {
      via: 'handler' | 'response';
      response: unknown;
      world: World;
      threw?: string;
      warning?: string;
    }
  | { via: 'refused'; refusal: Refusal };

interface LoadedTool {
  tool: Tool;
  check: SchemaCheck;
  handler?: Handler;
}

/** The harness's tools. Each call maps one world to the next. */
export class Toolbox {
  private constructor(
    private readonly tools: ReadonlyMap<string, LoadedTool>,
    private readonly supervisor: Supervisor,
  ) {}

  static async load(
    { tools, checkouts, addedCheckout }: HostSetup,
    supervisor: Supervisor,
  ): Promise<Toolbox> {
    const loaded = new Map<string, LoadedTool>();
    for (const tool of tools) {
      const handler =
        tool.handler &&
        (await (tool.untrusted
          ? loadAddedHandler(tool.handler, addedCheckout)
          : loadModule(tool.handler, checkouts[moduleKey(tool.handler)])));
      loaded.set(tool.name, { tool, check: compileSchema(tool.input_schema), handler });
    }
    return new Toolbox(loaded, supervisor);
  }

  has(name: string): boolean {
    return this.tools.has(name);
  }

  /** Throws only when the harness is at fault, not the caller. */
  async call(name: string, args: unknown, world: World): Promise<ToolResult> {
    const loaded = this.tools.get(name);
    if (!loaded) {
      return refuse(
        'tool_not_executable',
        `There is no tool "${name}". ${suggest(name, [...this.tools.keys()])}`,
      );
    }
    try {
      return await this.supervisor.run(`the tool "${name}"`, () => run(loaded, args, world));
    } catch (error) {
      throw new Error(`The tool "${name}" broke: ${messageOf(error)}`, { cause: error });
    }
  }
}

async function run(
  { tool, check, handler }: LoadedTool,
  args: unknown,
  world: World,
): Promise<ToolResult> {
  const problem = isRecord(args) ? check(args) : 'they must be a JSON object';
  if (problem !== undefined)
    return refuse('invalid_args', `Invalid arguments for ${tool.name}: ${problem}.`);
  if (!handler) return { via: 'response', response: tool.response, world };

  const draft = draftOf(world);
  let response: unknown;
  try {
    // The handler gets its own arguments, so that the trace keeps the agent's.
    response = await handler(toJson(args), { world: draft });
  } catch (error) {
    const message = messageOf(error);
    // It may be a bug, or only an id that the agent made up, so it cannot be an error of the review.
    const isSlip = error instanceof TypeError || error instanceof ReferenceError;
    const warning = isSlip
      ? `The handler of ${tool.name} may have a bug. It threw: ${describeThrown(error)}`
      : undefined;
    return { via: 'handler', response: { error: { message } }, world, threw: message, warning };
  }
  // The response may point into the draft, so it is copied before the draft ends.
  return { via: 'handler', response: toJson(response), world: finish(draft) };
}

export function refuse(errorClass: Refusal['errorClass'], message: string): ToolResult {
  return { via: 'refused', refusal: { errorClass, message } };
}
