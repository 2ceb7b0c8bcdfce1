import type { OutageReply } from '../host/protocol.js';
import { type ModelClient, WHOLE_REVIEW } from '../model/client.js';
import { type Ask, ProviderOutage } from '../model/question.js';
import { playWorld, type Simulated, type SimulatedCall } from '../model/roles/world.js';
import type { Models } from '../schema/config/model.js';
import type { TrialSpec } from '../schema/trial.js';

/** The models of one trial, and the time that it has waited on them. */
export class TrialModels {
  private readonly waits: { from: number; to?: number }[] = [];

  constructor(
    private readonly client: ModelClient,
    private readonly models: Models,
    readonly spec: TrialSpec,
  ) {}

  /**
   * The base and head trials of a pair share cached answers, so identical behaviour gets the same
   * verdict. Other trials do not, or one wrong verdict would repeat and look like a confirmed
   * regression. The world model's answers are shared across the review.
   */
  readonly ask: Ask = (question) => {
    const { id, side, scenario, phase, round, index } = this.spec;
    const shared = question.role === 'world' ? WHOLE_REVIEW : `${round}/${index}/${scenario}`;
    // A probe tests whether the providers are up now, so it must not get a cached answer.
    const scope = phase === 'probe' ? id : shared;
    const wait: TrialModels['waits'][number] = { from: performance.now() };
    this.waits.push(wait);
    return this.client
      .ask(question, { models: this.models, side, scope })
      .finally(() => (wait.to = performance.now()));
  };

  async simulate(call: SimulatedCall): Promise<Simulated | OutageReply> {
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
