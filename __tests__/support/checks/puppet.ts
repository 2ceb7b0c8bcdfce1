import { agent, config } from '../fixtures.js';
import { reviewWithCli } from '../processes.js';
import { Repo } from '../repo.js';

/**
 * Does what its scenario's input says: the calls, then the answer or else the calls' responses.
 * `posts` go to the proxy over HTTP, with the trial's token for TOKEN.
 */
const PUPPET =
  agent(`const { calls = [], posts = [], together, answer, answers } = task.input ?? {};
  const responses = [];
  for (const [name, args] of calls) responses.push(together ? callTool(name, args) : await callTool(name, args));
  for (const [path, header, value, body, padding = 0] of posts) {
    const headers = { [header]: value.replace('TOKEN', context.runToken) };
    const reply = await fetch(context.proxyUrl + path, { method: 'POST', headers, body: body?.padEnd(padding) });
    const { detail, latency_ms, ...rest } = await reply.json();
    responses.push([reply.status, detail?.error_class ?? rest]);
  }
  const all = JSON.stringify(await Promise.all(responses));
  return answers?.[(task.messages.length - 1) / 2] ?? answer ?? all;`);

const HANDLERS = `type World = Record<string, Record<string, { n: number; at?: Date }>>;
  export function add(args: { id: string }, { world }: { world: World }) {
    world.counter[args.id].n++;
    return structuredClone(world.counter[args.id]);
  }
  export async function slowAdd(_: unknown, { world }: { world: World }) {
    const { n } = world.counter.a;
    await new Promise((resolve) => setTimeout(resolve, 10));
    return (world.counter.a.n = n + 1);
  }
  export function fail(_: unknown, { world }: { world: World }) { world.counter.a.n = 99; throw new Error('refused'); }
  export function create(_: unknown, { world }: { world: World }) { world.log.x = { n: 1, at: new Date(0) }; }
  export const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  export const wait = () => new Promise(() => {});
  export const quit = () => process.exit(0);`;

const SCORERS = `export default (trace) => trace.final_response === 'yes';
  export const explains = async ({ world, initial_world, tool_calls, scenario }) => {
    const reason = [scenario.name, initial_world.counter.a.n, world.counter.a.n, tool_calls[0].name].join();
    initial_world.counter.a.n = 50;
    return { pass: false, reason };
  };
  export function throws() { throw new Error('bug'); }
  export const vague = () => 'yes';`;

export const idSchema = {
  type: 'object',
  required: ['id'],
  properties: { id: { type: 'string' } },
};
const tools = [
  { type: 'function', function: { name: 'add', parameters: idSchema }, handler: 'tools.ts' },
  ...['slowAdd', 'fail', 'create', 'block', 'wait', 'quit'].map((name) => ({
    name,
    handler: 'tools.ts',
  })),
  { name: 'constant', input_schema: { type: 'object' }, response: { ok: true } },
];

/** Reviews the puppet on head alone, with handlers and custom scorers of every kind. */
export function review(scenarios, overrides = {}) {
  const passes = { name: 'passes', input: {}, must_say: '[]' };
  const world = { counter: { a: { n: 0 }, b: { n: 5, tags: [{ k: 1, v: 2 }] } }, log: {} };
  const files = { 'agent.mjs': PUPPET, 'tools.ts': HANDLERS, 'scorers.mjs': SCORERS };
  const harness = config({ tools, world, scenarios: [...scenarios, passes], ...overrides });
  return reviewWithCli(new Repo({ 'dystopic.yaml': harness, ...files }), ['--head-only']);
}

export const addA = ['add', { id: 'a' }];
export const addB = ['add', { id: 'b' }];
export const says = (answer) => ({ answer });
export const calls = (...list) => ({ calls: list });
export const reports = (messages) => says({ final_response: 'done', messages });
