import { child } from '../schema/json/json.js';
import { messageOf } from '../text/errors.js';

/** A stack frame in one of a scratch folder's checkouts. */
const REPO_FRAME =
  /^\s+at .*[/\\]dystopic-\w{6}-\d+-\w{6}[/\\]\d+[/\\](?!.*node_modules)(.+?:\d+):\d+\)?$/m;

/** The message of an error from repo code, with the file and line in the repo that threw it. */
export function describeThrown(error: unknown): string {
  const place = REPO_FRAME.exec(String(child(error, 'stack')))?.[1];
  return messageOf(error) + (place === undefined ? '' : ` (at ${place})`);
}

/**
 * An error's message with its root cause. SDKs say only "Connection error", and keep the address in
 * the cause.
 */
export function withRootCause(error: unknown): string {
  let root = error;
  for (let depth = 0; depth < 8 && child(root, 'cause'); depth++) root = child(root, 'cause');
  return messageOf(error) + (root === error ? '' : ` (${messageOf(root)})`);
}

/** Whether a message is Node's error for an import that it cannot resolve. */
export function isMissingModule(message: string): boolean {
  return /Cannot find (package|module)/.test(message);
}
