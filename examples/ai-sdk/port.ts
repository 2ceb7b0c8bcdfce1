import type { ModelMessage } from 'ai';
import { answer, type CallShop } from './support.js';

type Task = { user_instruction: string; messages?: ModelMessage[] };

export async function run(task: Task, { callTool }: { callTool: CallShop }) {
  const { text, usage } = await answer(task.messages ?? task.user_instruction, callTool);
  const { inputTokens: total_input_tokens, outputTokens: total_output_tokens } = usage;
  return { final_response: text, metadata: { total_input_tokens, total_output_tokens } };
}
