// Writes schemas/*.json from the schemas that Comet validates with. With a name, prints that one instead.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const root = path.resolve(import.meta.dirname, '..');

const ACTIONS = {
  description: ({ description }) => ({ description }),
  regex: ({ requirement }) => (requirement.ignoreCase ? {} : { pattern: requirement.source }),
  integer: () => ({ type: 'integer' }),
  min_value: ({ requirement }) => ({ minimum: requirement }),
  max_value: ({ requirement }) => ({ maximum: requirement }),
  gt_value: ({ requirement }) => ({ exclusiveMinimum: requirement }),
  non_empty: () => ({ minLength: 1 }),
  // What JSON Schema cannot say is left to Comet.
  ...Object.fromEntries(['trim', 'transform', 'check', 'check_items', 'url'].map((type) => [type, () => ({})])),
  min_length: ({ requirement }, type) => ({ [type === 'array' ? 'minItems' : 'minLength']: requirement }),
  max_length: ({ requirement }, type) => ({ [type === 'array' ? 'maxItems' : 'maxLength']: requirement }),
};

const SCHEMAS = {
  string: () => ({ type: 'string' }),
  number: () => ({ type: 'number' }),
  boolean: () => ({ type: 'boolean' }),
  literal: ({ literal }) => ({ const: literal }),
  picklist: ({ options }) => ({ enum: options }),
  optional: ({ wrapped }) => convert(wrapped),
  nullish: ({ wrapped, default: usual }) => ({
    ...nullable(convert(wrapped)),
    ...(usual !== undefined && typeof usual !== 'object' && { default: usual }),
  }),
  union: ({ options }) => ({ anyOf: options.map(convert) }),
  array: ({ item }) => ({ type: 'array', items: convert(item) }),
  // A short form for a string, and a long one for anything else.
  lazy: ({ getter }) => ({ anyOf: [convert(getter('')), convert(getter({}))] }),
  loose_object: object,
  strict_object: (schema) => ({ ...object(schema), additionalProperties: false }),
};

function object({ entries }) {
  return {
    type: 'object',
    properties: Object.fromEntries(Object.entries(entries).map(([key, entry]) => [key, convert(entry)])),
    required: Object.keys(entries).filter((key) => !['optional', 'nullish'].includes(entries[key].type)),
  };
}

function nullable(schema) {
  if (schema.enum) return { enum: [...schema.enum, null] };
  return schema.type ? { ...schema, type: [schema.type, 'null'] } : { anyOf: [schema, { type: 'null' }] };
}

/** A kind of schema or action that is not listed throws, so that no rule is silently left out. */
function convert(schema) {
  if (!schema.pipe) return SCHEMAS[schema.type](schema);
  const [first, ...actions] = schema.pipe;
  // A mapping, which refuses a list first; and a list that may be written as its one entry.
  if (first.type === 'custom' && !first.pipe) return convert(actions[0]);
  if (first.type === 'unknown') return { anyOf: [convert(actions.at(-1)), convert(actions.at(-1).item)] };
  return Object.assign(convert(first), ...actions.map((action) => ACTIONS[action.type](action, schema.type)));
}

async function exportsOf(file) {
  const { outputFiles } = await build({
    entryPoints: [path.join(root, file)],
    bundle: true,
    format: 'esm',
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

const PUBLISHED = {
  protocol: async () => ['A Comet protocol', (await exportsOf('src/documents/protocol.ts')).protocolSchema()],
  config: async () => ["Comet's configuration", (await exportsOf('src/store/config.ts')).configSchema],
};

const [only] = process.argv.slice(2);
for (const name of only ? [only] : Object.keys(PUBLISHED)) {
  const [title, schema] = await PUBLISHED[name]();
  const text = `${JSON.stringify({ $schema: 'http://json-schema.org/draft-07/schema#', title, ...convert(schema) }, null, 2)}\n`;
  if (only) process.stdout.write(text);
  else fs.writeFileSync(path.join(root, `schemas/${name}.schema.json`), text);
}
