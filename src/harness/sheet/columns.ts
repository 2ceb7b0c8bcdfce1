// The columns that a scenario sheet can have, and the titles that they go by.
import { distance } from 'fastest-levenshtein';
import { type Cell, CELLS } from './cells.js';

export interface Column {
  /** The scenario field that the column sets. */
  path: [string] | [string, string];
  read: Cell;
  /**
   * Whether a value here makes the row a scenario. False for labels and settings, which people
   * often fill down past the last scenario.
   */
  isContent: boolean;
}

const content = (read: Cell, ...path: Column['path']): Column => ({ path, read, isContent: true });
const setting = (read: Cell, ...path: Column['path']): Column => ({ path, read, isContent: false });

export const NAME = setting(CELLS.text, 'name');
/** An id column is used as the name, unless the sheet also has a name column. */
export const ID = setting(CELLS.text, 'name');
export const INSTRUCTION = content(CELLS.text, 'user_instruction');

/** Each column, followed by the titles that it accepts besides its field's name. */
const COLUMNS: [Column, ...string[]][] = [
  [NAME, 'scenario_name'],
  [INSTRUCTION, 'user'],
  [setting(CELLS.text, 'group'), 'scenario_group'],
  [setting(CELLS.flag, 'xfail')],
  [setting(CELLS.choice, 'expected_outcome')],
  [content(CELLS.text, 'expected_outcome_detail')],
  [content(CELLS.names, 'expected_tool_sequence')],
  [content(CELLS.text, 'user_goal')],
  [content(CELLS.text, 'behavior_instructions'), 'behavior', 'behaviour', 'behaviour_instructions'],
  [content(CELLS.json, 'initial_state'), 'state'],
  [content(CELLS.any, 'input')],
  [content(CELLS.json, 'conversation')],
  [content(CELLS.phrases, 'must_say')],
  [content(CELLS.bans, 'must_not_say')],
  [content(CELLS.names, 'must_call')],
  [content(CELLS.names, 'must_not_call')],
  ...['scorers', 'constraints', 'failure_rules'].map((field): [Column] => [
    content(CELLS.rules, field),
  ]),
  ...['turn_mode', 'memory_mode', 'simulator_mode'].map((field): [Column] => [
    setting(CELLS.choice, 'conversation', field),
  ]),
  [setting(CELLS.count, 'conversation', 'max_turns')],
  [setting(CELLS.text, 'conversation', 'termination_keyword')],
  [content(CELLS.text, 'conversation', 'user_simulator_persona'), 'persona'],
  [content(CELLS.texts, 'conversation', 'scripted_user_turns')],
  [content(CELLS.rules, 'conversation', 'tracked_constraints')],
];

const SPELLINGS = [
  ...COLUMNS.flatMap(([column, ...others]) =>
    [column.path.at(-1) as string, ...others].map((name) => ({ name, column })),
  ),
  ...['id', 'case_id', 'scenario_id'].map((name) => ({ name, column: ID })),
];

const BY_TITLE = new Map(
  SPELLINGS.flatMap(({ name, column }) =>
    [name, column.path.join('.')].map((title) => [fold(title), column] as const),
  ).reverse(),
);

/** Common titles that are a letter or two from a known column, but are not typos of it. */
const UNRELATED = new Set(['stage', 'score', 'game', 'person', 'use', 'uses', 'stats', 'fail']);

export function columnTitled(title: string): Column | undefined {
  return BY_TITLE.get(fold(title));
}

/**
 * The column that an unknown title is probably a typo of. Ignoring it would silently drop a check.
 */
export function resembledColumn(title: string): string | undefined {
  const folded = fold(title);
  if (UNRELATED.has(folded)) return undefined;
  if (/^(never|donot|dont|forbid|banned|prohibit|disallow)/.test(folded))
    return /call|tool/.test(folded) ? 'must_not_call' : 'must_not_say';
  const letters = (word: string) => word.split('').sort().join('');
  const [best] = SPELLINGS.filter(({ name }) => name !== 'id')
    .map(({ name }) => {
      const known = fold(name);
      const edits = letters(known) === letters(folded) ? 1 : distance(known, folded);
      return { name, edits, allowed: 1 + Math.floor(known.length / 7) };
    })
    .sort((one, other) => one.edits - other.edits);
  const soundsLikeOurs = /^(must|should|expect|constraint|scorer|usermessage|userprompt)/.test(
    folded,
  );
  return best && (best.edits <= best.allowed || soundsLikeOurs) ? best.name : undefined;
}

function fold(title: string): string {
  return title
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}
