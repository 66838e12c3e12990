// Writes schemas/protocol.schema.json from the schema that Comet validates with. With --print, prints it instead.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const root = path.resolve(import.meta.dirname, '..');

const ACTIONS = {
  description: ({ description }) => ({ description }),
  regex: ({ requirement }) => ({ pattern: requirement.source }),
  integer: () => ({ type: 'integer' }),
  min_value: ({ requirement }) => ({ minimum: requirement }),
  max_value: ({ requirement }) => ({ maximum: requirement }),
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
  array: ({ item }) => ({ type: 'array', items: convert(item) }),
  // A short form for a string, and a long one for anything else.
  lazy: ({ getter }) => ({ anyOf: [convert(getter('')), convert(getter({}))] }),
  strict_object: ({ entries }) => ({
    type: 'object',
    properties: Object.fromEntries(Object.entries(entries).map(([key, entry]) => [key, convert(entry)])),
    required: Object.keys(entries).filter((key) => entries[key].type !== 'optional'),
    additionalProperties: false,
  }),
};

/** A kind of schema or action that is not listed throws, so that no rule is silently left out. */
function convert(schema) {
  if (!schema.pipe) return SCHEMAS[schema.type](schema);
  const [first, ...actions] = schema.pipe;
  return Object.assign(convert(first), ...actions.map((action) => ACTIONS[action.type](action, schema.type)));
}

const { outputFiles } = await build({
  entryPoints: [path.join(root, 'src/documents/protocol.ts')],
  bundle: true,
  format: 'esm',
  write: false,
});
const { protocolSchema } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
const head = { $schema: 'http://json-schema.org/draft-07/schema#', title: 'A Comet protocol' };
const text = `${JSON.stringify({ ...head, ...convert(protocolSchema()) }, null, 2)}\n`;
if (process.argv.includes('--print')) process.stdout.write(text);
else fs.writeFileSync(path.join(root, 'schemas/protocol.schema.json'), text);
