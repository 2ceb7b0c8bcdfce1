import { constructFromEvents, CORE_SCHEMA, mergeTag, parseEvents, YAMLException } from 'js-yaml';
import type { Path } from '../schema/json.js';
import { LIMITS } from '../schema/limits.js';
import { type Document, invalid, lineFinder } from './document.js';
import { type Outline, outlinesOf, Trap } from './yaml-outline.js';

export function parseYamlFile(file: string, text: string): Document {
  const lineAt = lineFinder(text);
  let documents: { value: unknown; outline: Outline }[];
  try {
    documents = read(text);
  } catch (error) {
    if (error instanceof Trap) throw invalid(file, lineAt(error.offset), error.message);
    if (!(error instanceof YAMLException)) throw error;
    const line = (error.mark?.line ?? 0) + 1;
    const advice = yamlAdvice(text.split('\n')[line - 1] ?? '');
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
      found = found?.children?.get(key);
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

function read(source: string): { value: unknown; outline: Outline }[] {
  // What is only a little too deep gets the message that names our own limit.
  const events = parseEvents(source, { maxDepth: 10 * LIMITS.nesting });
  const outlines = outlinesOf(events, source);
  const schema = CORE_SCHEMA.withTags(mergeTag);
  const values = constructFromEvents(events, { source, schema, maxTotalMergeKeys: -1 });
  return outlines.map((outline, index) => ({ outline, value: values[index] }));
}

function yamlAdvice(line: string): string {
  if (/^ *\t/.test(line)) return 'Indent with spaces, not tabs.';
  if (line.includes('\u00a0')) return 'Replace the no-break space on this line with a plain one.';
  return 'Check the indentation, and put quotes around text that holds ": " or starts with a symbol.';
}
