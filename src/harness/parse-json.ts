import {
  findNodeAtLocation,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import type { Path } from '../schema/json.js';
import { messageOf } from '../text/errors.js';
import { type Document, invalid, lineFinder } from './document.js';

export function parseJsonFile(file: string, text: string, firstLine = 1): Document {
  const lineWithin = lineFinder(text);
  const lineAt = (offset: number) => firstLine - 1 + lineWithin(offset);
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
