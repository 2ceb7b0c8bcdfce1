import { setMaxListeners } from 'node:events';
import { type Agent, SetupError } from '../agent/agent.js';
import { PortClash, PortGuard } from '../agent/ports/guard.js';
import { type Machine, type ReadySide, setUpSide } from '../agent/start.js';
import { HarnessError, type Host } from '../host/client.js';
import { ModelClient } from '../model/client.js';
import { type Ask, ModelError, ProviderOutage } from '../model/question.js';
import { review } from '../model/roles/reviewer.js';
import { diskFullMessage } from '../process/disk.js';
import { sharesProcess } from '../schema/config/config.js';
import type { Harness } from '../schema/harness.js';
import { memo } from '../schema/memo.js';
import type { ReviewerQuestion, ReviewerAnswer } from '../schema/opinion.js';
import type { RequestedCase, ReviewRequest, Side } from '../schema/request.js';
import type { ModelTokens } from '../schema/review.js';
import type { SideName, TrialOutcome, TrialSpec } from '../schema/trial.js';
import { TrialModels } from './models.js';
import { Hosts } from './hosts.js';
import type { Masker } from './masking/masker.js';
import { maskerFor } from './masking/review-masker.js';
import { runTrial } from './run-trial.js';

/** Runs a request's trials. It starts each agent and host when a trial first needs it. */
export class TrialRunner {
  private readonly modelClient: ModelClient;
  private readonly cases: ReadonlyMap<string, RequestedCase>;
  private readonly masker: Masker;
  private readonly hosts: Hosts;
  private readonly ports = new PortGuard();
  private readonly setups = new Map<SideName, Promise<ReadySide>>();
  private readonly reviewHosts = new Map<Harness, Promise<Host>>();
  private readonly sidesInSetup = new Set<SideName>();

  private round?: number;
  private roundEnd = new AbortController();
  /** Each side's copies of its agent. */
  private readonly agents = new Map<Side, Map<number, Promise<Agent>>>();
  private readonly roundHosts = new Map<Side, Promise<Host>>();

  constructor(
    private readonly request: ReviewRequest,
    private readonly machine: Machine,
    signal: AbortSignal,
    secrets: string[] = [],
  ) {
    this.cases = new Map(request.cases.map((each) => [each.scenario.name, each]));
    this.hosts = new Hosts(machine, request.head.commit);
    this.masker = maskerFor(request, machine, secrets);
    this.modelClient = new ModelClient(
      machine.env,
      () => this.masker.newMask(),
      signal,
      machine.sharedAnswers,
    );
  }

  get modelTokens(): ModelTokens {
    return this.modelClient.tokens;
  }

  get settingUp(): SideName[] {
    return [...this.sidesInSetup];
  }

  async run(spec: TrialSpec): Promise<TrialOutcome> {
    const result = await this.attempt(spec);
    // On a full disk base fails too, which would hide a regression in head.
    const full =
      result.outcome === 'pass'
        ? undefined
        : diskFullMessage(result.outcome === 'unavailable' ? result.reason : '');
    return full === undefined ? result : { outcome: 'broken', reason: full };
  }

  private async attempt(spec: TrialSpec): Promise<TrialOutcome> {
    const requested = this.caseOf(spec);
    const side = this.sideFor(spec, requested);
    const scenario = (spec.side === 'base' ? requested.original : undefined) ?? requested.scenario;
    if (spec.round !== this.round) this.beginRound(spec.round);
    const { signal } = this.roundEnd;
    const start = async () => {
      const ready = await this.setUp(spec.side, side);
      return this.ports.guard(ready, {
        start: (isolate) => withSecondTry(spec.side, () => ready.start(side.tools, spec, isolate)),
        sharesProcess: sharesProcess(side.recipe),
      });
    };
    try {
      const copies = memo(this.agents, side, () => new Map<number, Promise<Agent>>());
      const [agent, host] = await Promise.all([memo(copies, spec.copy, start), this.hostOf(side)]);
      const models = new TrialModels(this.modelClient, side.harness.models, spec);
      const trial = {
        scenario,
        side,
        draw: spec.draw,
        agent,
        host,
        models,
        masker: this.masker,
        signal,
      };
      const play = () => withSecondTry(spec.side, () => runTrial(trial, spec.phase === 'alone'));
      const result = await play().catch((error: unknown) => {
        // Agents now run one at a time, so a second clash cannot happen.
        if (error instanceof PortClash) return play();
        throw error;
      });
      const { checkoutProblem } = await this.setUp(spec.side, side);
      // Base may pass despite an incomplete checkout. If it fails, that must not excuse head's
      // failure.
      if (checkoutProblem !== undefined && spec.side === 'base' && result.outcome === 'fail')
        throw new SetupError(checkoutProblem);
      return result;
    } catch (error) {
      if (error instanceof SetupError)
        return { outcome: 'unavailable', reason: this.masker.message(error.message) };
      return this.failureOutcome(error);
    }
  }

