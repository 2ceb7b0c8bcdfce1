import { join } from 'node:path';
import type { Scratch } from '../process/scratch.js';
import type { ToolDescription } from '../schema/harness.js';
import type { Side } from '../schema/request.js';
import { type Agent, SetupError } from './agent.js';
import { CommandAgent } from './command-agent.js';
import { agentEnvironment, type Environment, missingVariables } from './environment.js';
import { JsAgent } from './js-agent.js';
import { virtualEnvironment } from './python.js';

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
  const python = virtualEnvironment(recipe, cwd, scratch.newPath(), machine.env);
  const setUp = (setting: string, command: string, added: Environment) =>
    runSetup(setting, command, cwd, harness.setupTimeoutS, {
      ...machine,
      env: { ...machine.env, ...added },
    });
  if (python) await setUp("Making this side's virtual environment with venv", python.create, {});
  if (recipe.setup !== undefined)
    await setUp('agent.setup', recipe.setup, { ...python?.activate, ...recipe.env });

  const env = { ...agentEnvironment(recipe, machine.env), ...python?.activate };
  if (recipe.run_command !== undefined) {
    const agent = new CommandAgent({ command: recipe.run_command, checkout, cwd, env, scratch });
    return () => Promise.resolve(agent);
  }
  return (tools) =>
    JsAgent.start({
      scratch,
      dist,
      cwd,
      env,
      file: join(cwd, (recipe.entrypoint_file ?? '').replaceAll('\\', '/')),
      name: recipe.entrypoint,
      tools,
      isolate: recipe.isolate,
      loadTimeoutS: harness.setupTimeoutS,
    });
}

export async function runSetup(
  setting: string,
  command: string,
  cwd: string,
  timeoutS: number,
  { scratch, env }: Machine,
): Promise<void> {
  const child = scratch.spawn(command, [], { shell: true, cwd, env });
  const exit = await child.finishWithin(timeoutS);
  if (exit.code === 0) return;
  const how = exit.timedOut ? `ran past setup_timeout_s (${timeoutS} s)` : exit.description;
  throw new SetupError(`${setting} ${how}.\n${child.log.text()}`);
}
