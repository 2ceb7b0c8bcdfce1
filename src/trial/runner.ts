import { join } from 'node:path';
import { type Agent, SetupError } from '../agent/agent.js';
import { secretValues } from '../agent/environment.js';
import { type Machine, runSetup, startAgent } from '../agent/start.js';
import { HarnessError, Host } from '../host/client.js';
import { customScorers, type Harness, type Source } from '../schema/harness.js';
import type { RequestedCase, ReviewRequest, Side } from '../schema/request.js';
import type { TrialOutcome, TrialSpec } from '../schema/trial.js';
import { Masker } from './masking.js';
import { runTrial } from './run-trial.js';

/** Runs a request's trials. It starts each agent and host when a trial first needs it. */
export class TrialRunner {
  private readonly cases: ReadonlyMap<string, RequestedCase>;
  private readonly masker: Masker;
  private readonly agents = new Map<Side, Promise<Agent>>();
  private readonly hosts = new Map<Harness, Promise<Host>>();
  private readonly checkouts = new Map<Source, Promise<string>>();

  constructor(
    private readonly request: ReviewRequest,
    private readonly machine: Machine,
    secrets: string[] = [],
  ) {
    this.cases = new Map(request.cases.map((each) => [each.scenario.name, each]));
    const recipes = [request.head, request.base].flatMap((side) => side?.recipe ?? []);
    this.masker = new Masker(
      [...secrets, ...secretValues(recipes, machine.env)],
      machine.scratch.root,
    );
  }

  async run(spec: TrialSpec): Promise<TrialOutcome> {
    const side = this.request[spec.side];
    const requested = this.cases.get(spec.scenario);
    if (!side || !requested) throw new Error(`the request has no trial ${spec.id}`);
    const harness = requested.isNew ? this.request.proposed : side.harness;
    try {
      const { proposed, changesHarnessCode } = this.request;
      const [agent, host] = await Promise.all([
        once(this.agents, side, () => this.startSide(side)),
        this.hostOf(harness),
        changesHarnessCode && this.hostOf(proposed),
      ]);
      return await runTrial(requested.scenario, {
        agent,
        host,
        timeoutS: harness.runTimeoutS,
        masker: this.masker,
      });
    } catch (error) {
      if (!(error instanceof SetupError || error instanceof HarnessError)) throw error;
      const reason = this.masker.message(error.message);
      return { outcome: error instanceof SetupError ? 'unavailable' : 'broken', reason };
    }
  }

  /** A base that cannot be set up ends in a green skip, so a passing fault gets a second try. */
  private startSide(side: Side): Promise<Agent> {
    const start = () => startAgent(side, this.machine);
    return side === this.request.base ? start().catch(start) : start();
  }

  private hostOf(harness: Harness): Promise<Host> {
    return once(this.hosts, harness, () =>
      this.startHost(harness).catch((error: unknown) => {
        if (!(error instanceof HarnessError)) throw error;
        const whose =
          harness.source.commit === this.request.head.commit ? "head's" : "the base branch's";
        throw new HarnessError(`In ${whose} copy: ${error.message}`);
      }),
    );
  }

  private async startHost(harness: Harness): Promise<Host> {
    const { tools, world, constraints, source, runTimeoutS, setupTimeoutS } = harness;
    const scorers = customScorers(harness);
    const hasCode = scorers.length > 0 || tools.some((tool) => tool.handler && !tool.source);
    const addedSource = tools.find((tool) => tool.handler && tool.source)?.source;
    const [checkout, addedCheckout] = await Promise.all([
      hasCode ? this.checkOutHarness(source, setupTimeoutS) : undefined,
      addedSource && this.checkOutHarness(addedSource, setupTimeoutS),
    ]);
    const { scratch, dist, env } = this.machine;
    const root = checkout ?? addedCheckout;
    const cwd = root === undefined ? scratch.root : join(root, source.folder);
    const setup = {
      tools,
      world,
      constraints,
      scorers,
      checkout,
      addedCheckout,
      timeLimitS: runTimeoutS,
    };
    return Host.start(setup, { scratch, dist, cwd, env }, setupTimeoutS);
  }

  /** Never a side's checkout, even of the same commit: its agent could change the files. */
  private checkOutHarness(source: Source, timeoutS: number): Promise<string> {
    return once(this.checkouts, source, async () => {
      const checkout = await this.machine.checkOut(source.commit);
      if (source.setup === undefined) return checkout;
      await runSetup(
        'harness_setup',
        source.setup,
        join(checkout, source.folder),
        timeoutS,
        this.machine,
      ).catch((error: unknown) => {
        throw error instanceof SetupError ? new HarnessError(error.message) : error;
      });
      return checkout;
    });
  }
}

function once<Key, Value>(made: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = made.get(key) ?? make();
  made.set(key, value);
  return value;
}
