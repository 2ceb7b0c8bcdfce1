// The proxy's routes, in the wire format of the hosted product.
import { child, isRecord } from '../../schema/json/json.js';
import { LIMITS } from '../../schema/limits.js';
import type { TraceEvent } from '../../schema/trace.js';
import type { Refused } from '../tools/answer.js';
import type { Session } from '../session.js';

export interface Answer {
  status: number;
  body: object;
}

export interface Request {
  method?: string;
  /** `area` is the first segment of the path, and `name` is the second. */
  area: string;
  name?: string;
  body: unknown;
  actor?: string;
}

const EVENT_TYPES = [
  'assistant_message',
  'thinking',
  'system_prompt',
  'custom',
  'handoff',
  'subagent_message',
  'subagent_final',
];

const STATUS: Record<Refused['errorClass'], number> = {
  invalid_args: 400,
  tool_call_limit: 400,
  tool_not_executable: 404,
  provider_unavailable: 503,
};

export function route(session: Session, request: Request): Answer | Promise<Answer> {
  const { method, area, name, body, actor } = request;
  if (area === 'data' || area === 'context') {
    const message = `The proxy's /${area} route is not supported. Reach the data through a declared tool.`;
    session.warnings.add(message);
    return failure(404, 'not_supported', message);
  }
  if (method === 'POST' && area === 'tools' && name !== undefined)
    return callTool(session, name, request);
  if (method === 'POST' && area === 'traces' && name !== undefined) {
    return EVENT_TYPES.includes(name)
      ? post(session, { route: area, kind: name, actor, payload: body }, { event_type: name })
      : failure(400, 'trace_event_type_invalid', `Use one of: ${EVENT_TYPES.join(', ')}.`);
  }
  if (method === 'POST' && area === 'telemetry') {
    const [kind, own] = [child(body, 'kind'), child(body, 'actor_id')];
    if (typeof kind !== 'string')
      return failure(400, 'invalid_event', 'Send {"kind": "…", "payload": {…}}.');
    const event = {
      kind,
      actor: typeof own === 'string' ? own : actor,
      payload: child(body, 'payload') ?? {},
    };
    return post(session, { route: area, ...event }, { kind });
  }
  return failure(
    404,
    'route_not_found',
    'POST to {proxy}/tools/{name}, /traces/{event_type} or /telemetry.',
  );
}

export function failure(status: number, errorClass: string, message: string): Answer {
  return { status, body: { detail: { error_class: errorClass, message } } };
}

async function callTool(session: Session, name: string, { body, actor }: Request): Promise<Answer> {
  const started = performance.now();
  const result = await session.call(name, body, actor);
  if (result.via === 'refused')
    return failure(STATUS[result.errorClass], result.errorClass, result.message);
  const source = result.via === 'simulated' ? 'odyssey' : result.via;
  const latency = Math.round(performance.now() - started);
  return {
    status: 200,
    body: { tool_name: name, response: result.response, source, latency_ms: latency },
  };
}

function post(
  session: Session,
  event: Omit<TraceEvent, 'turn' | 'after_calls'>,
  echo: object,
): Answer {
  if (!isRecord(event.payload))
    return failure(400, 'invalid_event', 'An event must be a JSON object.');
  const { length } = JSON.stringify(event.payload);
  const payload =
    length > LIMITS.displayedCharacters ? { omitted_characters: length } : event.payload;
  const sequence = session.post({ ...event, payload });
  return { status: 200, body: { accepted: sequence !== undefined, sequence, ...echo } };
}
