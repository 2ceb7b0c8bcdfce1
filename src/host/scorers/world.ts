import type { World } from '../../schema/config/fields.js';
import type { ScorerOf } from '../../schema/harness.js';
import {
  child,
  type Difference,
  differences,
  mismatches,
  showPath,
  showValue,
  toJson,
} from '../../schema/json/json.js';
import type { ToolCall } from '../../schema/trace.js';
import { count } from '../../text/phrases.js';
import type { Session } from '../session.js';

export function scoreState(
  { entity_type: type, id, matches }: ScorerOf<'state'>,
  world: World,
): string | undefined {
  const entity = child(child(world, type), id);
  if (entity === undefined) return `there is no ${showPath([type, id])}`;
  return describeWrong(mismatches(matches, toJson(entity), [type, id]));
}

export function scoreUnchanged(
  { entity_type: type }: ScorerOf<'state_unchanged'>,
  changes: Difference[],
): string | undefined {
  const relevant = changes.filter(({ path }) => type === undefined || path[0] === type);
  return describeFirst(relevant, ({ path, before, after }) => {
    if (before === undefined) return `${showPath(path)} was added`;
    if (after === undefined) return `${showPath(path)} was removed`;
    return `${showPath(path)} changed from ${showValue(before)} to ${showValue(after)}`;
  });
}

export async function scoreReplay(
  { actions }: ScorerOf<'state_equals_replay'>,
  session: Session,
): Promise<string | undefined> {
  let expected = session.initialWorld;
  for (const { name, args } of actions) {
    const result = await session.replay(name, args, expected);
    // If a failed action counted as no change, an agent that did nothing would pass.
    if (result.via === 'refused') throw new Error(result.message);
    if (result.declined !== undefined && result.via !== 'ledger_read')
      throw new Error(`its action ${name} failed: ${result.declined}`);
    expected = result.world;
  }
  return describeWrong(differences(expected, session.world));
}

/**
 * Returns a failure reason if the agent reports a write that bypassed the proxy. The world lacks
 * that write, so a state check cannot pass on it.
 */
export async function describeUnseenWrite(
  session: Session,
  calls: ToolCall[],
): Promise<string | undefined> {
  const write = await session.findUnseenWrite(calls);
  return (
    write &&
    `the agent's messages show a call of ${write.name} that never reached the proxy, so the world lacks that change`
  );
}

function describeWrong(found: Difference[]): string | undefined {
  return describeFirst(found, ({ path, before: expected, after: actual }) => {
    if (actual === undefined && typeof expected === 'object') return `${showPath(path)} is missing`;
    if (expected === undefined && typeof actual === 'object')
      return `${showPath(path)} should not exist`;
    return `${showPath(path)} is ${showValue(actual)}, expected ${showValue(expected)}`;
  });
}

/**
 * Describes the shallowest difference, which is usually the most telling: a status, say, rather
 * than an amount deep in a history.
 */
function describeFirst(
  found: Difference[],
  describe: (one: Difference) => string,
): string | undefined {
  const [first, ...rest] = [...found].sort((one, other) => one.path.length - other.path.length);
  return (
    first &&
    describe(first) + (rest.length > 0 ? ` (and ${count(rest.length, 'more difference')})` : '')
  );
}
