// GitHub's own description of its API, which the stand-in and the Action are both held to.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Validator } from '@cfworker/json-schema';

const PLAIN_WORDS = ['description', 'example', 'examples', 'discriminator'];

export class ApiDescription {
  validators = new Map();

  /** `name` is that of a file in @octokit/openapi, such as `ghes-3.17`. */
  constructor(name) {
    const file = createRequire(import.meta.url).resolve(`@octokit/openapi/generated/${name}.json`);
    this.document = JSON.parse(readFileSync(file, 'utf8'));
    this.operations = Object.entries(this.document.paths)
      .flatMap(([path, methods]) =>
        Object.entries(methods).map(([method, operation]) => ({
          ...operation,
          method: method.toUpperCase(),
          path,
        })),
      )
      // `/issues/comments/1` is not the issue named "comments".
      .sort((one, other) => one.path.split('{').length - other.path.split('{').length);
  }

  /** The operation that a request calls, and the values in its path. */
  route(method, path) {
    const given = path.split('/').map(decodeURIComponent);
    for (const operation of this.operations.filter((each) => each.method === method)) {
      const parts = operation.path.split('/');
      const isName = (part) => part.startsWith('{');
      if (parts.length !== given.length) continue;
      if (parts.some((part, index) => !isName(part) && part !== given[index])) continue;
      const pairs = parts.flatMap((part, index) =>
        isName(part) ? [[part.slice(1, -1), given[index]]] : [],
      );
      return { operation, params: Object.fromEntries(pairs) };
    }
    return undefined;
  }

  /** What is wrong with a request. `params` has the values of the path and the query. */
  faultsOfRequest(operation, params, body) {
    const declared = (operation.parameters ?? []).map((each) => this.follow(each));
    const inParams = Object.entries(params).flatMap(([name, text]) => {
      const schema = declared.find((each) => each.name === name)?.schema;
      if (!schema) return `there is no parameter ${name}`;
      return this.faults(schema, schema.type === 'integer' ? Number(text) : text);
    });
    const schema = operation.requestBody?.content['application/json'].schema;
    if (!schema) return body === undefined ? inParams : [...inParams, 'it takes no body'];
    const unknown = Object.keys(body ?? {}).filter((key) => !(key in (schema.properties ?? {})));
    return [
      ...inParams,
      ...unknown.map((key) => `there is no field ${key}`),
      ...this.faults(schema, body ?? null),
    ];
  }

  faultsOfReply(operation, status, body) {
    if (!operation.responses[status]) return [`it never answers ${status}`];
    const schema = this.follow(operation.responses[status]).content?.['application/json'].schema;
    return schema ? this.faults(schema, JSON.parse(JSON.stringify(body))) : [];
  }

  example(name) {
    return this.document.components.examples[name].value;
  }

  faults(schema, value) {
    const validator =
      this.validators.get(schema) ??
      new Validator(this.asJsonSchema(schema), { defaultDraft: '7' });
    this.validators.set(schema, validator);
    return validator
      .validate(value)
      .errors.slice(-1)
      .map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`);
  }

  follow(node) {
    const steps = node.$ref?.split('/').slice(1);
    return steps ? steps.reduce((parent, key) => parent[key], this.document) : node;
  }

  /** OpenAPI 3.0 spells a few things its own way. */
  asJsonSchema(node) {
    const { nullable, properties, items, allOf, anyOf, oneOf, ...rest } = this.follow(node);
    const convert = (each) => this.asJsonSchema(each);
    const named = Object.entries(properties ?? {}).map(([key, each]) => [key, convert(each)]);
    const schema = {
      ...Object.fromEntries(Object.entries(rest).filter(([key]) => !PLAIN_WORDS.includes(key))),
      properties: Object.fromEntries(named),
      items: items && convert(items),
      allOf: allOf?.map(convert),
      anyOf: (anyOf ?? oneOf)?.map(convert),
    };
    return nullable ? { anyOf: [{ type: 'null' }, schema] } : schema;
  }
}
