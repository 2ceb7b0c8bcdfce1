import { outageIn, saysNoCredit } from '../../model/errors/provider-error.js';
import { ProviderOutage } from '../../model/question.js';
import { withRootCause } from '../../process/thrown.js';
import type { World } from '../../schema/config/fields.js';
import { writeJson } from '../../schema/json/integers.js';
import { jsonOrText } from '../../schema/json/json.js';
import { clip, oneLine } from '../../text/phrases.js';
import type { Answered } from './answer.js';

/**
 * Statuses that mean that the URL is set up wrong. If the agent got them as responses, both sides
 * would fail alike, and the review would pass without testing anything.
 */
const UNUSABLE = [401, 403, 405, 407];

/** Sends the arguments, and nothing else of the trial, to a real service. */
export async function forward(
  name: string,
  url: string,
  args: unknown,
  world: World,
  timeoutS: number,
): Promise<Answered> {
  const { fetchViaProxy } = await import('../../process/fetch.js');
  const subject = `The service behind the tool "${name}"`;
  const signal = AbortSignal.timeout(Math.ceil(timeoutS * 1000));
  const { ok, status, headers, text } = await fetchViaProxy(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: writeJson(args),
    redirect: 'manual',
    signal,
  })
    .then(async (reply) => ({
      ok: reply.ok,
      status: reply.status,
      headers: reply.headers,
      text: await reply.text(),
    }))
    .catch((error: unknown) => {
      if (outageIn(error) || signal.aborted)
        throw new ProviderOutage({
          cause: 'unreachable',
          reason: `${subject} did not answer: ${withRootCause(error)}`,
        });
      throw new Error(`its passthrough_url cannot be called: ${withRootCause(error)}`);
    });
  if (ok) return { via: 'passthrough', response: jsonOrText(text), world };
  const said = text.trim() === '' ? '.' : `: ${clip(oneLine(text), 300)}`;
  // A tool may well answer 402 for a customer's payment, and that is for the agent to handle.
  const isAnswer = status === 402 && !saysNoCredit(text);
  const outage = isAnswer ? undefined : outageIn({ status, headers, body: text });
  if (outage)
    throw new ProviderOutage({ ...outage, reason: `${subject} answered ${status}${said}` });
  if (status >= 500) throw new Error(`its passthrough_url answered ${status}${said}`);
  if (status < 400 || UNUSABLE.includes(status))
    throw new Error(
      `its passthrough_url answered ${status}. The URL must accept a plain POST, with no redirect or login.`,
    );
  return {
    via: 'passthrough',
    response: { error: { code: status, message: clip(text, 10_000) } },
    world,
    warning: `${subject} answered ${status}.`,
  };
}
