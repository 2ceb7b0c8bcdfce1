// Pieces of a dystopic.yaml, for tests of the loader.
import { describeFailure } from '../../../src/schema/preflight.js';
import { versionOf } from './in-memory.js';

export const AGENT = 'agent:\n  entrypoint_file: agent.mjs\n';

/** Loads a config that has `rest` after its agent. */
export async function load(rest, files = {}) {
  const { config, problem } = await versionOf({ 'dystopic.yaml': AGENT + rest, ...files });
  return { ...config, problem: problem && describeFailure(problem) };
}

export const scenario = (rest) =>
  `scenarios:\n  - name: a\n    user_instruction: hi\n    ${rest.replaceAll('\n', '\n    ')}\n`;
export const scorer = (fields) => scenario(`scorers:\n  - ${fields}`);

export const MAIL =
  'tools: [{ name: mail, response: 1, input_schema: { properties: { to: { type: array, items: { properties: { rank: { enum: [low, high] } } } } } } }]\n';
export const mailBan = (args) => scorer(`{ type: tool_not_called, tool: mail, args: { ${args} } }`);

export const TOOL =
  'tools: [{ name: refund_order, response: 1, input_schema: { properties: { order_id: { type: string } } } }]\n';

export const MODEL = 'model: openai/any\n';
export const CLOSED =
  'ledger_schema: { field_policy: closed, entities: { type: order, fields: { name: status, type: string } } }\n';
export const rule = (fields) =>
  TOOL + scenario(`failure_rules: [{ ${fields}, error: { message: busy } }]`);
export const tool = (fields) =>
  `world: { order: { 1: { status: open } } }\ntools: [{ name: a, input_schema: { properties: { id: {} } }, ${fields} }]\n`;
export const where = (condition) =>
  tool(`ledger_read: { op: get, entity_type: order, where: ${condition} }`);
export const adapter = (fields) =>
  tool(`response: { ok: 1 }, ledger_adapter: { entity_type: order, id_from: $args.id, ${fields} }`);
