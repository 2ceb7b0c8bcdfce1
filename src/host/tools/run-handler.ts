import { relative } from 'node:path';
import type { World } from '../../schema/config/fields.js';
import { toJson } from '../../schema/json/json.js';
import { messageOf } from '../../text/errors.js';
import { type Answered, decline } from './answer.js';
import { describeBug } from './handler-bug.js';
import type { Handler } from '../modules.js';
import type { HostSetup } from '../protocol.js';
import { draftOf, finishDraft } from '../world.js';

/**
 * Runs a handler. A deliberate error becomes the call's response and changes nothing. A bug is
 * rethrown, and ends the review.
 */
export async function runHandler(
  handler: Handler,
  args: Record<string, unknown>,
  world: World,
  setup: HostSetup,
): Promise<Answered> {
  const draft = draftOf(world);
  let response: unknown;
  try {
    // The handler gets a copy of the arguments, so that it cannot alter those in the trace.
    response = await handler(toJson(args), { world: draft });
  } catch (error) {
    const bug = describeUnsentFile(error, setup) ?? describeBug(error);
    if (bug !== undefined) throw new Error(bug, { cause: error });
    return decline('handler', messageOf(error), world);
  }
  // The response may point into the draft, so it is copied before the draft ends.
  return { via: 'handler', response: toJson(response), world: finishDraft(draft) };
}

/** On the platform, a file of the repository is missing unless it was uploaded. */
function describeUnsentFile(
  error: unknown,
  { checkouts, repositoryFiles }: HostSetup,
): string | undefined {
  const { code, path } = Object(error) as NodeJS.ErrnoException;
  if (code !== 'ENOENT' || typeof path !== 'string' || !repositoryFiles) return undefined;
  const unsent = Object.values(checkouts)
    .map((root) => relative(root, path))
    .find((read) => repositoryFiles.some((file) => `${file}/`.startsWith(`${read}/`)));
  return unsent === undefined
    ? undefined
    : `it reads ${unsent}, which was not uploaded to the platform. Add it with "odyssey push --file <glob>".`;
}
