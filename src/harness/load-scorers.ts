import type { Scorer } from '../schema/harness.js';
import { child, showValue } from '../schema/json.js';
import { scorerSchema } from '../schema/scorer.js';
import { nearest, suggest } from '../text/nearest.js';
import { messageOf } from '../text/phrases.js';
import type { Entry } from './entry.js';
import type { HarnessFiles } from './files.js';

/** What a scorer can refer to. */
export interface Vocabulary {
  files: HarnessFiles;
  mayBeBuilt: boolean;
  /** Each tool's input_schema, by its name. */
  toolSchemas: ReadonlyMap<string, unknown>;
  tools: string[];
  entityTypes: string[];
}

export function loadScorers(list: Entry, vocabulary: Vocabulary): Scorer[] {
  return list.items().map((entry) => loadScorer(entry, vocabulary));
}

function loadScorer(entry: Entry, vocabulary: Vocabulary): Scorer {
  const needsJudge =
    typeof entry.value === 'string' ||
    entry.at('target').value === 'behavior' ||
    entry.at('type').value === 'llm_judge';
  if (needsJudge) {
    throw entry.error(
      'model_required',
      `${entry.label} takes a model to judge. Write it as a scorer, such as { type: not_contains, value: … }.`,
    );
  }

  const scorer = entry.parse(scorerSchema);
  switch (scorer.type) {
    case 'custom':
      return {
        ...scorer,
        module: vocabulary.files.moduleRef(entry.at('module'), 'default', vocabulary.mayBeBuilt),
      };
    case 'regex':
      try {
        // Compiling is safe here. Only matching can hang, and the host does that.
        new RegExp(scorer.value);
      } catch (error) {
        throw entry
          .at('value')
          .error(
            'config_invalid',
            `${messageOf(error)}. Use JavaScript's syntax, with ignore_case for (?i).`,
          );
      }
      break;
    case 'tool_called':
    case 'tool_not_called':
      refuseMisspelling(entry.at('tool'), scorer.tool, 'tool', vocabulary.tools);
      refuseImpossibleArgs(
        entry.at('args'),
        scorer.args ?? {},
        vocabulary.toolSchemas.get(scorer.tool),
      );
      break;
    case 'tool_sequence':
      for (const tool of scorer.tools)
        refuseMisspelling(entry.at('tools'), tool, 'tool', vocabulary.tools);
      break;
    case 'state':
      refuseMisspelling(
        entry.at('entity_type'),
        scorer.entity_type,
        'entity type',
        vocabulary.entityTypes,
      );
      break;
    case 'state_unchanged':
      if (scorer.entity_type === undefined || vocabulary.entityTypes.includes(scorer.entity_type))
        break;
      throw entry
        .at('entity_type')
        .error(
          'config_invalid',
          `There is no entity type "${scorer.entity_type}". ${suggest(scorer.entity_type, vocabulary.entityTypes)} One that starts empty is declared under "world" as {}.`,
        );
    case 'state_equals_replay':
      scorer.actions.forEach(({ name }, index) => {
        if (vocabulary.tools.includes(name)) return;
        throw entry
          .at('actions', index)
          .error(
            'config_invalid',
            `There is no tool "${name}" to replay. ${suggest(name, vocabulary.tools)}`,
          );
      });
      break;
    default:
  }
  return scorer;
}

/**
 * A ban on a misspelt name could never fail. Names far from any declared one are let through,
 * since agents report tools of their own and handlers create entity types.
 */
export function refuseMisspelling(
  entry: Entry,
  name: string,
  kind: 'tool' | 'entity type',
  declared: string[],
): void {
  if (declared.includes(name)) return;
  const words = (text: string) => text.split(/[\s,_-]+/);
  const holds = (whole: string, part: string) =>
    words(part).every((word) => words(whole).includes(word));
  const meant =
    nearest(name, declared, 2) ??
    declared.find(
      (other) =>
        kind === 'tool' && (holds(other, name) || (/[\s,]/.test(name) && holds(name, other))),
    );
  if (meant === undefined) return;
  throw entry.error(
    'config_invalid',
    `There is no ${kind} "${name}". Did you mean "${meant}"? If not, declare it under "${kind === 'tool' ? 'tools' : 'world'}".`,
  );
}

/** Arguments that no valid call has would make a ban that cannot fail. */
function refuseImpossibleArgs(entry: Entry, args: Record<string, unknown>, schema: unknown): void {
  const properties = child(schema, 'properties') ?? {};
  const known = Object.keys(properties);
  for (const [name, value] of Object.entries(args)) {
    if (known.length > 0 && !known.includes(name)) {
      throw entry
        .at(name)
        .error('config_invalid', `The tool takes no argument "${name}". ${suggest(name, known)}`);
    }
    const type = child(child(properties, name), 'type');
    const wanted = type === 'integer' ? 'number' : type;
    if (
      (wanted === 'string' || wanted === 'number' || wanted === 'boolean') &&
      typeof value !== wanted
    ) {
      const advice = wanted === 'string' ? 'Put quotes around it.' : 'Write it without quotes.';
      throw entry
        .at(name)
        .error(
          'config_invalid',
          `The tool takes "${name}" as a ${wanted}, so ${showValue(value)} can never match. ${advice}`,
        );
    }
  }
}
