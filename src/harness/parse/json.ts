import {
  findNodeAtLocation,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import { readJson } from '../../schema/json/integers.js';
import { isList, type Path } from '../../schema/json/json.js';
import { messageOf } from '../../text/errors.js';
import { type Document, invalid, lineFinder, writtenTwice } from './document.js';

/** Parses JSON. For JSON Lines, `text` is a single line and `row` is its line number. */
export function parseJsonFile(file: string, text: string, row?: number): Document {
  const lineWithin = lineFinder(text);
  const lineAt = (offset: number) => row ?? lineWithin(offset);
  let value: unknown;
  try {
    value = readJson(text);
  } catch (error) {
    const errors: ParseError[] = [];
    parseTree(text, errors, { disallowComments: true });
    const [first] = errors;
    const cause = first
      ? printParseErrorCode(first.error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : messageOf(error);
    const advice = `JSON allows no comments or trailing commas, and only double quotes.${row ? ' Each line must hold one whole object.' : ''}`;
    throw invalid(file, lineAt(first?.offset ?? 0), `This is not valid JSON: ${cause}. ${advice}`);
  }

  const twice = findRepeatedKey(text, value);
  if (twice) throw invalid(file, lineAt(twice.offset), twice.message);

  // A world file is large and its line numbers are rarely needed, so build the syntax tree lazily.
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

/**
 * Finds a duplicate key, which `JSON.parse` silently overwrites. Comparing key counts first avoids
 * a slow second parse.
 */
export function findRepeatedKey(
  text: string,
  value: unknown,
): { offset: number; message: string } | undefined {
  const written = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[^":]+/g, '').length;
  if (written === countKeys(value)) return undefined;
  const open: Set<string>[] = [];
  const found: { offset: number; message: string }[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, offset) {
      if (open.at(-1)?.has(key)) found.push({ offset, message: writtenTwice(key) });
      open.at(-1)?.add(key);
    },
  });
  return found[0];
}

function countKeys(root: unknown): number {
  let keys = 0;
  for (const unvisited = [root]; unvisited.length > 0;) {
    const value = unvisited.pop();
    if (typeof value !== 'object' || value === null) continue;
    const items: unknown[] = Object.values(value);
    if (!isList(value)) keys += items.length;
    for (const item of items) unvisited.push(item);
  }
  return keys;
}
