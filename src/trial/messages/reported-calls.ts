import { type Path, same, showPath } from '../../schema/json/json.js';
import { LIMITS } from '../../schema/limits.js';
import type { Turn } from '../../schema/trial.js';
import type { Call, Result } from './parts.js';
import type { Part } from './transcript.js';

export interface Reported {
  calls: Turn['reportedCalls'];
  /** Describes, as a clause, the first part that may hold a call but could not be parsed. */
  unread?: string;
}

/** A call, with the index of its message (`row`) and the list within that message that holds it. */
type Listed = Call & { row: number; list: string };

/**
 * This turn's tool calls, according to the agent's own messages. Stops at the first call over the
 * limit.
 */
export function reportedCalls(messages: Part[][], userTurns: string[]): Reported {
  const start = startOfTurn(messages, userTurns);
  const calls: Listed[] = [];
  const problems: string[] = [];
  const all = messages.flat();
  const written = all.filter((part) => part.is === 'call');
  const knownIds = new Set(
    all.flatMap((part) => (part.is === 'call' || part.is === 'invalid' ? part.ids : [])),
  );
  const isKnown = ({ ids }: Call | Result) => ids.some((id) => knownIds.has(id));
  const isCopy = (call: Call) =>
    isKnown(call) || written.some(({ name, args }) => name === call.name && same(args, call.args));
  const note = (path: Path, problem: string) => problems.push(`${showPath(path)} ${problem}`);

  for (const [row, parts] of messages.slice(start).entries()) {
    // A message may list its results ahead of its calls.
    for (const part of parts.filter((each) => each.is === 'call')) {
      if (calls.length > LIMITS.toolCalls) break;
      add(calls, { ...part, row, list: listOf(part.path) }, part.isRepeat);
      if (part.name === 'python_interpreter' && typeof part.args === 'string')
        note(part.path, 'runs code, which may call any tool');
    }
    for (const part of parts) {
      if (calls.length > LIMITS.toolCalls) break;
      if (part.is === 'unreadable') note(part.path, 'is not a message');
      if (part.is === 'lookalike' && problems.length === 0 && !(part.call && isCopy(part.call)))
        note(part.path, 'looks like a tool call, in a form that is not known');
      if (part.is !== 'result') continue;
      const answered = callAnsweredBy(part, calls, isKnown(part));
      if (answered) answered.response = part.response ?? answered.response ?? null;
      else if (isKnown(part)) continue;
      else if (part.call) calls.push({ ...part.call, response: part.response, row, list: '' });
      else if (part.isCertain && !calls.some((call) => mayAnswer(part, call)))
        note(part.path, "is a tool's result, but its call is missing");
    }
  }
  return {
    calls: calls.map(({ name, args, response = null }) => ({ name, args, response })),
    unread: problems[0],
  };
}

/** The index of this turn's first message. Some agents return the whole history. */
function startOfTurn(messages: Part[][], userTurns: string[]): number {
  const said = userTurns.at(-1) ?? '';
  const rowsWhere = (test: (text: string) => boolean) =>
    messages.flatMap((parts, row) =>
      parts.some((part) => part.is === 'user' && test(part.text)) ? row : [],
    );
  // An agent that retries repeats the user's message, so count only as many as the user sent.
  const find = (test: (text: string) => boolean) =>
    rowsWhere(test).slice(0, userTurns.filter(test).length).at(-1);
  const isFirstTurn = userTurns.length === 1;
  const start =
    find((text) => text === said) ??
    // The agent may have wrapped the user's message in a template.
    (isFirstTurn ? undefined : find((text) => text.includes(said)));
  // In the first turn, calls that come before the user's message belong to it too.
  return start === undefined || (isFirstTurn && rowsWhere(() => true)[0] === start) ? 0 : start;
}

function add(calls: Listed[], call: Listed, isRepeat: boolean): void {
  const twin = calls.findLast((other) => {
    if (other.name !== call.name) return false;
    const sharesId = call.ids.some((id) => other.ids.includes(id));
    // Some providers number each reply's calls from 0, so an equal id does not prove a duplicate.
    if (other.row !== call.row)
      return sharesId && (isRepeat || other.response === undefined) && same(other.args, call.args);
    // LangChain repeats a provider's own blocks, whose arguments may be missing, under tool_calls.
    const haveIds = call.ids.length > 0 && other.ids.length > 0;
    return other.list !== call.list && (haveIds ? sharesId : same(other.args, call.args));
  });
  if (!twin) {
    calls.push(call);
    return;
  }
  if (!same(call.args, {})) twin.args = call.args;
  twin.ids = [...new Set([...twin.ids, ...call.ids])];
  twin.response ??= call.response;
}

/** Identifies the list that holds an item: its path without the indexes. */
function listOf(path: Path): string {
  return path.filter((key) => typeof key === 'string').join();
}

/** Finds a result's call by id if the id is known, and otherwise by name and order. */
function callAnsweredBy(result: Result, calls: Listed[], isKnown: boolean): Listed | undefined {
  const candidates = calls.filter((call) =>
    isKnown ? result.ids.some((id) => call.ids.includes(id)) : mayAnswer(result, call),
  );
  const waiting = candidates.filter(({ response }) => response === undefined);
  const next = waiting.find(({ row }) => row === waiting.at(-1)?.row);
  return next ?? (isKnown ? candidates.at(-1) : undefined);
}

/** Matching by name is allowed only if the result or the call has no id. */
function mayAnswer({ name, ids }: Result, call: Call): boolean {
  return (ids.length === 0 || call.ids.length === 0) && (name === undefined || name === call.name);
}
