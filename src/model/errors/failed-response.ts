import { child, isList, jsonOrText, valueAt } from '../../schema/json/json.js';
import { clip, oneLine } from '../../text/phrases.js';

/** A provider's response that holds an error, with the fields that the AI SDK gives one. */
export class FailedResponse extends Error {
  readonly statusCode: number;
  readonly responseHeaders: Headers;

  constructor(
    response: Response,
    readonly responseBody: string,
  ) {
    const body = jsonOrText(responseBody);
    const error = errorInBody(body) ?? body;
    const message = child(error, 'message') ?? error;
    super(clip(oneLine(typeof message === 'string' ? message : responseBody), 1000));
    // A gateway that has already sent HTTP 200 can only report the real status in the body.
    const stated = ['code', 'status', 'status_code', 'statusCode']
      .map((key) => Number(child(error, key)))
      .find((status) => status >= 400 && status < 600);
    this.statusCode = response.ok ? (stated ?? response.status) : response.status;
    this.responseHeaders = response.headers;
  }
}

/** The error that a response's body, or one event of a stream, reports. */
export function errorInBody(body: unknown): unknown {
  if (isList(body)) return errorInBody(body[0]);
  const nested = [['error'], ['response', 'error'], ['choices', 0, 'error']]
    .map((path) => valueAt(body, path))
    .find((error) => Boolean(error) && Object.keys(error as object).length > 0);
  const isError = child(body, 'type') === 'error' || child(body, 'object') === 'error';
  return nested ?? (isError ? body : undefined);
}
