import {
  type Code,
  toolBehaviour,
  type Harness,
  type Scenario,
  type Tool,
} from '../../schema/harness.js';
import { canonicalJson, child, isList, isRecord, same } from '../../schema/json/json.js';
import { differsOnlyInWording } from '../sides.js';

/**
 * A three-way merge that gives the harness after head is merged: `trusted`, plus what head changed
 * since `start`. Head wins any conflict.
 */
export function mergeHarness(start: Harness, trusted: Harness, head: Harness): Harness {
  const setting = <Key extends keyof Harness>(key: Key) =>
    mergeValues(start[key], trusted[key], head[key]) as Harness[Key];
  const setup = mergeValues(start.source.setup, trusted.source.setup, head.source.setup) as
    string | undefined;
  return {
    source: { ...head.source, setup },
    code: mergeCode(start, trusted, head),
    tools: mergeItems([start.tools, trusted.tools, head.tools], ({ name }) => name, isSameTool),
    scenarios: mergeItems(
      [start.scenarios, trusted.scenarios, head.scenarios],
      ({ name }) => name,
      isSameScenario,
    ),
    constraints: mergeItems(
      [start.constraints, trusted.constraints, head.constraints],
      canonicalJson,
      () => true,
    ),
    world: setting('world'),
    ledger: setting('ledger'),
    models: setting('models'),
    suites: setting('suites'),
    gate: setting('gate'),
    paths: setting('paths'),
    runTimeoutS: setting('runTimeoutS'),
    setupTimeoutS: setting('setupTimeoutS'),
  };
}

export function isSameScenario(one: Scenario, other: Scenario): boolean {
  return one === other || same({ ...one, location: other.location }, other);
}

export function isSameTool(one: Tool, other: Tool): boolean {
  return (
    same(toolBehaviour(one), toolBehaviour(other)) &&
    differsOnlyInWording(one.input_schema, other.input_schema)
  );
}

function mergeValues(start: unknown, trusted: unknown, head: unknown): unknown {
  if (same(start, head)) return trusted;
  if (same(start, trusted)) return head;
  if (isTextList(trusted) && isTextList(head)) {
    const was = new Set(isTextList(start) ? start : []);
    return [...new Set([...trusted, ...head])].filter(
      (item) => !was.has(item) || (trusted.includes(item) && head.includes(item)),
    );
  }
  if (!isRecord(trusted) || !isRecord(head)) return head;
  const merged = [...new Set([...Object.keys(trusted), ...Object.keys(head)])].map(
    (key) => [key, mergeValues(child(start, key), child(trusted, key), child(head, key))] as const,
  );
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

function mergeItems<Item>(
  [start, trusted, head]: [Item[], Item[], Item[]],
  nameOf: (item: Item) => string,
  isSame: (one: Item, other: Item) => boolean,
): Item[] {
  const byName = (items: Item[]) => new Map(items.map((item) => [nameOf(item), item]));
  const [before, onTrusted, onHead] = [byName(start), byName(trusted), byName(head)];
  const isHeads = (item: Item) => {
    const was = before.get(nameOf(item));
    return was === undefined || !isSame(was, item);
  };
  return [
    ...trusted.flatMap((item) => {
      const theirs = onHead.get(nameOf(item));
      if (theirs === undefined) return before.has(nameOf(item)) ? [] : [item];
      return [isHeads(theirs) ? theirs : item];
    }),
    ...head.filter((item) => !onTrusted.has(nameOf(item)) && isHeads(item)),
  ];
}

/**
 * Takes from head only the handlers and scorers that head changed. The rest load from the base
 * branch's checkout, so that an edit which the import scan missed cannot affect them.
 */
function mergeCode(start: Harness, trusted: Harness, head: Harness): Map<string, Code> {
  const changed = [...head.code].filter(
    ([key, { files }]) =>
      !trusted.code.has(key) ||
      start.source.setup !== head.source.setup ||
      [start, trusted].every(({ code }) => !same(code.get(key)?.files, files)),
  );
  return new Map([...trusted.code, ...changed]);
}

function isTextList(value: unknown): value is string[] {
  return isList(value) && value.every((item) => typeof item === 'string');
}
