// Tells a bug in a handler from a refusal that it throws on purpose. Given to the agent as the
// tool's answer, a bug would hit both sides alike and hide whatever the call should have done.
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

/** Completes "the tool broke: …", or gives nothing for a refusal. */
export function describeBug(thrown: unknown): string | undefined {
  if (thrown instanceof HandlerBug) return thrown.message;
  if (!isBug(thrown)) return undefined;
  const kind = thrown instanceof Error ? `${thrown.name}: ` : '';
  const description = describeThrown(thrown);
  const advice = description.includes('BigInt')
    ? 'An integer that a number would round reaches a handler as a BigInt. Convert it with Number() or String().'
    : 'Fix the handler. To turn a call down on purpose, throw a plain Error.';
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

/** HTTP clients wrap it in an error class of their own. */
function isNetworkFailure(error: unknown, depth = 0): boolean {
  if (!(error instanceof Error) || depth > 8) return false;
  const { code = '', cause } = error as NodeJS.ErrnoException;
  return NETWORK_CODE.test(code) || isNetworkFailure(cause, depth + 1);
}
