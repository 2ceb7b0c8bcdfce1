import type { AgentSession, Answer, ToolAccess } from '../agent/agent.js';
import type { Scenario } from '../schema/harness.js';
import type { Task, Turn } from '../schema/trial.js';
import { readReply } from './reply.js';

export interface Conversation {
  turns: Turn[];
  warnings: string[];
  /** What cut it short, if anything did. */
  cutShort?: Exclude<Answer, { kind: 'reply' }>;
}

export interface Participants {
  session: AgentSession;
  access: ToolAccess;
  timeoutS: number;
  beforeNextTurn: () => Promise<void>;
}

/** Plays the user's side of a scenario. */
export async function converse(
  scenario: Scenario,
  { session, access, timeoutS, beforeNextTurn }: Participants,
): Promise<Conversation> {
  const turns: Turn[] = [];
  const warnings: string[] = [];
  const ends = (text: string) =>
    scenario.terminationKeyword !== undefined && text.includes(scenario.terminationKeyword);

  for (const user of scenario.turns) {
    if (turns.length > 0) {
      if (ends(turns.at(-1)?.reply ?? '') || ends(user)) break;
      await beforeNextTurn();
    }
    const started = performance.now();
    const answer = await session.ask(taskFor(scenario, turns, user), access, timeoutS);
    const turn: Turn = { user, reportedCalls: [], latencyMs: performance.now() - started };
    if (answer.kind !== 'reply') return { turns: [...turns, turn], warnings, cutShort: answer };

    const read = readReply(answer.reply, user);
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

function taskFor({ isConversation, input }: Scenario, earlier: Turn[], user: string): Task {
  const history = earlier.flatMap((turn) => [
    { role: 'user', content: turn.user } as const,
    { role: 'assistant', content: turn.reply ?? '' } as const,
  ]);
  const messages = isConversation
    ? [...history, { role: 'user', content: user } as const]
    : undefined;
  return { user_instruction: user, latest_user_prompt: user, messages, input };
}
