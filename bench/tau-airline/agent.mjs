// Replays a recorded conversation: on each turn it makes that turn's tool calls, through the
// proxy, and gives that turn's reply. It never sees a recorded tool response or reward.
import { readFileSync } from 'node:fs';

const recordings = JSON.parse(readFileSync(new URL('recordings.json', import.meta.url), 'utf8'));

const { TRIAL, DROP_WRITES_OF } = process.env;
const READS = /^(get_|list_|search_|calculate|think)/;
const chosen = new Map();

/** A conversation keeps to the recording that it began with. */
function recordingFor({ task, trial = TRIAL }, runToken) {
  if (trial !== 'random') return recordings[task][trial];
  const all = Object.values(recordings[task]);
  if (!chosen.has(runToken)) chosen.set(runToken, all[Math.floor(Math.random() * all.length)]);
  return chosen.get(runToken);
}

export async function run({ input, messages = [] }, { callTool, runToken }) {
  const turns = recordingFor(input, runToken);
  const index = messages.filter(({ role }) => role === 'assistant').length;
  const { calls, reply } = turns[index];
  for (const { name, args } of calls) {
    if (READS.test(name) || String(input.task) !== DROP_WRITES_OF) await callTool(name, args);
  }
  // A recording may end on a tool call, and may be shorter than the scenario's script.
  return index < turns.length - 1 ? reply : `${reply} [end]`.trim();
}
