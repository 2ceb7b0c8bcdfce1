import {
  constructFromEvents,
  CORE_SCHEMA,
  EVENT_ID,
  floatCoreTag,
  intCoreTag,
  mergeTag,
  parseEvents,
  type ScalarEvent,
  YAMLException,
} from 'js-yaml';
import type { Path } from '../../schema/json/json.js';
import { LIMITS } from '../../schema/limits.js';
import { formatNumber } from '../../text/phrases.js';
import { type Document, invalid, lineFinder, overLimit, tooDeep } from './document.js';
import { keepingDigits } from './yaml-numbers.js';
import { childOf, type Outline, outlinesOf, YamlContentError } from './yaml-outline.js';

/** The parser counts depth its own way. The exact limit is checked on the value. */
const PARSING = { maxDepth: 10 * LIMITS.nesting };

const SCHEMA = CORE_SCHEMA.withTags(mergeTag, ...[intCoreTag, floatCoreTag].map(keepingDigits));

const CLOSER = /^ *[\]}]/gm;

export function parseYamlFile(file: string, written: string): Document {
  if (holdsTooMany(written))
    throw overLimit(
      file,
      `The file has about ${formatNumber(LIMITS.yamlValues)} keys and values or more, which is the limit for YAML. Save it as JSON, or split it.`,
    );
  const text = withClosersIndented(written);
  const lineAt = lineFinder(text);
  let documents: { value: unknown; outline: Outline }[];
  try {
    documents = read(text);
  } catch (error) {
    if (error instanceof YamlContentError) throw invalid(file, lineAt(error.offset), error.message);
    if (!(error instanceof YAMLException)) throw error;
    if (error.reason.includes('maxDepth')) throw tooDeep(file);
    const line = (error.mark?.line ?? 0) + 1;
    const advice = yamlAdvice(text.split('\n').slice(0, line));
    throw invalid(file, line, `This is not valid YAML: ${error.reason}. ${advice}`);
  }
  const [first, second] = documents.filter(({ value }) => value !== null);
  if (second) {
    const line = lineAt(text.lastIndexOf('---', second.outline.offset));
    throw invalid(
      file,
      line,
      'A second YAML document starts here. Remove the "---" and write one list.',
    );
  }

  const find = (path: Path) => {
    let found = first?.outline;
    let offset = found?.offset ?? 0;
    for (const key of path) {
      found = found && childOf(found, key);
      offset = found?.offset ?? offset;
    }
    return { found, offset };
  };
  return {
    file,
    value: first?.value ?? null,
    lineOf: (path) => lineAt(find(path).offset),
    spellingOf: (path) => find(path).found?.spelling,
  };
}

/** Estimates the number of values by counting punctuation. Parsing first could exhaust memory. */
function holdsTooMany(text: string): boolean {
  if (text.length < LIMITS.yamlValues) return false;
  const mark = /[,:[{\n]/g;
  let marks = 0;
  while (marks < LIMITS.yamlValues && mark.test(text)) marks++;
  return marks === LIMITS.yamlValues;
}

/**
 * Indents closing brackets that start a line, except inside strings. Pasted JSON has its closing
 * bracket level with the key, which most parsers allow but the YAML standard does not.
 */
function withClosersIndented(text: string): string {
  if (!text.match(CLOSER)) return text;
  const indented = text.replace(CLOSER, ' $&');
  let texts: ScalarEvent[];
  try {
    texts = parseEvents(indented, PARSING).filter((event) => event.type === EVENT_ID.SCALAR);
  } catch {
    return indented;
  }
  let next = 0;
  return indented.replace(CLOSER, (line, offset: number) => {
    while ((texts[next]?.valueEnd ?? Infinity) <= offset) next++;
    return (texts[next]?.valueStart ?? Infinity) <= offset ? line.slice(1) : line;
  });
}

function read(source: string): { value: unknown; outline: Outline }[] {
  const events = parseEvents(source, PARSING);
  const outlines = outlinesOf(events, source);
  const values = constructFromEvents(events, { source, schema: SCHEMA, maxTotalMergeKeys: -1 });
  return outlines.map((outline, index) => ({ outline, value: values[index] }));
}

/** The parser may notice a fault only on the line after it. */
function yamlAdvice(linesSoFar: string[]): string {
  if (/^ *\t/.test(linesSoFar.at(-1) ?? '')) return 'Indent with spaces, not tabs.';
  if (linesSoFar.slice(-2).some((line) => line.includes('\u00a0')))
    return 'Replace the no-break space on this line, or the one above, with a plain one.';
  return 'Check the indentation, and put quotes around text that holds ": " or starts with a symbol.';
}
