import { join } from 'node:path';
import type { Checkout } from '../git/checkout.js';
import { Leftovers } from '../git/leftovers.js';
import type { Agreement } from '../model/door.js';
import type { Child } from '../process/child.js';
import type { Scratch } from '../process/scratch.js';
import type { Spare, WorkerOptions } from '../process/worker.js';
import { isPythonEntrypoint } from '../schema/config.js';
import type { Source, ToolDescription } from '../schema/harness.js';
import type { Side } from '../schema/request.js';
import { type Agent, SetupError } from './agent.js';
import { CommandAgent } from './command-agent.js';
import { agentEnvironment, type Environment, missingVariables } from './environment.js';
import { JsAgent } from './js-agent.js';
import { PythonAgent } from './python-agent.js';
import { planPython } from './virtual-environment.js';

/** What the engine needs from the machine it runs on. */
export interface Machine {
  scratch: Scratch;
  /** The folder that holds our bundles. */
  dist: string;
  /** Already without what repo code may never see. */
  env: Environment;
  spares?: Spare[];
  checkOut(commit: string): Promise<Checkout>;
  /** Gives a new folder with a harness's code. */
  fetchCode(source: Source): Promise<string>;
  /** The files of base, where `fetchCode` gives only some of them. */
  listFiles?: () => Promise<readonly string[]>;
  /** Where other machines run trials of the same review. */
  agree?: Agreement;
}

/** Starts an agent that is told of these tools, in new processes. */
type StartAgent = (tools: ToolDescription[], round: number) => Promise<Agent>;

export interface ReadySide {
  start: StartAgent;
  /** What its checkout lacks. */
  gap?: string;
}

/** Checks out a side and runs its setup. */
export async function setUpSide(side: Side, machine: Machine): Promise<ReadySide> {
  const { recipe, harness } = side;
  const problem = side.problem ?? missingVariables(recipe, machine.env);
  if (problem !== undefined) throw new SetupError(problem);

  const files = await machine.checkOut(side.commit);
  const checkout = files.folder;
  const cwd = join(checkout, harness.source.folder);
  const { scratch, dist, spares } = machine;
  const { setupTimeoutS } = harness;
  const { interpreter, create, activate } = planPython(recipe, checkout, cwd, {
    ...machine.env,
    ...recipe.env,
  });
  if (create) {
    const [python, ...args] = create;
    const child = scratch.spawn(python, args, { cwd, env: machine.env });
    await finish(
      `Making this side's virtual environment with ${python} (see agent.python)`,
      child,
      setupTimeoutS,
    );
  }
  if (recipe.setup !== undefined) {
    const env = { ...machine.env, ...recipe.env, ...activate };
    await runSetup('agent.setup', recipe.setup, cwd, setupTimeoutS, { ...machine, env });
  }

  const leftovers = new Leftovers(files);
  if (create ?? recipe.setup) await leftovers.keepPresent();

  const env = { ...agentEnvironment(recipe, machine.env), ...activate };
  const start = starter(side, { scratch, dist, spares, cwd, env }, checkout, interpreter);
  let latest: { round: number; cleared?: Promise<void> } | undefined;
  const startRound: StartAgent = async (tools, round) => {
    // An agent that remembers in a file would fail on base too when asked again, and so excuse head.
    if (latest?.round !== round) latest = { round, cleared: latest && leftovers.clear() };
    await latest.cleared;
    return start(tools, round);
  };
  return { start: startRound, gap: files.gap };
}

function starter(
  { recipe, harness }: Side,
  place: WorkerOptions & { env: Environment },
  checkout: string,
  python: string,
): StartAgent {
  if (recipe.run_command !== undefined) {
    const agent = new CommandAgent({ ...place, command: recipe.run_command, checkout });
    return () => Promise.resolve(agent);
  }
  const entrypoint = {
    ...place,
    file: join(place.cwd, (recipe.entrypoint_file ?? '').replaceAll('\\', '/')),
    name: recipe.entrypoint,
    isolate: recipe.isolate,
    loadTimeoutS: harness.setupTimeoutS,
  };
  return isPythonEntrypoint(recipe)
    ? (_, round) => PythonAgent.start({ ...entrypoint, python, checkout, round })
    : (tools) => JsAgent.start({ ...entrypoint, tools });
}

export function runSetup(
  setting: string,
  command: string,
  cwd: string,
  timeoutS: number,
  { scratch, env }: Machine,
): Promise<void> {
  return finish(setting, scratch.spawn(command, [], { shell: true, cwd, env }), timeoutS);
}

async function finish(step: string, child: Child, timeoutS: number): Promise<void> {
  const exit = await child.finishWithin(timeoutS);
  if (exit.code === 0) return;
  const how = exit.timedOut ? `ran past setup_timeout_s (${timeoutS} s)` : exit.description;
  throw new SetupError(`${step} ${how}.\n${child.log.text()}`);
}
