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
import { finish, withRetries } from './setup.js';
import { takePrestartedHome } from './prestarted.js';
import { planPython } from './python/virtual-environment.js';

/** What the engine needs from the machine it runs on. */
export interface Machine {
  scratch: Scratch;
  /** The folder that holds our bundles. */
  dist: string;
  /** Already without what repo code may never see. */
  env: Environment;
  prestarted?: Prestarted[];
  checkOut(commit: string): Promise<Checkout>;
  /** Gives a new folder with a harness's code. */
  fetchCode(source: Source): Promise<string>;
  /** The files of base, where `fetchCode` gives only some of them. */
  listFiles?: () => Promise<readonly string[]>;
  /** Where other machines run trials of the same review. */
  agree?: SharedAnswers;
  /** Gets a watch on each side's files outside `agent.paths`. */
  watches?: ReadWatch[];
}

/** Starts an agent that is told of these tools, in new processes. `isolate` overrides the recipe's. */
type StartAgent = (
  tools: ToolDescription[],
  which: Pick<TrialSpec, 'round' | 'copy'>,
  isolate?: boolean,
) => Promise<Agent>;

export interface ReadySide extends WatchedSide {
  start: StartAgent;
  /** What its checkout lacks. */
  gap?: string;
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
  const start = starter(
    side,
    { scratch, dist, prestarted, cwd, env },
    files.folder,
    python.interpreter,
  );
  const clear = () => Promise.all([reads.ignoring(() => leftovers.clear()), home.clear()]);
  let latest: { round: number; cleared?: Promise<unknown> } | undefined;
  const startRound: StartAgent = async (tools, which, isolate) => {
    const { round } = which;
    // An agent that remembers in a file would fail on base too when asked again, and so excuse head.
    if (latest?.round !== round) latest = { round, cleared: latest && clear() };
    await latest.cleared;
    return start(tools, which, isolate);
  };
  const namesPort = async (port: number) =>
    new RegExp(`\\b${port}\\b`).test([recipe.run_command, ...Object.values(env)].join(' ')) ||
    reads.ignoring(() => files.mentionsPort(port));
  return { start: startRound, gap: files.gap, home, namesPort };
}

/** One try, in a new checkout and a new home. */
async function install({ commit, recipe, harness, otherFiles }: Side, machine: Machine) {
  const { scratch, prestarted } = machine;
  const { setup } = recipe;
  const files = await machine.checkOut(commit);
  const reads = new ReadWatch(files.folder, Object.keys(otherFiles));
  machine.watches?.push(reads);
  const cwd = join(files.folder, harness.source.folder);
  // A setup adds to the environment, so a spare could not serve after one.
  const prestartedHome = setup === undefined ? takePrestartedHome(prestarted) : undefined;
  const home = new Home(scratch, prestartedHome ?? files.folder, machine.env);
  home.fill(setup);

  const env = { ...machine.env, ...home.variables };
  const python = planPython(recipe, files.folder, cwd, { ...env, ...recipe.env });
  if (python.create) {
    const [program, ...args] = python.create;
    await finish(
      `Making this side's virtual environment with ${program} (see agent.python)`,
      scratch.spawn(program, args, { cwd, env }),
      harness.setupTimeoutS,
    );
  }
  if (setup !== undefined) {
    const options = { shell: true, cwd, env: { ...env, ...recipe.env, ...python.activate } };
    await finish('agent.setup', scratch.spawn(setup, [], options), harness.setupTimeoutS);
  }
  return { files, reads, home, cwd, python };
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
  const entrypoint = (isolate = false) => ({
    ...place,
    file: join(place.cwd, (recipe.entrypoint_file ?? '').replaceAll('\\', '/')),
    name: recipe.entrypoint,
    isolate: recipe.isolate || isolate,
    loadTimeoutS: harness.setupTimeoutS,
  });
  return isPythonEntrypoint(recipe)
    ? (_, { round, copy }, isolate) =>
        PythonAgent.start({ ...entrypoint(isolate), python, checkout, round, copy })
    : (tools, _, isolate) => JsAgent.start({ ...entrypoint(isolate), tools });
}
