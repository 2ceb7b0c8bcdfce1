import * as z from 'zod';
import { failureSchema, id, ID_IN_PATH, type Route, type Routes } from './route.js';

function schemaOf(schema: z.ZodType, io: 'input' | 'output' = 'output') {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return rest;
}

function content(schema: object): object {
  return { content: { 'application/json': { schema } } };
}

function operationOf(operationId: string, route: Route): object {
  const { path, roles, summary, query, body, reply } = route;
  const ids = [...path.matchAll(ID_IN_PATH)].map(([, name]) => name);
  const required = query ? (schemaOf(query, 'input').required ?? []) : [];
  return {
    operationId,
    summary,
    ...(roles === 'anyone' ? { security: [] } : { description: `Roles: ${roles.join(', ')}.` }),
    parameters: [
      ...ids.map((name) => ({ name, in: 'path', required: true, schema: schemaOf(id) })),
      ...Object.entries((query && schemaOf(query).properties) ?? {}).map(([name, schema]) => ({
        name,
        in: 'query',
        required: required.includes(name),
        schema,
      })),
    ],
    requestBody: body && { required: true, ...content(schemaOf(body, 'input')) },
    responses: {
      ...(reply
        ? { 200: { description: 'Done.', ...content(schemaOf(reply)) } }
        : { 204: { description: 'Done.' } }),
      '4XX': {
        description: 'Refused, and nothing has changed. A 429 has a Retry-After header.',
        ...content({ $ref: '#/components/schemas/Failure' }),
      },
    },
  };
}

export function openApiDocument(routes: Routes, version: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, route] of Object.entries(routes))
    (paths[route.path] ??= {})[route.method.toLowerCase()] = operationOf(name, route);
  return {
    openapi: '3.1.0',
    info: { title: 'Dystopic platform', version },
    security: [{ bearer: [] }, { header: [] }],
    paths,
    components: {
      schemas: { Failure: schemaOf(failureSchema) },
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer' },
        header: { type: 'apiKey', in: 'header', name: 'X-API-Key' },
      },
    },
  };
}
