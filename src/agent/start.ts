import { join } from 'node:path';
import type { Checkout } from '../git/checkout.js';
import { Leftovers } from '../git/leftovers.js';
import { ReadWatch } from '../git/read-watch.js';
import type { SharedAnswers } from '../model/client.js';
import type { Scratch } from '../process/scratch.js';
import type { Prestarted, WorkerOptions } from '../process/worker.js';
import { isPythonEntrypoint } from '../schema/config/config.js';
import type { Source, ToolDescription } from '../schema/harness.js';
import type { Side } from '../schema/request.js';
import type { TrialSpec } from '../schema/trial.js';
import { type Agent, SetupError } from './agent.js';
import { CommandAgent } from './command-agent.js';
import { agentEnvironment, type Environment, missingVariables } from './environment.js';
import { Home } from './home/home.js';
import { JsAgent } from './js/js-agent.js';
import { agentVariables, type WatchedSide } from './ports/watch.js';
import { PythonAgent } from './python/python-agent.js';
import { awaitSetupStep, withRetries } from './setup.js';
import { takePrestartedHome } from './prestarted.js';
import { planPython } from './python/virtual-environment.js';

/** What the engine needs from the machine it runs on. */
export interface Machine {
  scratch: Scratch;
  /** The folder that holds our bundles. */
  dist: string;
  /** The environment, with the credentials that repo code must not see already removed. */
  env: Environment;
  prestarted?: Prestarted[];
  checkOut(commit: string): Promise<Checkout>;
  /** Returns a new folder with the handlers and scorers of `source`. */
  fetchCode(source: Source): Promise<string>;
  /** Lists all files of base. Set where `fetchCode` returns only the uploaded ones. */
  listFiles?: () => Promise<readonly string[]>;
  /** Shares model answers between workers. Set when several run trials of the same review. */
  sharedAnswers?: SharedAnswers;
  /** Receives a `ReadWatch` for each side, which tracks reads of files outside `agent.paths`. */
  watches?: ReadWatch[];
}

/** Starts an agent with these tools, in new processes. `isolate` overrides agent.isolate. */
type StartAgent = (
  tools: ToolDescription[],
  which: Pick<TrialSpec, 'round' | 'copy'>,
  isolate?: boolean,
) => Promise<Agent>;

export interface ReadySide extends WatchedSide {
  start: StartAgent;
  /** Why the checkout is incomplete, such as a submodule that could not be cloned. */
  checkoutProblem?: string;
}

/** Checks out a side and runs its setup. */
export async function setUpSide(side: Side, machine: Machine): Promise<ReadySide> {
  const { recipe } = side;
  const problem = side.problem ?? missingVariables(recipe, machine.env);
  if (problem !== undefined) throw new SetupError(problem);

  const { files, reads, home, cwd, python } = await withRetries(() => install(side, machine));
  const leftovers = new Leftovers(files);
  if (python.create ?? recipe.setup) await reads.ignoring(() => leftovers.keepPresent());
  home.keepPresent();

  const { scratch, dist, prestarted } = machine;
  const env = {
    ...agentEnvironment(recipe, machine.env, agentVariables(home)),
    ...python.activate,
  };
  const start = agentStarter(
    side,
    { scratch, dist, prestarted, cwd, env },
    files.folder,
    python.interpreter,
  );
  const clear = () => Promise.all([reads.ignoring(() => leftovers.clear()), home.clear()]);
  let latest: { round: number; cleared?: Promise<unknown> } | undefined;
  const startRound: StartAgent = async (tools, which, isolate) => {
    const { round } = which;
    // Each round starts without the files that the agent wrote. An agent that keeps state in a file
    // could otherwise fail on base too when re-run, which would excuse head.
    if (latest?.round !== round) latest = { round, cleared: latest && clear() };
    await latest.cleared;
    return start(tools, which, isolate);
  };
  const namesPort = async (port: number) =>
    new RegExp(`\\b${port}\\b`).test([recipe.run_command, ...Object.values(env)].join(' ')) ||
    reads.ignoring(() => files.mentionsPort(port));
  return { start: startRound, checkoutProblem: files.submoduleError, home, namesPort };
}

/** One attempt at setting up a side, in a new checkout and a new home. */
async function install({ commit, recipe, harness, otherFiles }: Side, machine: Machine) {
  const { scratch, prestarted } = machine;
  const { setup } = recipe;
  const files = await machine.checkOut(commit);
  const reads = new ReadWatch(files.folder, Object.keys(otherFiles));
  machine.watches?.push(reads);
  const cwd = join(files.folder, harness.source.folder);
  // A setup adds environment variables, so a prestarted launcher cannot be used after one.
  const prestartedHome = setup === undefined ? takePrestartedHome(prestarted) : undefined;
  const home = new Home(scratch, prestartedHome ?? files.folder, machine.env);
  home.fill(setup);

  const env = { ...machine.env, ...home.variables };
  const python = planPython(recipe, files.folder, cwd, { ...env, ...recipe.env });
  if (python.create) {
    const [program, ...args] = python.create;
    await awaitSetupStep(
      `Making this side's virtual environment with ${program} (see agent.python)`,
      scratch.spawn(program, args, { cwd, env }),
      harness.setupTimeoutS,
    );
  }
  if (setup !== undefined) {
    const options = { shell: true, cwd, env: { ...env, ...recipe.env, ...python.activate } };
    await awaitSetupStep('agent.setup', scratch.spawn(setup, [], options), harness.setupTimeoutS);
  }
  return { files, reads, home, cwd, python };
}

function agentStarter(
  { recipe, harness }: Side,
  options: WorkerOptions & { env: Environment },
  checkout: string,
  python: string,
): StartAgent {
  if (recipe.run_command !== undefined) {
    const agent = new CommandAgent({ ...options, command: recipe.run_command, checkout });
    return () => Promise.resolve(agent);
  }
  const entrypoint = (isolate = false) => ({
    ...options,
    file: join(options.cwd, (recipe.entrypoint_file ?? '').replaceAll('\\', '/')),
    name: recipe.entrypoint,
    isolate: recipe.isolate || isolate,
    loadTimeoutS: harness.setupTimeoutS,
  });
  return isPythonEntrypoint(recipe)
    ? (_, { round, copy }, isolate) =>
        PythonAgent.start({ ...entrypoint(isolate), python, checkout, round, copy })
    : (tools, _, isolate) => JsAgent.start({ ...entrypoint(isolate), tools });
}
