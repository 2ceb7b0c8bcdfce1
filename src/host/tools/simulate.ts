import type { Simulated, SimulatedCall } from '../../model/roles/world.js';
import type { World } from '../../schema/config/fields.js';
import type { Simulation, Tool } from '../../schema/harness.js';
import { readJson } from '../../schema/json/integers.js';
import { canonicalJson, jsonOrText } from '../../schema/json/json.js';
import type { Ledger } from '../../schema/config/ledger.js';
import { readSource, sourcesOf } from '../../schema/config/ledger-notation.js';
import { type Answered, decline, isSuccess } from './answer.js';
import { excerptOf } from './excerpt.js';
import { compileToolSchema } from '../json-schema/compile.js';
import { findNewBreach, lackingSources } from './ledger-write.js';
import { entityIn, withEntity } from '../world.js';

const ATTEMPTS = 3;

/** How a trial reaches the model that plays its world. */
export interface Simulator {
  behaviour?: string;
  ask(call: SimulatedCall): Promise<Simulated>;
}

interface Call {
  tool: Tool;
  simulation: Simulation;
  args: Record<string, unknown>;
  world: World;
  ledger?: Ledger;
}

/**
 * Has the world model answer a tool call. The prompt leaves out the side and earlier calls, so the
 * same call in the same state gets the same cached answer.
 */
export async function simulate(call: Call, simulator: Simulator): Promise<Answered> {
  const { tool, simulation, args, world, ledger } = call;
  const copied = (tool.effects ?? [])
    .flatMap(sourcesOf)
    .map(readSource)
    .filter(({ from }) => from === 'response');
  const brief = {
    tool: tool.name,
    description: tool.description,
    input_schema: tool.input_schema,
    output_schema: simulation.outputSchema,
    response_must_have:
      copied.length > 0 ? [...new Set(copied.map(({ path }) => path.join('.')))] : undefined,
    instructions: simulation.instructions,
    behaviour_in_this_scenario: simulator.behaviour,
    ledger_schema: ledger,
  };
  const data = readJson(canonicalJson({ arguments: args, ...excerptOf(world, args) })) as object;

  const problems: string[] = [];
  while (problems.length < ATTEMPTS) {
    const earlier = problems.length > 0 ? problems : undefined;
    const answer = interpret(
      await simulator.ask({ brief: { ...brief, problems_with_earlier_answers: earlier }, data }),
      call,
    );
    const problem = answer.declined === undefined ? findProblem(answer, call) : undefined;
    if (problem === undefined) return answer;
    problems.push(problem);
  }
  throw new Error(
    `the world model gave no usable answer in ${ATTEMPTS} tries. Choose a stronger model, or give the tool a handler. ${problems.slice(-1).join('')}`,
  );
}

function interpret(
  { outcome, response: text, changes, removed }: Simulated,
  { tool, simulation, world: start }: Call,
): Answered {
  const response = jsonOrText(text);
  // A refusal is not made to fit output_schema, because in that shape it would look like a success.
  if (!isSuccess(response)) return { ...decline('simulated', text, start), response };
  if (outcome === 'refused') return decline('simulated', text || 'The call was refused.', start);

  const mayChange = ({ entity_type: type }: { entity_type: string }) =>
    !simulation.readOnly && !tool.effects?.some((effect) => effect.entity_type === type);
  let world = start;
  for (const { entity_type: type, id, field, value } of changes.filter(mayChange))
    world = withEntity(world, type, id, {
      ...entityIn(world, type, id),
      [field]: jsonOrText(value),
    });
  for (const { entity_type: type, id } of removed.filter(mayChange))
    world = withEntity(world, type, id, undefined);
  return { via: 'simulated', response, world };
}

function findProblem(
  { response, world }: Answered,
  { tool, simulation, args, world: start, ledger }: Call,
): string | undefined {
  if (typeof response === 'string' && /^\s*[[{]/.test(response))
    return 'The response was not valid JSON.';
  const mismatch = simulation.outputSchema && compileToolSchema(simulation.outputSchema)(response);
  if (mismatch) return `The response did not fit output_schema: ${mismatch}.`;
  const [lacking] = lackingSources(tool.effects ?? [], { args, response });
  if (lacking !== undefined) return `The response had no field "${lacking}".`;
  const invented = Object.keys(world).find(
    (type) =>
      !Object.hasOwn(start, type) && ledger?.entities.every((entity) => entity.type !== type),
  );
  return invented === undefined
    ? findNewBreach(ledger, start, world)
    : `ledger_schema has no type "${invented}".`;
}
