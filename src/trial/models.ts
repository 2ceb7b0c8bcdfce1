import type { Down } from '../host/protocol.js';
import { type ModelClient, WHOLE_REVIEW } from '../model/client.js';
import { type Ask, ProviderOutage } from '../model/question.js';
import { playWorld, type Simulated, type SimulatedCall } from '../model/roles/world.js';
import type { Models } from '../schema/config/model.js';
import type { TrialSpec } from '../schema/trial.js';

/** The models of one trial, and the time that it has waited on them. */
export class TrialModels {
  private readonly waits: { from: number; to?: number }[] = [];

  constructor(
    private readonly door: ModelClient,
    private readonly models: Models,
    readonly spec: TrialSpec,
  ) {}

  /**
   * The two trials of a pair share an answer, so the judge cannot tell equal sides apart. Other
   * trials do not: one wrong verdict would repeat itself, and pass for a confirmed regression.
   */
  readonly ask: Ask = (question) => {
    const { id, side, scenario, phase, round, index } = this.spec;
    const shared = question.role === 'world' ? WHOLE_REVIEW : `${round}/${index}/${scenario}`;
    // A probe is to show whether the providers answer now.
    const scope = phase === 'probe' ? id : shared;
    const wait: TrialModels['waits'][number] = { from: performance.now() };
    this.waits.push(wait);
    return this.door
      .ask(question, { models: this.models, side, scope })
      .finally(() => (wait.to = performance.now()));
  };

  async simulate(call: SimulatedCall): Promise<Simulated | Down> {
    try {
      return await playWorld(this.ask, call);
    } catch (error) {
      if (error instanceof ProviderOutage) return { outage: error.outage };
      throw error;
    }
  }

  /** How long each call that began after `moment` has taken. */
  waitsSince(moment: number): number[] {
    return this.waits
      .filter(({ from }) => from >= moment)
      .map(({ from, to = performance.now() }) => to - from);
  }
}
