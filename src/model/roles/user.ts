import * as z from 'zod';
import type { Scenario } from '../../schema/harness.js';
import type { Turn } from '../../schema/trial.js';
import type { Ask } from '../question.js';

const nextTurnSchema = z.object({ message: z.string(), finished: z.boolean() });

/**
 * The simulated user's next message, or undefined when finished. The model is shown neither the
 * tools nor the checks.
 */
export async function playUser(
  ask: Ask,
  { persona, expectations }: Scenario,
  turns: Turn[],
): Promise<string | undefined> {
  const { message, finished } = await ask({
    role: 'user',
    brief: { persona: persona?.description, goal: expectations.user_goal },
    data: { conversation: turns.map(({ user, reply }) => ({ user, agent_reply: reply })) },
    schema: nextTurnSchema,
    findProblem: (answer) => {
      if (answer.finished)
        return turns.length > 0 ? undefined : 'The user cannot finish before saying anything.';
      return answer.message.trim() ? undefined : 'The message was empty.';
    },
  });
  return finished ? undefined : message;
}