  /** Sets up head and loads its code, without running a trial. Returns the error, if any. */
  async tryToStart(): Promise<string | undefined> {
    const { head } = this.request;
    try {
      await Promise.all([
        this.setUp('head', head).then(({ start }) => start(head.tools, { round: 0, copy: 0 })),
        this.hostOf(head),
      ]);
      return undefined;
    } catch (error) {
      return error instanceof SetupError
        ? this.masker.message(error.message)
        : this.failureOutcome(error).reason;
    }
  }

  /** Asks the reviewer model to explain and rate a difference between base and head. */
  async consult(consultation: ReviewerQuestion): Promise<ReviewerAnswer> {
    const { models } = this.request.head.harness;
    const ask: Ask = (question) =>
      this.modelClient.ask(question, { models, side: 'head', scope: consultation.id });
    try {
      const opinion = await review(
        ask,
        this.caseOf(consultation).scenario,
        consultation.shownTraces,
      );
      for (const key of ['title', 'rationale', 'evidence'] as const)
        opinion[key] = this.masker.text(opinion[key]);
      return { outcome: 'opinion', opinion };
    } catch (error) {
      return this.failureOutcome(error);
    }
  }

  private failureOutcome(error: unknown): Extract<ReviewerAnswer, { reason: string }> {
    if (!(
      error instanceof ProviderOutage ||
      error instanceof HarnessError ||
      error instanceof ModelError
    )) {
      // An unexpected error ends the review and is shown. It may hold git's output, so it is
      // masked.
      if (error instanceof Error) error.message = this.masker.message(error.message);
      throw error;
    }
    const reason = this.masker.message(error.message);
    return error instanceof ProviderOutage
      ? { outcome: 'deferred', ...error.outage, reason }
      : { outcome: 'broken', reason };
  }

  private caseOf({ id, scenario }: Pick<TrialSpec, 'id' | 'scenario'>): RequestedCase {
    const requested = this.cases.get(scenario);
    if (!requested) throw new Error(`the request has no trial ${id}`);
    return requested;
  }

  private sideFor({ side, phase }: TrialSpec, { origin }: RequestedCase): Side {
    const { base, head, proposed, own } = this.request;
    if (side === 'base') return base as Side;
    return phase === 'preview' ? proposed : origin === 'trusted' ? head : own;
  }

  private beginRound(round: number): void {
    this.roundEnd.abort();
    this.roundEnd = new AbortController();
    setMaxListeners(0, this.roundEnd.signal);
    const agents = this.agents.values().flatMap((copies) => copies.values());
    for (const started of [...agents, ...this.roundHosts.values()])
      started.then(
        (process) => process.stop?.(),
        () => undefined,
      );
    this.agents.clear();
    this.roundHosts.clear();
    this.round = round;
  }

  private setUp(name: SideName, side: Side): Promise<ReadySide> {
    return memo(this.setups, name, () => {
      this.sidesInSetup.add(name);
      return setUpSide(side, this.machine).finally(() => this.sidesInSetup.delete(name));
    });
  }

  /**
   * Handlers and scorers can keep state, so each side gets its own host in each round. Without such
   * code, one host serves the whole review.
   */
  private hostOf(side: Side): Promise<Host> {
    const { harness } = side;
    const start = () => this.hosts.start(harness);
    if (harness.code.size === 0 && !harness.tools.some((tool) => tool.untrusted))
      return memo(this.reviewHosts, harness, start);
    return memo(this.roundHosts, side, start);
  }
}

/** Retries base once if it fails to load, because without base there is nothing to compare with. */
function withSecondTry<Result>(side: SideName, attempt: () => Promise<Result>): Promise<Result> {
  return attempt().catch((error: unknown) => {
    if (side === 'base' && error instanceof SetupError) return attempt();
    throw error;
  });
}
