import { isRecord, type Path } from '../../schema/json/json.js';
import { LIMITS } from '../../schema/limits.js';
import { clip, listSome, oneLine } from '../../text/phrases.js';
import { type Document, invalid, tooManyScenarios } from '../parse/document.js';
import { bodyOf } from './body.js';
import { CellError } from './cells.js';
import { type Heading, readHeader } from './header.js';
import { placeOf, readTable, type Row, rowAndColumn } from './rows.js';

const LONGEST_DERIVED_NAME = 60;

const FORMULA_ERROR = /^#(NAME\?|N\/A|(REF|VALUE|DIV\/0|NUM|NULL|ERROR)!)$/;

type Fields = Record<string, unknown>;

/** Reads a CSV file as the list of scenarios that YAML would give. */
export function parseSheet(file: string, text: string): Document {
  const table = readTable(file, text);
  const { headings, ignored } = readHeader(file, table);

  const filled = bodyOf(file, table, headings);
  const hasContent = ({ cells }: Row) =>
    headings.some(({ isContent, index }) => isContent && cells[index]);
  const rows = filled.filter(hasContent);
  if (rows.length > LIMITS.scenarios) throw tooManyScenarios(file);
  const named = headings.find(({ path }) => path[0] === 'name');
  const skipped = [
    ...table.above.filter(({ cells }) => cells.filter(Boolean).length > 1),
    ...filled.filter((row) => !hasContent(row) && row.cells[named?.index ?? 0]),
  ];
  const dropped: string[] = [];
  const scenarios = rows.map((row) => readRow(file, row, headings, dropped));
  nameUnnamedScenarios(scenarios);

  const rowAt = ([index]: Path) => rows[Number(index)] ?? table.header;
  const notes = [
    ...(ignored.length > 0 ? [`these columns: ${listSome(ignored, 10)}`] : []),
    ...(skipped.length > 0
      ? [
          `these rows, which hold no scenario: ${listSome(skipped.map(({ number }) => String(number)))}`,
        ]
      : []),
    ...(dropped.length > 0 ? [`non-numeric values in ${listSome(dropped)}`] : []),
  ];
  return {
    file,
    value: scenarios,
    lineOf: (path) => rowAt(path).line,
    spellingOf: () => undefined,
    placeOf(path) {
      const heading = headings.findLast((each) =>
        each.path.every((key, at) => key === path[at + 1]),
      );
      return placeOf(rowAt(path), heading?.title);
    },
    note: notes.length > 0 ? `In ${file}, ignored ${notes.join('; and ')}.` : undefined,
  };
}

function readRow(file: string, row: Row, headings: Heading[], dropped: string[]): Fields {
  const scenario: Fields = {};
  for (const heading of headings) {
    const cell = row.cells[heading.index];
    if (!cell) continue;
    try {
      if (heading.isContent && FORMULA_ERROR.test(cell))
        throw new CellError(
          `${cell} is a spreadsheet formula error. Type the text again, with ' before it.`,
        );
      const value = heading.read(cell);
      const [field, inner] = heading.path;
      const addition = inner === undefined ? value : { [inner]: value };
      if (value === undefined) dropped.push(`row ${rowAndColumn(row, heading.title)}`);
      else scenario[field] = field in scenario ? joined(scenario[field], addition) : addition;
    } catch (error) {
      if (!(error instanceof CellError)) throw error;
      throw invalid(file, row.line, `${placeOf(row, heading.title)}: ${error.message}`);
    }
  }
  return scenario;
}

/** Merges the values of several columns that each set part of `conversation`. */
function joined(one: unknown, other: unknown): Fields {
  if (isRecord(one) && isRecord(other) && Object.keys(other).every((key) => !(key in one)))
    return { ...one, ...other };
  throw new CellError(
    'Another column in this row sets the same conversation setting. Clear one of them.',
  );
}

/**
 * Names each unnamed scenario after the user's message. A row number would change whenever a row is
 * inserted above it.
 */
function nameUnnamedScenarios(scenarios: Fields[]): void {
  const uses = new Map<string, number>();
  for (const scenario of scenarios) {
    const said = scenario.user_instruction ?? scenario.user_goal;
    if (scenario.name !== undefined || typeof said !== 'string') continue;
    const name = clip(oneLine(said), LONGEST_DERIVED_NAME);
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    scenario.name = use === 1 ? name : `${name} (${use})`;
  }
}
