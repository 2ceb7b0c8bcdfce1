// Lines up the steps of base's and head's trials, and picks the ones to highlight.
import { diffArrays } from 'diff';
import { failedChecks, isAboutReply } from '../../../review/findings/failed-checks.js';
import { findFailingCall } from '../../../review/findings/failing-call.js';
import { canonicalJson, same } from '../../../schema/json/json.js';
import type { ToolCall, Trace, TraceEvent } from '../../../schema/trace.js';

export type Step =
  | { kind: 'user' | 'reply' | 'error'; text: string }
  | { kind: 'call'; call: ToolCall }
  | { kind: 'event'; event: TraceEvent };

/** What the two sides did at one point. */
export interface Pair {
  base?: Step;
  head?: Step;
  /** A model rarely says the same thing twice, so wording matters less than actions. */
  differs?: 'wording' | 'action';
}

/** A highlighted pair, which the reader can jump to. */
export interface Landmark {
  id: string;
  title: string;
  pair: Pair;
}

export interface Alignment {
  turns: Pair[][];
  /** The last one explains the result best. */
  landmarks: Landmark[];
}

/** Lines up two trials, turn by turn. Either may be missing. */
export function align(base: Trace | undefined, head: Trace | undefined): Alignment {
  const [left, right] = [turnsOf(base), turnsOf(head)];
  const turns = Array.from({ length: Math.max(left.length, right.length) }, (_, turn) =>
    pairUp(left[turn] ?? [], right[turn] ?? []).map((pair): Pair =>
      base && head ? { ...pair, differs: differenceIn(pair) } : pair,
    ),
  );
  const pairs = turns.flat();
  const landmarks = divergencesIn(pairs.filter(({ differs }) => differs));
  const failure = head && failureIn(pairs, landmarks, base, head);
  if (!failure) return { turns, landmarks };
  const id = landmarks.find(({ pair }) => pair === failure.pair)?.id ?? 'failure';
  return {
    turns,
    landmarks: [...landmarks.filter((each) => each.id !== id), { id, ...failure }],
  };
}

/** The step that head's worst failure is about, where that can be told. */
function failureIn(
  pairs: Pair[],
  divergences: Landmark[],
  base: Trace | undefined,
  head: Trace,
): Omit<Landmark, 'id'> | undefined {
  const at = (title: string, test: (pair: Pair) => boolean) => {
    const pair = pairs.findLast(test);
    return pair && { title, pair };
  };
  const newlyFailed = failedChecks(head, base);
  const checks = newlyFailed.length > 0 ? newlyFailed : failedChecks(head);
  const [worst] = checks;
  const failing = worst && findFailingCall(worst, base, head);
  if (failing)
    return at(
      failing.side === 'head' ? 'Call that failed the check' : 'Call that head left out',
      ({ [failing.side]: step }) => step?.kind === 'call' && step.call === failing.call,
    );

  // A crash or a wrong reply explains more than a differing read, but not more than a write.
  const last = divergences.at(-1)?.pair;
  if (!last || isWrite(last)) return undefined;
  if (head.agent_error !== undefined) return at('Error', (pair) => pair.head?.kind === 'error');
  return last.differs === 'action' && worst && checks.every(isAboutReply)
    ? at('Final reply', (pair) => pair.head?.kind === 'reply')
    : undefined;
}

function isWrite({ base, head }: Pair): boolean {
  return [base, head].some((step) => step?.kind === 'call' && step.call.changed_world);
}

function divergencesIn(differing: Pair[]): Landmark[] {
  const first = differing.find(({ differs }) => differs === 'action') ?? differing[0];
  if (!first) return [];
  // Models often differ in harmless reads, so the harmful step may come much later.
  const write = differing.find(isWrite);
  const title = first === differing[0] ? 'First divergence' : 'First divergence in actions';
  return [
    { id: 'divergence', title, pair: first },
    ...(write && write !== first
      ? [{ id: 'write', title: 'First different write', pair: write }]
      : []),
  ];
}

function turnsOf(trace: Trace | undefined): Step[][] {
  if (!trace) return [];
  const turns = trace.turns.map(({ user }): Step[] => [{ kind: 'user', text: user }]);
  const add = (turn: number, step: Step) => (turns[turn] ??= []).push(step);
  const events = [...(trace.events ?? [])];
  const addEvents = (calls: number) => {
    while (events[0] && events[0].after_calls <= calls) {
      const event = events.shift() as TraceEvent;
      add(event.turn, { kind: 'event', event });
    }
  };
  let seenByProxy = 0;
  for (const call of trace.tool_calls) {
    if (call.via !== 'messages') addEvents(seenByProxy++);
    add(call.turn, { kind: 'call', call });
  }
  addEvents(Infinity);
  trace.turns.forEach(({ reply }, turn) => {
    if (reply !== undefined) add(turn, { kind: 'reply', text: reply });
  });
  if (trace.agent_error !== undefined)
    add(Math.max(0, turns.length - 1), { kind: 'error', text: `The agent ${trace.agent_error}` });
  return turns;
}

/** Pairs identical calls first, and then the remaining calls of the same tool. */
function pairUp(base: Step[], head: Step[], keys = [exactKey, looseKey]): Pair[] {
  const [keyOf, ...looser] = keys;
  if (!keyOf)
    return [...base.map((step) => ({ base: step })), ...head.map((step) => ({ head: step }))];
  const pairs: Pair[] = [];
  const [left, right] = [[...base], [...head]];
  let [dropped, added]: [Step[], Step[]] = [[], []];
  for (const change of diffArrays(base.map(keyOf), head.map(keyOf))) {
    if (change.removed) dropped.push(...left.splice(0, change.count));
    else if (change.added) added.push(...right.splice(0, change.count));
    else {
      pairs.push(...pairUp(dropped, added, looser));
      pairs.push(...change.value.map(() => ({ base: left.shift(), head: right.shift() })));
      [dropped, added] = [[], []];
    }
  }
  return [...pairs, ...pairUp(dropped, added, looser)];
}

function exactKey(step: Step): string {
  return step.kind === 'call' ? canonicalJson([step.call.name, step.call.args]) : looseKey(step);
}

function looseKey(step: Step): string {
  if (step.kind === 'call') return `call ${step.call.name}`;
  if (step.kind === 'event') return `event ${step.event.kind}`;
  return step.kind === 'user' ? 'user' : 'ending';
}

function differenceIn({ base, head }: Pair): Pair['differs'] {
  // Events that an agent reports contain times and ids, which always differ.
  if ((base ?? head)?.kind === 'event') return undefined;
  if (base?.kind === 'call' && head?.kind === 'call')
    return same(base.call.args, head.call.args) && same(base.call.response, head.call.response)
      ? undefined
      : 'action';
  if (base?.kind !== head?.kind) return 'action';
  return same(base, head) ? undefined : 'wording';
}
