import { isList } from '../schema/json.js';
import type { Outage } from '../schema/trial.js';

const UNREACHABLE_CODE =
  /^(ECONNREFUSED|ECONNRESET|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_(SOCKET|(CONNECT|HEADERS|BODY)_TIMEOUT))$/;
const UNREACHABLE_CLASS =
  /^(API(Connection|Timeout|ConnectionTimeout)Error|(Connect|Read)Timeout)$/;

/** Whether an error means that a provider was busy or out of reach, going by what the SDKs throw. */
export function outageIn(error: unknown, depth = 0): Omit<Outage, 'reason'> | undefined {
  if (typeof error !== 'object' || error === null || depth > 8) return undefined;
  const fields = error as Record<string, unknown>;
  const status = [fields.status, fields.statusCode, fields.status_code].find(
    (value) => typeof value === 'number',
  );
  if (status !== undefined && (status === 429 || (status >= 500 && status < 600)))
    return { cause: 'busy' };

  const className = (fields.constructor as { name?: string } | undefined)?.name;
  if (
    [fields.name, className].some(
      (name) => typeof name === 'string' && UNREACHABLE_CLASS.test(name),
    )
  )
    return { cause: 'unreachable' };
  if (typeof fields.code === 'string' && UNREACHABLE_CODE.test(fields.code))
    return { cause: 'unreachable' };

  // Of several attempts, the last one decides.
  const last = fields.lastError ?? (isList(fields.errors) ? fields.errors.at(-1) : undefined);
  return outageIn(fields.cause, depth + 1) ?? outageIn(last, depth + 1);
}
