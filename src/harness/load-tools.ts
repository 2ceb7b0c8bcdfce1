import type { Tool } from '../schema/harness.js';
import { flatToolSchema, nestedToolSchema } from '../schema/tool.js';
import type { Entry } from './entry.js';
import type { HarnessFiles } from './files.js';

export function loadTools(list: Entry, files: HarnessFiles, mayBeBuilt: boolean): Tool[] {
  const tools = new Map<string, Tool>();
  for (const entry of list.items()) {
    const nested = entry.at('function');
    const spec = nested.isEmpty ? entry.parse(flatToolSchema) : entry.parse(nestedToolSchema);
    const { name, description = '' } = spec;
    if (tools.has(name)) {
      throw entry.error('config_invalid', `Two tools are named "${name}". Rename or remove one.`);
    }
    const tool: Tool = {
      name,
      description,
      input_schema: spec.input_schema ?? spec.parameters ?? { type: 'object' },
    };
    if (spec.handler !== undefined) {
      const handler = entry.at('handler').isEmpty ? nested.at('handler') : entry.at('handler');
      tool.handler = files.moduleRef(handler, name, mayBeBuilt);
    } else if (spec.response !== undefined) {
      tool.response = spec.response;
    } else {
      throw entry.error(
        'model_required',
        `Nothing answers the tool "${name}", and simulating it takes a model. Give it a handler or a response.`,
      );
    }
    tools.set(name, tool);
  }
  return [...tools.values()];
}
