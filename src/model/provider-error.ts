import { isList } from '../schema/json.js';

const UNREACHABLE_CODE =
  /^(ECONNREFUSED|ECONNRESET|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_(SOCKET|(CONNECT|HEADERS|BODY)_TIMEOUT))$/;
const UNREACHABLE_CLASS =
  /^(API(Connection|Timeout|ConnectionTimeout)Error|(Connect|Read)Timeout)$/;

/** Whether an error means that a provider was busy or out of reach, going by what the SDKs throw. */
export function isProviderOutage(error: unknown, depth = 0): boolean {
  if (typeof error !== 'object' || error === null || depth > 8) return false;
  const fields = error as Record<string, unknown>;
  const status = [fields.status, fields.statusCode, fields.status_code].find(
    (value) => typeof value === 'number',
  );
  if (status !== undefined && (status === 429 || (status >= 500 && status < 600))) return true;

  const className = (fields.constructor as { name?: string } | undefined)?.name;
  if (
    [fields.name, className].some(
      (name) => typeof name === 'string' && UNREACHABLE_CLASS.test(name),
    )
  )
    return true;
  if (typeof fields.code === 'string' && UNREACHABLE_CODE.test(fields.code)) return true;

  // Of several attempts, the last one decides.
  const last = fields.lastError ?? (isList(fields.errors) ? fields.errors.at(-1) : undefined);
  return isProviderOutage(fields.cause, depth + 1) || isProviderOutage(last, depth + 1);
}
