// Each SDK stores the details of a failed call in different fields. This reads them into one form.
import { isList } from '../../schema/json/json.js';
import { orNothing } from '../../text/or-nothing.js';

const LONGEST_CHAIN = 12;
const LONGEST_TEXT = 8000;

export interface ErrorFacts {
  /** The error's name, and the names of its class and base classes. */
  names: string[];
  /** An HTTP status that means failure. */
  status?: number;
  /** A system's code, such as ECONNREFUSED, or a provider's, such as insufficient_quota. */
  codes: string[];
  message: string;
  /** What the server sent, as text. */
  body: string;
  /** Reads a response header. Absent if the error holds no headers. */
  header?: (name: string) => string | undefined;
}

/**
 * An error and its causes, outermost first. A Python exception arrives as the plain data that
 * _dystopic_errors.py makes.
 */
export function errorChain(error: unknown): ErrorFacts[] {
  const chain: ErrorFacts[] = [];
  for (let link = error; isObject(link) && chain.length < LONGEST_CHAIN; link = causeOf(link))
    chain.push(factsOf(link));
  return chain;
}

/** For an error that wraps several attempts, the cause is the last attempt. */
function causeOf(error: object): unknown {
  const attempts = read(error, 'errors');
  const inner = read(error, 'error');
  return (
    read(error, 'lastError') ??
    read(error, 'cause') ??
    (isList(attempts) ? attempts.at(-1) : undefined) ??
    read(error, 'originalError') ??
    (typeof read(inner, 'stack') === 'string' ? inner : undefined)
  );
}

function factsOf(error: object): ErrorFacts {
  const response = read(error, 'response') ?? read(error, '$response');
  const statuses = [
    ...['status', 'statusCode', 'status_code', 'code'].map((key) => read(error, key)),
    ...['status', 'statusCode'].map((key) => read(response, key)),
    read(read(error, '$metadata'), 'httpStatusCode'),
  ];
  const bodies = ['responseBody', 'body', 'error', 'data', 'errorDetails'].map((key) =>
    read(error, key),
  );
  return {
    names: namesOf(error),
    status: statuses.find(isFailureStatus),
    codes: ['code', 'type', 'status'].map((key) => read(error, key)).filter(isText),
    message: textOf(read(error, 'message')),
    body: textOf([...bodies, read(response, 'data')].find(Boolean)),
    header: headerReader(
      read(error, 'responseHeaders') ?? read(error, 'headers') ?? read(response, 'headers'),
    ),
  };
}

function namesOf(error: object): string[] {
  const classes = read(error, 'classes');
  const names = [read(error, 'name'), ...(isList(classes) ? classes : [])];
  for (let each: unknown = error; isObject(each); each = Object.getPrototypeOf(each))
    names.push(read(read(each, 'constructor'), 'name'));
  return names.filter(isText);
}

/** `headers` is a `Headers`, a `Map` or a plain object. */
function headerReader(headers: unknown): ErrorFacts['header'] {
  if (!isObject(headers)) return undefined;
  const entries = orNothing(() =>
    Symbol.iterator in headers ? [...(headers as Iterable<unknown[]>)] : Object.entries(headers),
  );
  return (name) => {
    const value: unknown = entries?.find(([key]) => String(key).toLowerCase() === name)?.[1];
    return isText(value) || typeof value === 'number' ? String(value) : undefined;
  };
}

function textOf(value: unknown): string {
  const text = isObject(value) ? orNothing(() => JSON.stringify(value)) : value;
  return isText(text) ? text.slice(0, LONGEST_TEXT) : '';
}

/** Reads a property, or returns undefined if its getter throws. */
function read(source: unknown, key: string): unknown {
  return orNothing(() => (source as Record<string, unknown> | undefined)?.[key]);
}

function isFailureStatus(value: unknown): value is number {
  return typeof value === 'number' && value >= 400 && value < 600;
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function isText(value: unknown): value is string {
  return typeof value === 'string';
}
