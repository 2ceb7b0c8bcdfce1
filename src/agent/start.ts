import { join } from 'node:path';
import type { Child } from '../process/child.js';
import type { Scratch } from '../process/scratch.js';
import { isPythonEntrypoint } from '../schema/config.js';
import type { ToolDescription } from '../schema/harness.js';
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
  /** Writes a commit's files into a new folder, and returns that folder. */
  checkOut(commit: string): Promise<string>;
}

/** Starts an agent that is told of these tools, in new processes. */
export type StartAgent = (tools: ToolDescription[]) => Promise<Agent>;

/** Checks out a side and runs its setup. */
export async function setUpSide(side: Side, machine: Machine): Promise<StartAgent> {
  const { recipe, harness } = side;
  const problem = side.problem ?? missingVariables(recipe, machine.env);
  if (problem !== undefined) throw new SetupError(problem);

  const checkout = await machine.checkOut(side.commit);
  const cwd = join(checkout, harness.source.folder);
  const { scratch, dist } = machine;
  const { setupTimeoutS } = harness;
  const { interpreter, create, activate } = planPython(recipe, checkout, cwd, machine.env);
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
    const env = { ...machine.env, ...activate, ...recipe.env };
    await runSetup('agent.setup', recipe.setup, cwd, setupTimeoutS, { ...machine, env });
  }

  const env = { ...agentEnvironment(recipe, machine.env), ...activate };
  if (recipe.run_command !== undefined) {
    const agent = new CommandAgent({ command: recipe.run_command, checkout, cwd, env, scratch });
    return () => Promise.resolve(agent);
  }
  const entrypoint = {
    scratch,
    dist,
    cwd,
    env,
    file: join(cwd, (recipe.entrypoint_file ?? '').replaceAll('\\', '/')),
    name: recipe.entrypoint,
    isolate: recipe.isolate,
    loadTimeoutS: setupTimeoutS,
  };
  return isPythonEntrypoint(recipe)
    ? () => PythonAgent.start({ ...entrypoint, python: interpreter, checkout })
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
