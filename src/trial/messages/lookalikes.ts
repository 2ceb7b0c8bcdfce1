// Finds values that look like tool calls in formats that we cannot parse, so that a missed call is
// reported instead of ignored.
import { isList, isRecord, type Path } from '../../schema/json/json.js';
import { Fields, KEYS, plainKey } from './fields.js';
import { type Call, describeCall, isDefinition } from './parts.js';

export interface Lookalike {
  is: 'lookalike';
  path: Path;
  /**
   * A best guess at the call. SDKs keep raw copies of calls, and this lets a copy be recognised.
   */
  call?: Call;
}

const CALL_KEY =
  /((tool|function)s?(call|use|invocation|request|execution|run)s?|toolsused|toolscalled|(used|called)tools|invocationinput|^calls|^invocations?|^invoke)$/;
const CALL_KIND =
  /^(on_)?(tool|function|action|call|invoke|invocation)$|(tool|function)_?(call|use|request|invocation|invoked|execution|start|run)/;
/**
 * Keys that hold no calls of this turn: tool definitions, counts, earlier messages, calls that
 * never ran, and data that a tool or the model returned.
 */
const NO_CALLS_KEY =
  /^(tool(choice|useresult|config|origin)|((source|target)?agent)|.*usage(metadata)?|invalidtoolcalls|error|artifact|parsed|structured(output|response|content)|observations|actionoutput|modelinputmessages)$/;
/** Types that are not calls. An approval request, for one, only repeats or announces a call. */
const NO_CALLS_KIND = /approval|^(invalid|incomplete)_|^tool_(use_summary|progress)$|list_tools/;

export function holdsNoCall(fields: Fields): boolean {
  return NO_CALLS_KIND.test(fields.kind);
}

/** Whether a value declares itself a call, or has a tool's name and arguments. */
export function looksLikeCall(fields: Fields): boolean {
  if (isDefinition(fields) || isDefinition(fields.inside('function'))) return false;
  return (
    [fields.kind, fields.role].some((word) => CALL_KIND.test(word)) ||
    fields.text('tool', 'toolname', 'functionname', 'function') !== undefined ||
    (fields.text('name', 'action', 'method', 'fn', 'op', 'call') !== undefined &&
      fields.has(...KEYS.args, 'actioninput'))
  );
}

export function lookalike(fields: Fields, path: Path): Lookalike {
  const name = fields.text(...KEYS.name) ?? fields.inside('function').text('name') ?? '';
  return { is: 'lookalike', path, call: describeCall(name, fields) };
}

/** Searches `value`, which is found at `path`. The last key of `path` hints at what it holds. */
export function lookalikesIn(value: unknown, path: Path): Lookalike[] {
  const key = plainKey(String(path.findLast((each) => typeof each === 'string')));
  if (NO_CALLS_KEY.test(key)) return [];
  if (isList(value)) return value.flatMap((item, index) => lookalikesIn(item, [...path, index]));
  if (!isRecord(value))
    return CALL_KEY.test(key) && typeof value === 'string' && /\w/.test(value) && value !== 'auto'
      ? [{ is: 'lookalike', path }]
      : [];
  const fields = new Fields(value);
  if (holdsNoCall(fields) || Object.keys(value).length === 0) return [];
  const isOffered = /^(tools|functions)$/.test(key) && !fields.has(...KEYS.args);
  if (isOffered || isDefinition(fields)) return [];
  const isSuspect = CALL_KEY.test(key) || looksLikeCall(fields);
  if (isSuspect && (fields.has(...KEYS.name, ...KEYS.callId, 'function') || CALL_KEY.test(key)))
    return [lookalike(fields, path)];
  const inside = Object.entries(value).flatMap(([name, item]) =>
    lookalikesIn(item, [...path, name]),
  );
  return isSuspect && inside.length === 0 ? [lookalike(fields, path)] : inside;
}
