import { withRootCause } from '../process/thrown.js';
import type { World } from '../schema/fields.js';
import { jsonOrText } from '../schema/json.js';
import { clip } from '../text/phrases.js';
import { type Answered, Outage } from './answer.js';

/** A plain 500 may be the fault of the agent's arguments. */
const BUSY = [429, 502, 503, 504];

/** Sends the arguments, and nothing else of the trial, to a real service. */
export async function forward(
  name: string,
  url: string,
  args: unknown,
  world: World,
  timeoutS: number,
): Promise<Answered> {
  const { fetchViaProxy } = await import('../process/fetch.js');
  const subject = `The service behind the tool "${name}"`;
  const { ok, status, text } = await fetchViaProxy(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(args),
    redirect: 'manual',
    signal: AbortSignal.timeout(Math.ceil(timeoutS * 1000)),
  })
    .then(async (reply) => ({ ok: reply.ok, status: reply.status, text: await reply.text() }))
    .catch((error: unknown) => {
      throw new Outage(`${subject} did not answer: ${withRootCause(error)}`);
    });
  if (ok) return { via: 'passthrough', response: jsonOrText(text), world };
  if (BUSY.includes(status)) throw new Outage(`${subject} answered ${status}.`);
  // Given to the agent, these would fail both sides alike, and the review would pass unchecked.
  if (status < 400 || status === 401 || status === 405)
    throw new Error(
      `its passthrough_url answered ${status}. It must take a POST as it is, with no redirect or login.`,
    );
  return {
    via: 'passthrough',
    response: { error: { code: status, message: clip(text, 10_000) } },
    world,
  };
}
