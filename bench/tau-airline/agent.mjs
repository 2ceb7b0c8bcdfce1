// Replays a recorded conversation: on each turn it makes that turn's tool calls, through the
// proxy, and gives that turn's reply. It never sees a recorded tool response or reward.
import { readFileSync } from 'node:fs';

const recordings = JSON.parse(readFileSync(new URL('recordings.json', import.meta.url), 'utf8'));

export async function run({ input, messages = [] }, { callTool }) {
  const turns = recordings[input.task][input.trial ?? process.env.TRIAL];
  const index = messages.filter(({ role }) => role === 'assistant').length;
  const { calls, reply } = turns[index];
  for (const { name, args } of calls) await callTool(name, args);
  // A recording may end on a tool call, and may be shorter than the scenario's script.
  return index < turns.length - 1 ? reply : `${reply} [end]`.trim();
}
