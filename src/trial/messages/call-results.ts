import { child, isList, isRecord } from '../../schema/json/json.js';
import { decode } from './call-arguments.js';
import { Fields, KEYS } from './fields.js';

const ERROR_KEYS = ['error', 'errortext', 'exception'];
const ERROR_FLAGS = ['iserror', 'toolcallerror'];
const FAILED_STATE =
  /^(output-|outcome_)?(error|failed|denied|incomplete|interrupted|retried|skipped|deadline_exceeded)$/i;
const ERROR_KIND = /^(error(_text|_json)?|execution_denied|retry_prompt)$|(tool|result)_error$/;
/** What frameworks tell the model when a tool throws, in formats that have no error flag. */
const ERROR_TEXT =
  /^(Call id: .*\n)?(Error(:| (executing|invoking|calling) )|An error occurred while (running the tool|invoking the function|parsing tool arguments)|I encountered an error while trying to use the tool)/;

/** Whether a part holds a tool's output, or says that the tool failed. */
export function hasResult(fields: Fields): boolean {
  return fields.has(...KEYS.output) || isMarkedFailed(fields);
}

/** What the tool answered, as the proxy would record it: a failure has an `error`. */
export function responseOf(fields: Fields): unknown {
  const written = fields.get(...KEYS.output);
  const output = unwrapped(written) ?? null;
  if (child(output, 'error')) return output;
  // Gemini wants an object, so anything else goes under one of these keys.
  const inner = unwrapped(new Fields(output).get('result', 'output', 'content'));
  const hasFailed = isMarkedFailed(fields) || [written, output].some(isError);
  if (!hasFailed && !(isRecord(output) && Object.keys(output).length === 1 && isError(inner)))
    return output;
  const causes = [fields.get(...ERROR_KEYS), output];
  return { error: causes.find((cause) => cause && cause !== true) ?? true };
}

function isMarkedFailed(fields: Fields): boolean {
  return (
    ERROR_KEYS.some((key) => Boolean(fields.get(key))) ||
    ERROR_FLAGS.some((key) => fields.get(key) === true) ||
    ['status', 'state', 'outcome'].some((key) => FAILED_STATE.test(fields.text(key) ?? '')) ||
    ERROR_KIND.test(fields.kind)
  );
}

/**
 * Stricter than `isMarkedFailed`, because in a tool's own output `status: failed` may describe a
 * payment.
 */
function isError(output: unknown): boolean {
  if (typeof output === 'string') return ERROR_TEXT.test(output);
  const fields = new Fields(output);
  return (
    Boolean(fields.get('error')) ||
    fields.get('iserror') === true ||
    fields.text('status') === 'error' ||
    ERROR_KIND.test(fields.kind)
  );
}

/** Takes an output out of the content block that carries it. */
function unwrapped(written: unknown): unknown {
  if (typeof written === 'string') return decode(written.replace(/^Observation:\s*/, ''));
  const isOnlyItem = isList(written) && written.length === 1;
  const block = new Fields(isOnlyItem ? written[0] : written);
  const isBlock = /^(error_|input_|output_)?(text|json|content|document)(_block)?$/.test(
    block.kind,
  );
  // Bedrock's blocks have no type, and Cohere's outputs are a list of objects.
  if (!isBlock && !(isOnlyItem && (block.has('text', 'json') || isError(written[0]))))
    return decode(written);
  const content = block.get('text', 'json', 'value') ?? block.inside('document').get('data');
  if (content === undefined) return isOnlyItem ? written[0] : written;
  return unwrapped(content);
}
