// Tells a bug in a handler from an error that it throws on purpose to reject a call. If a bug were
// returned to the agent as the tool's answer, both sides would fail alike, which could hide a
// regression.
import { describeThrown } from '../../process/thrown.js';

/** What the language and Node throw. `fetch` fails with a TypeError. */
const BUILT_IN = [
  TypeError,
  ReferenceError,
  SyntaxError,
  RangeError,
  URIError,
  EvalError,
  AggregateError,
  DOMException,
];

const NETWORK_CODE =
  /^(ECONN[A-Z]+|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|E(HOST|NET)UNREACH|EPIPE|UND_ERR_\w+)$/;
const LIBRARY_CODE = /^(ERR_ASSERTION|(ERR_)?MODULE_NOT_FOUND|(ERR_)?SQLITE_\w+)$/;
const THROWN_INSIDE_NODE = /^ +at (.* \()?node:/;

/** A bug that has been described already, in the thread that ran the handler. */
export class HandlerBug extends Error {}

/** Completes "the tool broke: …". Returns undefined for a deliberate rejection. */
export function describeBug(thrown: unknown): string | undefined {
  if (thrown instanceof HandlerBug) return thrown.message;
  if (!isBug(thrown)) return undefined;
  const kind = thrown instanceof Error ? `${thrown.name}: ` : '';
  const description = describeThrown(thrown);
  const advice = description.includes('BigInt')
    ? 'Integers too large for a JavaScript number reach a handler as a BigInt. Convert them with Number() or String().'
    : 'Fix the handler. To reject a call on purpose, throw a plain Error.';
  return `its handler threw ${kind}${description}\n${advice}`;
}

function isBug(thrown: unknown): boolean {
  if (thrown === undefined || thrown === null) return true;
  if (!(thrown instanceof Error)) return false;
  const { name, message, code = '', syscall, stack } = thrown as NodeJS.ErrnoException;
  const [firstFrame = ''] = /^ +at .*/m.exec(String(stack)) ?? [];
  return (
    BUILT_IN.some((kind) => thrown instanceof kind) ||
    name === 'AssertionError' ||
    syscall !== undefined ||
    LIBRARY_CODE.test(code) ||
    THROWN_INSIDE_NODE.test(firstFrame) ||
    // A misuse of `world`, such as keeping it from an earlier call.
    message.startsWith('[Immer]') ||
    isNetworkFailure(thrown)
  );
}

/** Searches the causes too, since HTTP clients wrap network errors in their own classes. */
function isNetworkFailure(error: unknown, depth = 0): boolean {
  if (!(error instanceof Error) || depth > 8) return false;
  const { code = '', cause } = error as NodeJS.ErrnoException;
  return NETWORK_CODE.test(code) || isNetworkFailure(cause, depth + 1);
}
