import { isAlias, isMap, isNode, isPair, isScalar, isSeq, parseAllDocuments } from 'yaml';
import { LIMITS } from '../schema/limits.js';
import type { Path } from '../schema/json.js';
import { messageOf } from '../text/errors.js';
import { type Document, invalid, lineFinder, writtenTwice } from './document.js';

export function parseYamlFile(file: string, text: string): Document {
  const lineAt = lineFinder(text);
  const documents = parseAllDocuments(text, {
    merge: true,
    stringKeys: true,
    prettyErrors: false,
    uniqueKeys: false,
  });
  for (const { errors, warnings } of documents) {
    const [problem] = [...errors, ...warnings];
    if (!problem) continue;
    const line = lineAt(problem.pos[0]);
    const advice = yamlAdvice(text.split('\n')[line - 1] ?? '');
    throw invalid(file, line, `This is not valid YAML: ${problem.message}. ${advice}`);
  }
  const [document, second] = documents.filter(
    ({ contents }) => !isScalar(contents) || contents.value !== null,
  );
  if (second) {
    throw invalid(
      file,
      lineAt(second.range[0]),
      'A second YAML document starts here. Remove the "---" and write one list.',
    );
  }
  if (!document) return { file, value: null, lineOf: () => 1, spellingOf: () => undefined };

  const trap = findTrap(document.contents, text);
  if (trap) throw invalid(file, lineAt(trap.offset), trap.message);

  const find = (path: Path) => {
    let node: unknown = document.contents;
    let offset = document.contents?.range[0] ?? 0;
    for (const key of path) {
      if (isAlias(node)) node = node.resolve(document);
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && item.key.value === key)
        : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const marker = pair?.key ?? node;
      if (isNode(marker)) offset = marker.range?.[0] ?? offset;
    }
    return { node: isAlias(node) ? node.resolve(document) : node, offset };
  };
  try {
    return {
      file,
      value: document.toJS({ maxAliasCount: 10 * LIMITS.scenarios }),
      lineOf: (path) => lineAt(find(path).offset),
      spellingOf: (path) => {
        const { node } = find(path);
        return isScalar(node) ? node.source : undefined;
      },
    };
  } catch (error) {
    throw invalid(
      file,
      1,
      `This is not valid YAML: ${messageOf(error)}. Check its anchors, and put quotes around text that starts with "*".`,
    );
  }
}

/** What would silently lose something that the user wrote. The parser's own check of keys is quadratic. */
function findTrap(node: unknown, text: string): { offset: number; message: string } | undefined {
  if (
    isScalar(node) &&
    node.type === 'PLAIN' &&
    (typeof node.value === 'string' || node.value === null) &&
    node.range
  ) {
    const [offset, end] = node.range;
    const message = 'YAML drops everything from " #" on as a comment. Put quotes around the text.';
    return /^ ?#\d/.test(text.slice(end, end + 3)) ? { offset, message } : undefined;
  }
  const keys = new Set<unknown>();
  for (const item of isMap(node) || isSeq(node) ? node.items : []) {
    if (isPair(item) && isScalar(item.key)) {
      const { value: key, range } = item.key;
      if (keys.has(key))
        return {
          offset: range?.[0] ?? 0,
          message: writtenTwice(String(key)),
        };
      keys.add(key);
    }
    const trap = findTrap(isPair(item) ? item.value : item, text);
    if (trap) return trap;
  }
  return undefined;
}

function yamlAdvice(line: string): string {
  if (/^ *\t/.test(line)) return 'Indent with spaces, not tabs.';
  if (line.includes('\u00a0')) return 'Replace the no-break space on this line with a plain one.';
  return 'Check the indentation, and put quotes around text that holds ": " or starts with a symbol.';
}
