import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';

export interface SentRequest {
  method: string;
  /** Without the API's prefix. */
  path: string;
  query: Record<string, string>;
  headers: Record<string, string>;
  body: unknown;
}

// github.com, and the oldest Enterprise Server that is described.
const DESCRIPTIONS = ['api.github.com', 'ghes-3.17'].map((name) => {
  const file = createRequire(import.meta.url).resolve(`@octokit/openapi/generated/${name}.json`);
  return { name, ...JSON.parse(readFileSync(file, 'utf8')) };
});
const options = { strict: false, validateFormats: false, logger: false } as const;
const bodies = new Ajv(options);
const parameters = new Ajv({ ...options, coerceTypes: true });
const compiled = new Map();

/** What GitHub's OpenAPI descriptions hold against a request. Undescribed parameters and fields count too. */
export function violations(request: SentRequest): string[] {
  return DESCRIPTIONS.flatMap((description) =>
    check(description, request).map((problem) => `${description.name}: ${request.method} ${request.path}: ${problem}`),
  );
}

function check(description, { method, path, query, body }: SentRequest): string[] {
  const matches = Object.keys(description.paths)
    .filter((template) => description.paths[template][method.toLowerCase()])
    .map((template) => ({ template, values: match(template, path) }))
    .filter(({ values }) => values)
    .sort((a, b) => a.template.split('{').length - b.template.split('{').length);
  if (matches.length === 0) return ['no such operation'];
  const { template, values } = matches[0];
  const key = `${description.name} ${method} ${template}`;
  if (!compiled.has(key)) compiled.set(key, compile(description, description.paths[template][method.toLowerCase()]));
  const [checkParameters, checkBody] = compiled.get(key);
  return [
    ...(checkParameters({ ...query, ...values }) ? [] : [JSON.stringify(checkParameters.errors)]),
    ...(checkBody(body ?? {}) ? [] : [JSON.stringify(checkBody.errors)]),
  ];
}

function match(template: string, path: string) {
  const [wanted, given] = [template.split('/'), path.split('/')];
  const isVariable = (part) => part.startsWith('{');
  if (wanted.length !== given.length || wanted.some((part, at) => !isVariable(part) && part !== given[at])) return null;
  return Object.fromEntries(wanted.flatMap((part, at) => (isVariable(part) ? [[part.slice(1, -1), given[at]]] : [])));
}

function compile(description, operation) {
  function inline(node, closed = false) {
    if (Array.isArray(node)) return node.map((item) => inline(item));
    if (node === null || typeof node !== 'object') return node;
    if (node.$ref) {
      const steps = node.$ref.split('/').slice(1);
      return inline(steps.reduce((parent, step) => parent[step], description));
    }
    const copy = Object.fromEntries(Object.entries(node).map(([name, value]) => [name, inline(value, true)]));
    return closed && copy.type === 'object' && copy.properties ? { additionalProperties: false, ...copy } : copy;
  }
  const listed = inline(operation.parameters ?? []);
  const body = operation.requestBody?.content['application/json'].schema;
  return [
    parameters.compile({
      properties: Object.fromEntries(listed.map(({ name, schema }) => [name, schema])),
      required: listed.filter(({ required }) => required).map(({ name }) => name),
      additionalProperties: false,
    }),
    bodies.compile(body ? inline(body, true) : { maxProperties: 0 }),
  ];
}
