import type { Input, Reply, Route } from '../api/route.js';
import { type Api, type Operation, ROUTES } from '../api/routes.js';
import { child, isRecord } from '../../schema/json/json.js';
import { PreflightError } from '../../schema/preflight.js';
import { agentHandlers } from './catalog/agents.js';
import {
  type Caller,
  type Context,
  fieldAt,
  FieldRefusal,
  type Handlers,
  Refusal,
  type Server,
} from './call.js';
import { changeAs } from './change.js';
import { deviceHandlers } from './auth/devices.js';
import { gitHubHandlers } from './github/app-setup.js';
import { historyHandlers } from './catalog/history.js';
import { memberHandlers } from './auth/members.js';
import { organisationHandlers } from './organisation.js';
import { parse } from './parse.js';
import { repoHandlers } from './repos/repos.js';
import { reviewHandlers } from './reviews/reviews.js';
import { runHandlers } from './reviews/runs.js';
import { scenarioHandlers } from './catalog/scenarios.js';
import { suiteHandlers } from './catalog/suites.js';
import { worldHandlers } from './catalog/worlds.js';

const HANDLERS: Handlers<Api> = {
  ...organisationHandlers,
  ...repoHandlers,
  ...agentHandlers,
  ...worldHandlers,
  ...scenarioHandlers,
  ...suiteHandlers,
  ...runHandlers,
  ...reviewHandlers,
  ...historyHandlers,
  ...memberHandlers,
  ...deviceHandlers,
  ...gitHubHandlers,
};

/** The caller of a route that needs no API key. */
export const ANONYMOUS: Caller = { orgId: 0, role: 'ci', name: '', email: null, actor: '' };

export function contextFor(server: Server, caller: Caller, origin: string): Context {
  return { server, db: server.db, caller, origin, change: changeAs(server.db, caller) };
}

export function may({ role }: Caller, name: Operation): boolean {
  const { roles }: Route = ROUTES[name];
  return roles === 'anyone' || roles.includes(role);
}

export function requireRole(caller: Caller, name: Operation): void {
  if (may(caller, name)) return;
  const { roles }: Route = ROUTES[name];
  throw new Refusal(
    403,
    `The role ${caller.role} may not do this. It needs the role ${[roles].flat().join(' or ')}.`,
  );
}

/**
 * Runs an operation, for both the API and the dashboard: checks the role, validates the input, then
 * calls the handler.
 */
export async function perform<Name extends Operation>(
  context: Context,
  name: Name,
  input: Input<Api[Name]>,
): Promise<Reply<Api[Name]>> {
  requireRole(context.caller, name);
  const route: Route = ROUTES[name];
  const sent = child(input, 'body');
  let body: unknown = route.body && parse(route.body, sent);
  // Defaults must not replace what a patch leaves out.
  if (route.method === 'PATCH' && isRecord(body))
    body = Object.fromEntries(
      Object.entries(body).filter(([key]) => child(sent, key) !== undefined),
    );
  const query = route.query && parse(route.query, child(input, 'query') ?? {});

  const handler = HANDLERS[name] as (call: unknown) => Promise<Reply<Api[Name]>>;
  return handler({ ...context, ids: input, query, body }).catch((error: unknown) => {
    throw asRefusal(error) ?? error;
  });
}

/**
 * Converts an error that the caller can fix to a `Refusal`. Returns undefined for server faults.
 */
export function asRefusal(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (!(error instanceof PreflightError) || ['git_failed', 'disk_failed'].includes(error.code))
    return undefined;
  const { code, message, location, path } = error;
  const place = location?.file ? `${location.file}:${location.line}: ` : '';
  return new FieldRefusal(
    422,
    // An error in a file has a path within that file, not within the request.
    location?.file ? undefined : fieldAt(path),
    `${['usage', 'config_invalid'].includes(code) ? '' : `${code}: `}${place}${message}`,
  );
}
