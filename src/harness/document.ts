import {
  findNodeAtLocation,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import {
  isAlias,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
} from 'yaml';
import { nestsDeeperThan, type Path } from '../schema/json.js';
import { LIMITS, megabytes } from '../schema/limits.js';
import { PreflightError } from '../schema/preflight.js';
import { messageOf } from '../text/phrases.js';

/** A parsed harness file that remembers where each value was written. */
export interface Document {
  file: string;
  value: unknown;
  /** The line of the deepest part of `path` that exists. */
  lineOf(path: Path): number;
  /** A number or boolean exactly as it was typed: `007`, not 7. */
  spellingOf(path: Path): string | undefined;
}

export function parseDocument(file: string, bytes: Buffer): Document {
  const start = { file, line: 1 };
  if (/\.(csv|tsv|jsonl|ndjson)$/i.test(file)) {
    throw new PreflightError(
      'not_supported',
      'This format is not supported. Save the file as YAML or JSON.',
      start,
    );
  }
  if (bytes.length > LIMITS.harnessFileBytes) {
    const limit = megabytes(LIMITS.harnessFileBytes);
    throw new PreflightError(
      'limit_exceeded',
      `The file is over the limit of ${limit}. Make it smaller.`,
      start,
    );
  }
  const text = decode(file, bytes).replace(/\r\n?/g, '\n');
  const document = /\.json$/i.test(file) ? parseJsonFile(file, text) : parseYamlFile(file, text);
  if (nestsDeeperThan(LIMITS.nesting, document.value)) {
    throw new PreflightError(
      'limit_exceeded',
      `Values nest deeper than the limit of ${LIMITS.nesting}. Flatten them.`,
      start,
    );
  }
  return document;
}

function decode(file: string, bytes: Buffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw invalid(file, 1, 'The file is not UTF-8 text. Save it again as UTF-8.');
  }
}

function parseJsonFile(file: string, text: string): Document {
  const lineAt = lineFinder(text);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const errors: ParseError[] = [];
    parseTree(text, errors, { disallowComments: true });
    const [first] = errors;
    const cause = first
      ? printParseErrorCode(first.error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : messageOf(error);
    const advice = 'JSON allows no comments or trailing commas, and only double quotes.';
    throw invalid(file, lineAt(first?.offset ?? 0), `This is not valid JSON: ${cause}. ${advice}`);
  }

  // A world is large and rarely asked for a line, so positions are found on demand.
  let tree: Node | undefined;
  const nodeAt = (path: Path): Node | undefined => {
    tree ??= parseTree(text);
    return tree && (findNodeAtLocation(tree, [...path]) ?? nodeAt(path.slice(0, -1)));
  };
  return {
    file,
    value,
    lineOf: (path) => lineAt(nodeAt(path)?.offset ?? 0),
    spellingOf: (path) => {
      const node = nodeAt(path);
      return node && text.slice(node.offset, node.offset + node.length);
    },
  };
}

function parseYamlFile(file: string, text: string): Document {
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
          message: `"${String(key)}" is written twice. Remove one, or join the two.`,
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

function lineFinder(text: string): (offset: number) => number {
  let counter: LineCounter | undefined;
  return (offset) => {
    if (!counter) {
      counter = new LineCounter();
      for (const { index } of text.matchAll(/(?<![^\n])/g)) counter.addNewLine(index);
    }
    return counter.linePos(offset).line;
  };
}

function invalid(file: string, line: number, message: string): PreflightError {
  return new PreflightError('config_invalid', message, { file, line });
}
