import { randomUUID } from 'node:crypto';
import type { AgentSession, Answer } from '../agent/agent.js';
import { ProviderOutage } from '../model/question.js';
import { playUser } from '../model/roles/user.js';
import type { Scenario } from '../schema/harness.js';
import type { Task, Turn } from '../schema/trial.js';
import { holdsPhrase, withoutBlockEnd } from '../text/matching.js';
import type { TrialModels } from './models.js';
import { readReply } from './reply.js';

/**
 * A timeout after more world-model calls than this in one turn is blamed on a looping agent, not on
 * a slow model.
 */
const MOST_WAITS = 25;

export interface Conversation {
  turns: Turn[];
  warnings: string[];
  /** The failure that ended the conversation early, if any. */
  cutShort?: Exclude<Answer, { kind: 'reply' }>;
}

export interface Participants {
  session: AgentSession;
  stopped: Promise<Answer>;
  models: TrialModels;
  timeoutS: number;
  beforeNextTurn: () => Promise<void>;
}

/** Plays the user's side of a scenario. */
export async function converse(
  scenario: Scenario,
  { session, stopped, models, timeoutS, beforeNextTurn }: Participants,
): Promise<Conversation> {
  const turns: Turn[] = [];
  const warnings = session.warning === undefined ? [] : [session.warning];
  const sessionId = scenario.isStateful ? randomUUID() : undefined;
  const ends = (text = '') =>
    turns.length > 0 &&
    scenario.terminationKeyword !== undefined &&
    holdsPhrase(text, withoutBlockEnd(scenario.terminationKeyword));

  while (
    turns.length < (scenario.persona?.maxTurns ?? scenario.turns.length) &&
    !ends(turns.at(-1)?.reply)
  ) {
    if (turns.length > 0) await beforeNextTurn();
    const user = scenario.turns[turns.length] ?? (await playUser(models.ask, scenario, turns));
    if (user === undefined || ends(user)) break;

    const started = performance.now();
    const answer = await Promise.race([
      stopped,
      session.ask(taskFor(scenario, turns, user, sessionId), timeoutS),
    ]);
    // Time spent waiting for the world model does not count as the agent's latency.
    const waits = models.waitsSince(started);
    const waitedMs = waits.reduce((total, wait) => total + wait, 0);
    const turn: Turn = {
      user,
      reportedCalls: [],
      latencyMs: performance.now() - started - waitedMs,
    };
    if (
      answer.kind === 'failed' &&
      answer.timedOut &&
      waitedMs > timeoutS * 500 &&
      waits.length <= MOST_WAITS
    )
      throw new ProviderOutage({
        cause: 'unreachable',
        reason: `The world model took over half of run_timeout_s (${timeoutS} s). Raise run_timeout_s, or choose a faster model.`,
      });
    if (answer.kind !== 'reply') return { turns: [...turns, turn], warnings, cutShort: answer };

    const read = readReply(answer.reply, [...turns.map((each) => each.user), user]);
    if ('problem' in read)
      return {
        turns: [...turns, turn],
        warnings,
        cutShort: { kind: 'failed', message: read.problem },
      };
    const { warning, ...content } = read;
    if (warning !== undefined) warnings.push(warning);
    turns.push({ ...turn, ...content });
  }
  return { turns, warnings };
}

function taskFor(
  { isConversation, isStateful, input }: Scenario,
  earlier: Turn[],
  user: string,
  sessionId: string | undefined,
): Task {
  const history = earlier.flatMap((turn) => [
    { role: 'user', content: turn.user } as const,
    { role: 'assistant', content: turn.reply ?? '' } as const,
  ]);
  const messages =
    isConversation && !isStateful
      ? [...history, { role: 'user', content: user } as const]
      : undefined;
  return {
    user_instruction: user,
    latest_user_prompt: user,
    messages,
    input,
    session_id: sessionId,
  };
}
