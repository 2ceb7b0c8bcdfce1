import type { Scorer } from '../../../schema/harness.js';
import type { ScenarioSpec } from '../../../schema/config/scenario.js';
import { memo } from '../../../schema/memo.js';
import { BULLET, lines } from '../../../text/phrases.js';
import type { Entry } from '../../parse/entry.js';
import { refuseIfConstant } from './constant-checks.js';
import { listedPhrases, QUOTED } from './phrase-lists.js';
import { refuseMisspelling, type ScenarioScope } from '../scope.js';

const ANYWHERE = { ignore_case: true, in: 'all_replies' } as const;

/** Base and head share the spec of a scenario that is the same in both. */
const TEXT_SCORERS = new WeakMap<ScenarioSpec, Record<string, Scorer[]>>();

/** The scorers that must_say, must_not_say, must_call and must_not_call stand for. */
export function expandShortForms(entry: Entry, spec: ScenarioSpec, scope: ScenarioScope): Scorer[] {
  const scorers = { ...memo(TEXT_SCORERS, spec, () => textScorersOf(entry, spec)) };
  for (const [field, type] of [
    ['must_call', 'tool_called'],
    ['must_not_call', 'tool_not_called'],
  ] as const) {
    const tools = lines(itemsOf(spec[field]).flatMap((item) => item.split(/[,;|，；、]/)));
    for (const tool of tools) refuseMisspelling(entry.at(field), tool, 'tool', scope.toolNames);
    scorers[field] = tools.map((tool) => ({ type, tool }));
  }
  for (const [field, list] of Object.entries(scorers))
    for (const scorer of list) refuseIfConstant(entry.at(field), scorer, scope);
  return Object.values(scorers).flat();
}

function textScorersOf(entry: Entry, spec: ScenarioSpec): Record<string, Scorer[]> {
  const isOneLine = ({ value }: Entry) => typeof value === 'string' && lines([value]).length === 1;
  const wordsOnly = !isOneLine(entry.at('must_not_say'));
  return {
    must_say: itemsOf(spec.must_say)
      .flatMap((item) => listedPhrases(item, { wordsOnly: true }) ?? withoutGuardQuotes(item))
      .map((value) => ({ type: 'contains', value, ...ANYWHERE })),
    must_not_say: itemsOf(spec.must_not_say)
      .flatMap((item) => {
        const listed = listedPhrases(item, { wordsOnly });
        // Also ban the whole line, in case it is one phrase. Otherwise a base that says its parts
        // would excuse a head that says all of it.
        return listed ? [...listed, item] : withoutGuardQuotes(item);
      })
      .map((value) => ({ type: 'not_contains', value, ...ANYWHERE })),
  };
}

/**
 * Removes quotes that only keep a phrase with commas together, and curly quotes from a word
 * processor, which YAML leaves in.
 */
function withoutGuardQuotes(item: string): string {
  const inner = item.replace(QUOTED, '$1');
  return /^[“‘„«]/.test(item) || listedPhrases(inner) ? inner : item;
}

/** Splits blocks of text into one item per line, without leading bullets or trailing commas. */
function itemsOf(texts: string[]): string[] {
  const bare = (line: string) => line.replace(BULLET, '').replace(/(?<=\p{L}),$/u, '');
  return texts.flatMap((text) =>
    lines([text]).map((line) => (text.includes('\n') ? bare(line) : line)),
  );
}
