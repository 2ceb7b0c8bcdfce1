import type { Tool } from '../../schema/harness.js';
import type { ToolSpec } from '../../schema/config/tool.js';
import type { Entry } from '../parse/entry.js';
import { requireModel } from './models.js';
import { definitionsIn, type Locate, readDefinition } from './tool-definitions.js';
import { ToolRules } from './tool-rules.js';
import type { ToolScope } from './scope.js';

export function loadTools(list: Entry, scope: ToolScope): Tool[] {
  const tools = new Map<string, Tool>();
  for (const entry of definitionsIn(list)) {
    const tool = loadTool(entry, scope);
    if (tools.has(tool.name))
      throw entry.error(
        'config_invalid',
        `Two tools are named "${tool.name}". Rename or remove one.`,
      );
    tools.set(tool.name, tool);
  }
  return [...tools.values()];
}

function loadTool(entry: Entry, scope: ToolScope): Tool {
  const { spec, at } = readDefinition(entry);
  refuseUnsupported(spec, at);

  const { name, description = '', input_schema: inputSchema = { type: 'object' } } = spec;
  const rules = new ToolRules(inputSchema, scope);
  const tool: Tool = { name, description, input_schema: inputSchema };
  if (spec.handler !== undefined)
    tool.handler = scope.files.moduleRef(at('handler'), name, scope.mayBeBuilt);
  else if (spec.response !== undefined) tool.response = spec.response;
  else if (!at('ledger_read').isEmpty) tool.read = rules.read(at('ledger_read'));
  else if (spec.passthrough_url !== undefined) tool.passthroughUrl = spec.passthrough_url;
  else {
    requireModel(
      entry,
      scope.models,
      'world',
      `Nothing answers the tool "${name}", and simulating it`,
      'give it a handler, a response or a ledger_read',
    );
    tool.simulation = {
      instructions: spec.simulator_instructions,
      outputSchema: spec.output_schema,
      readOnly: spec.ledger_write_policy === 'none' || spec.annotations?.readOnlyHint === true,
    };
  }
  if (!at('preconditions').isEmpty) tool.preconditions = rules.preconditions(at('preconditions'));
  if (!at('ledger_adapter').isEmpty) tool.effects = rules.effects(at('ledger_adapter'), tool);
  return tool;
}

function refuseUnsupported(spec: ToolSpec, at: Locate): void {
  const { default_execution_mode: mode, ledger_write_policy: policy = 'adapter' } = spec;
  if (mode === 'executed' || mode === 'code_intercepted') {
    throw at('default_execution_mode').error(
      'not_supported',
      `"${mode}" is not supported. Give the tool a handler; or remove it, and return its calls in the agent's "messages".`,
    );
  }
  if (spec.requires_human_approval) {
    throw at('requires_human_approval').error(
      'not_supported',
      '"requires_human_approval" is not supported. Remove it, and state the rule as a constraint.',
    );
  }
  if (JSON.stringify(spec.response ?? null).includes('"$args.'))
    throw at('response').error(
      'not_supported',
      'A response is sent as it is written, so "$args" is not filled in. Write a handler.',
    );
  if ((mode === 'passthrough' || mode === 'live') && spec.passthrough_url === undefined)
    throw at('default_execution_mode').error(
      'config_invalid',
      `"${mode}" needs an address. Add passthrough_url.`,
    );
  if ((mode === 'simulated' || mode === 'sandbox') && spec.passthrough_url !== undefined)
    throw at('passthrough_url').error(
      'config_invalid',
      `A "${mode}" tool must not reach a real service. Remove one or the other.`,
    );
  if (policy !== 'adapter' && !at('ledger_adapter').isEmpty)
    throw at('ledger_write_policy').error(
      'config_invalid',
      `"${policy}" would ignore the ledger_adapter. Remove one or the other.`,
    );
}
