import { child } from '../schema/json/json.js';
import { messageOf } from '../text/errors.js';

/** A stack frame in one of a scratch folder's checkouts. */
const REPO_FRAME =
  /^\s+at .*[/\\]dystopic-\w{6}-\d+-\w{6}[/\\]\d+[/\\](?!.*node_modules)(.+?:\d+):\d+\)?$/m;

/** An error of repo code, with the one line of its stack that the user can act on. */
export function describeThrown(error: unknown): string {
  const place = REPO_FRAME.exec(String(child(error, 'stack')))?.[1];
  return messageOf(error) + (place === undefined ? '' : ` (at ${place})`);
}

/** SDKs say "Connection error", and keep the address in a cause. */
export function withRootCause(error: unknown): string {
  let root = error;
  for (let depth = 0; depth < 8 && child(root, 'cause'); depth++) root = child(root, 'cause');
  return messageOf(error) + (root === error ? '' : ` (${messageOf(root)})`);
}
