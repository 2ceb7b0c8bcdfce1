// Reads tool definitions in the format of any provider's API.
import { jsonSchema } from '../../schema/config/fields.js';
import { isList, isRecord } from '../../schema/json/json.js';
import {
  flatToolSchema,
  GROUPS,
  nestedToolSchema,
  type ToolSpec,
  WRAPPERS,
} from '../../schema/config/tool.js';
import type { Entry } from '../parse/entry.js';

/** Finds a key of the tool, which may be inside a provider's wrapper. */
export type Locate = (key: keyof ToolSpec) => Entry;

const GEMINI_TYPE = /^(OBJECT|ARRAY|STRING|NUMBER|INTEGER|BOOLEAN)$/;

/** An entry for each tool, with groups such as `functionDeclarations` flattened. */
export function definitionsIn(list: Entry): Entry[] {
  return list.items().flatMap((entry) => {
    const group = GROUPS.find((key) => isList(entry.at(key).value));
    if (group !== undefined) return definitionsIn(entry.at(group));
    // Bedrock lists `cachePoint` markers among the tools.
    return entry.at('cachePoint').isEmpty ? entry : [];
  });
}

/** Parses a tool, and moves each provider's schema keys to `input_schema` and `output_schema`. */
export function readDefinition(entry: Entry): { spec: ToolSpec; at: Locate } {
  const inner = WRAPPERS.map((key) => entry.at(key)).find(({ isEmpty }) => !isEmpty);
  const written = inner ? entry.parse(nestedToolSchema) : entry.parse(flatToolSchema);
  const at: Locate = (key) => (inner && entry.at(key).isEmpty ? inner : entry).at(key);

  const bedrockSchema = at('inputSchema').at('json');
  const { response, ...spec } = written;
  const responseSchema = isGeminiSchema(response) ? response : undefined;
  // A dump from Gemini's SDK has null for each key that is not set.
  const isUnset = response === null && 'behavior' in spec;
  return {
    spec: {
      ...spec,
      response: responseSchema || isUnset ? undefined : response,
      input_schema:
        spec.input_schema ??
        spec.parameters ??
        spec.parametersJsonSchema ??
        spec.parameters_json_schema ??
        (bedrockSchema.isEmpty ? spec.inputSchema : bedrockSchema.parse(jsonSchema)),
      output_schema:
        spec.output_schema ??
        spec.outputSchema ??
        spec.responseJsonSchema ??
        spec.response_json_schema ??
        responseSchema,
    },
    at,
  };
}

/** In Gemini's format `response` is the output schema, while in ours it is a fixed response. */
function isGeminiSchema(response: unknown): response is Record<string, unknown> {
  if (!isRecord(response) || !GEMINI_TYPE.test(String(response.type))) return false;
  const keys = Object.keys(response);
  return keys.length === 1 || ['properties', 'items', 'description'].some((key) => key in response);
}
