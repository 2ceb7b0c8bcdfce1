import { answer } from './support.mjs';

export function run(task, { mcpUrl }) {
  return answer(task.messages ?? [{ role: 'user', content: task.user_instruction }], mcpUrl);
}
