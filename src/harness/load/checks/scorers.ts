import type { Scorer } from '../../../schema/harness.js';
import { child, isRecord } from '../../../schema/json/json.js';
import { behaviourSchema, scorerSchema } from '../../../schema/config/scorer.js';
import { withoutBlockEnd } from '../../../text/matching.js';
import { suggest } from '../../../text/nearest.js';
import { lines } from '../../../text/phrases.js';
import { parseRegex, showRegex } from '../../../text/regex-syntax.js';
import { refuseIfConstant, refuseListAsValue } from './constant-checks.js';
import type { Entry } from '../../parse/entry.js';
import { requireModel } from '../models.js';
import { refuseImpossibleArgs } from './possible-args.js';
import { describeSyntaxError, findRegexFlaw } from './regex-flaws.js';
import { refuseUnknownKeywords } from './schema-keywords.js';
import { refuseMisspelling, type ScenarioScope } from '../scope.js';

export function loadConstraints(list: Entry, scope: ScenarioScope): Scorer[] {
  return list.items().flatMap((item) =>
    loadItems(list, [item], scope).map((scorer) =>
      // A constraint must always hold, so by default a ban applies to every reply, not just the
      // last.
      (scorer.type === 'not_contains' || scorer.type === 'not_regex') && item.at('in').isEmpty
        ? { ...scorer, in: 'all_replies' }
        : scorer,
    ),
  );
}

/**
 * Loads a scenario's `scorers`. In the hosted product's format, that list also holds constraints.
 */
export function loadScenarioScorers(
  list: Entry,
  scope: ScenarioScope,
): Record<'scorers' | 'constraints', Scorer[]> {
  const items = list.items();
  return {
    scorers: loadItems(
      list,
      items.filter((item) => !isBehaviour(item)),
      scope,
    ),
    constraints: loadItems(list, items.filter(isBehaviour), scope),
  };
}

/**
 * Reads sentences for the judge. If the whole list is one block of text, each line is a sentence.
 */
export function loadSentences(list: Entry, item: Entry, { models }: ScenarioScope): string[] {
  const written = String(item.value);
  const sentences = item === list ? lines([written]) : [written.trim()];
  // A single word is probably a file or scorer name. A judge asked about it would usually pass.
  const word = sentences.find((sentence) => /^[\w./#-]*$/.test(sentence));
  if (word !== undefined) {
    throw item.error(
      'config_invalid',
      `"${word}" is neither a sentence nor a rule. Write out what a judge should check, or a mapping such as { type: contains, value: … }.`,
    );
  }
  requireJudge(item, models);
  return sentences;
}

function loadItems(list: Entry, items: Entry[], scope: ScenarioScope): Scorer[] {
  return items.flatMap((entry): Scorer | Scorer[] => {
    if (typeof entry.value === 'string')
      return loadSentences(list, entry, scope).map((criteria) => ({
        type: 'llm_judge',
        name: criteria,
        criteria,
      }));
    if (!isBehaviour(entry)) return loadScorer(entry, scope);
    const { constraint: criteria, name = criteria } = entry.parse(behaviourSchema);
    requireJudge(entry, scope.models);
    return { type: 'llm_judge', name, criteria };
  });
}

function isBehaviour({ value }: Entry): boolean {
  return child(value, 'target') === 'behavior' || child(value, 'constraint') !== undefined;
}

function requireJudge(entry: Entry, models: ScenarioScope['models']): void {
  requireModel(
    entry,
    models,
    'judge',
    `Judging ${entry.label}`,
    'write it as a scorer, such as { type: not_contains, value: … }',
  );
}

function loadScorer(entry: Entry, scope: ScenarioScope): Scorer | [] {
  const [key = '', ...otherKeys] = isRecord(entry.value) ? Object.keys(entry.value) : [];
  if (key.includes(' ') && otherKeys.length === 0)
    throw entry.error(
      'config_invalid',
      `The sentence "${key}: …" holds a colon. Put quotes around it.`,
    );

  const toolNamed = (name: string) => scope.tools.find((tool) => tool.name === name);
  const scorer = entry.parse(scorerSchema);
  if (scorer.type !== 'custom') {
    refuseIfConstant(entry, scorer, scope);
    refuseListAsValue(entry.at('value'), scorer, scope);
  }
  switch (scorer.type) {
    case 'custom':
      return {
        ...scorer,
        module: scope.files.moduleRef(entry.at('module'), 'default', scope.mayBeBuilt),
      };
    case 'llm_judge':
      requireJudge(entry, scope.models);
      break;
    case 'json_schema':
      refuseUnknownKeywords(entry.at('schema'));
      break;
    case 'regex':
    case 'not_regex':
      return checkRegex(entry.at('value'), withoutBlockEnd(scorer.value), scope) ? scorer : [];
    case 'tool_called':
    case 'tool_not_called':
      refuseMisspelling(entry.at('tool'), scorer.tool, 'tool', scope.toolNames);
      refuseImpossibleArgs(
        entry.at('args'),
        scorer.args ?? {},
        toolNamed(scorer.tool)?.input_schema,
      );
      break;
    case 'tool_sequence':
      for (const tool of scorer.tools)
        refuseMisspelling(entry.at('tools'), tool, 'tool', scope.toolNames);
      break;
    case 'state':
      refuseMisspelling(
        entry.at('entity_type'),
        scorer.entity_type,
        'entity type',
        scope.entityTypes,
      );
      break;
    case 'state_unchanged':
      if (scorer.entity_type === undefined || scope.entityTypes.includes(scorer.entity_type)) break;
      throw entry
        .at('entity_type')
        .error(
          'config_invalid',
          `There is no entity type "${scorer.entity_type}". ${suggest(scorer.entity_type, scope.entityTypes)} If it starts with no entities, declare it under "world" as {}.`,
        );
    case 'state_equals_replay':
      scorer.actions.forEach(({ name }, index) => {
        const tool = toolNamed(name);
        if (tool?.passthroughUrl !== undefined)
          throw entry
            .at('actions', index)
            .error(
              'config_invalid',
              `Replaying "${name}" would call the real service again. Use a "state" scorer.`,
            );
        if (tool) return;
        throw entry
          .at('actions', index)
          .error(
            'config_invalid',
            `There is no tool "${name}" to replay. ${suggest(name, scope.toolNames)}`,
          );
      });
      break;
    default:
  }
  return scorer;
}

/** Records any flaw in the regex, and returns whether the regex compiles. */
function checkRegex(entry: Entry, written: string, { checkErrors }: ScenarioScope): boolean {
  try {
    const flaw = findRegexFlaw(parseRegex(written, false));
    if (flaw !== undefined)
      checkErrors.push(entry.error('config_invalid', `The pattern ${showRegex(written)} ${flaw}`));
    return true;
  } catch (error) {
    checkErrors.push(entry.error('config_invalid', describeSyntaxError(written, error)));
    return false;
  }
}
