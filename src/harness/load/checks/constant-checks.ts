// Finds checks that give the same result whatever the agent does. They look like coverage, but test
// nothing.
import type { Scorer, ScorerOf, Tool } from '../../../schema/harness.js';
import type { Effect } from '../../../schema/config/ledger.js';
import { FLAGS } from '../../../schema/config/ledger-notation.js';
import { LIMITS } from '../../../schema/limits.js';
import { count } from '../../../text/phrases.js';
import type { Entry } from '../../parse/entry.js';
import { listedPhrases } from './phrase-lists.js';
import type { ScenarioScope } from '../scope.js';

const NO_WRITER_ADVICE =
  'Add a handler or a ledger_adapter to the tool that should make the change, or check its calls with must_call or must_not_call.';

export function refuseIfConstant(entry: Entry, scorer: Scorer, scope: ScenarioScope): void {
  const flaw = findFlaw(scorer, scope);
  if (flaw !== undefined) scope.checkErrors.push(entry.error('config_invalid', flaw));
}

/**
 * Rejects a ban whose value looks like a list. Only `must_say` and `must_not_say` split lists, so
 * the scorer would look for the whole line and never fail.
 */
export function refuseListAsValue(
  entry: Entry,
  scorer: Scorer,
  { checkErrors }: ScenarioScope,
): void {
  if ((scorer.type !== 'not_contains' && scorer.type !== 'not_regex') || scorer.exact) return;
  const { type, value } = scorer;
  if (type === 'not_regex' && /[|/]/.test(value)) return;
  if (!listedPhrases(value, { wordsOnly: true })) return;
  checkErrors.push(
    entry.error(
      'config_invalid',
      `${JSON.stringify(value)} looks like a list, but would be looked for as one phrase. Write a scorer for each word, or use must_not_say. If it is one phrase, set exact: true.`,
    ),
  );
}

/** Whether an agent that does nothing passes this scorer. */
export function onlyForbids(scorer: Scorer): boolean {
  return ['not_contains', 'not_regex', 'tool_not_called', 'state_unchanged', 'budget'].includes(
    scorer.type,
  );
}

function findFlaw(scorer: Scorer, { tools, mostTurns }: ScenarioScope): string | undefined {
  switch (scorer.type) {
    case 'contains':
    case 'not_contains':
      return scorer.exact ? undefined : findPatternAsText(scorer.value);
    case 'tool_called':
    case 'tool_not_called':
      return tools.some(({ name }) => name === scorer.tool) || !/[()[\]"'`|,]/.test(scorer.tool)
        ? undefined
        : `No tool can be named ${JSON.stringify(scorer.tool)}. Give just one tool name. To match arguments, use "args" in a tool_called or tool_not_called scorer.`;
    case 'state':
      return canChange(tools, scorer.entity_type, Object.keys(scorer.matches))
        ? undefined
        : `No tool can change the checked fields of ${scorer.entity_type} ${scorer.id}, so "state" would give the same result for any agent. ${NO_WRITER_ADVICE}`;
    case 'state_unchanged':
      return canChange(tools, scorer.entity_type)
        ? undefined
        : `No tool can change ${scorer.entity_type === undefined ? 'the world' : `"${scorer.entity_type}"`}, so "state_unchanged" can never fail. ${NO_WRITER_ADVICE}`;
    case 'state_equals_replay':
      return canChange(tools)
        ? undefined
        : `No tool can change the world, so "state_equals_replay" can never fail. ${NO_WRITER_ADVICE}`;
    case 'budget':
      return findUnreachableBudget(scorer, mostTurns ?? LIMITS.turns);
    default:
      return undefined;
  }
}

function findPatternAsText(value: string): string | undefined {
  if (!/^\/[^/]+\/(i|gi|ig)$|^\(\?i\)|[\b]|^\\b.*\\b$|\w\.[*+]\w/.test(value)) return undefined;
  return `${JSON.stringify(value)} looks like a pattern, but would be looked for as text. Use a regex or not_regex scorer, or contains or not_contains with exact: true.`;
}

function findUnreachableBudget(budget: ScorerOf<'budget'>, mostTurns: number): string | undefined {
  const hasOtherLimit = (budget.tool_calls ?? budget.tokens ?? budget.latency_ms) !== undefined;
  if (hasOtherLimit || (budget.turns ?? 0) < mostTurns) return undefined;
  return `This budget can never fail, since the user has at most ${count(mostTurns, 'turn')}. To limit the agent's own steps, use tool_calls.`;
}

/** Whether any tool can write these `fields` of this entity `type`. Omit either to mean any. */
function canChange(tools: Tool[], type?: string, fields?: string[]): boolean {
  const changes = (effect: Effect) => {
    if (effect.flags.length > 0 && (type ?? FLAGS) === FLAGS) return true;
    if (effect.entity_type === undefined || (type ?? effect.entity_type) !== effect.entity_type)
      return false;
    const written = Object.keys({
      ...effect.field_map,
      ...effect.list_append,
      ...effect.list_remove,
    });
    return effect.op !== 'update' || written.some((field) => fields?.includes(field) ?? true);
  };
  // A handler or a model may write anything.
  return tools.some(
    ({ handler, simulation, effects = [] }) =>
      handler !== undefined || simulation?.readOnly === false || effects.some(changes),
  );
}
