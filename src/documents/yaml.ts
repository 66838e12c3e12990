import { EVENT_ID, getScalarValue, loadAll, parseEvents, YAMLException } from 'js-yaml';
import type * as v from 'valibot';
import { type Refusal, refuse } from '../engine/finding.ts';
import { conform } from './conform.ts';
import { aliasExcess, YAML_DEPTH, yamlExcess } from './limits.ts';
import { conflictIn } from './merge-conflict.ts';

const LIMITS = { maxAliases: 100, maxDepth: YAML_DEPTH };
const [PATHS_BYTES, ENTRY_BYTES] = [32 * 2 ** 20, 80];

export function parseYaml(path: string, text: string): { data: unknown } | Refusal {
  const fault = conflictIn(text) ?? yamlExcess(text);
  if (fault) return refuse('gate', { ...fault, path });
  try {
    const documents = loadAll(text, LIMITS).filter((document) => document !== null);
    if (documents.length > 1) return refuse('gate', { id: 'yaml-documents', path, line: 1 });
    const excess = aliasExcess(documents[0], text);
    return excess ? refuse('gate', { ...excess, path }) : { data: documents[0] ?? {} };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = (error.mark?.line ?? 0) + 1;
    return refuse('gate', { id: 'yaml-invalid', params: { reason: error.reason }, path, line });
  }
}

/** Checks parsed YAML against a schema, and points each finding at its line in the text. */
export function conformYaml<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
  path: string,
  text: string,
): { value: v.InferOutput<Schema> } | Refusal {
  let lines: Map<string, number> | undefined;
  return conform(schema, data, (keys) => {
    lines ??= keyLines(text);
    const nearest = keys.map((_, dropped) => lines?.get(keys.slice(0, keys.length - dropped).join('.'))).find(Boolean);
    return { path, line: nearest ?? 1 };
  });
}

/** The line of every key and list entry, by dotted path. In a very large text, only of those that come first. */
export function keyLines(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  const open: { mapping: boolean; seen: number; key: string }[] = [];
  let line = 1;
  let scanned = 0;
  let room = PATHS_BYTES;
  for (const event of parseEvents(text, {})) {
    if (event.type === EVENT_ID.DOCUMENT) continue;
    if (event.type === EVENT_ID.POP) {
      open.pop();
      continue;
    }
    const start = 'start' in event ? event.start : 'valueStart' in event ? event.valueStart : event.anchorStart;
    for (; scanned < start; scanned++) if (text[scanned] === '\n') line++;
    const parent = open.at(-1);
    if (parent && !(parent.mapping && parent.seen % 2)) {
      parent.key = parent.mapping && event.type === EVENT_ID.SCALAR ? getScalarValue(text, event) : String(parent.seen);
      const path = open.map(({ key }) => key).join('.');
      lines.set(path, line);
      room -= path.length + ENTRY_BYTES;
      if (room < 0) break;
    }
    if (parent) parent.seen++;
    if ('start' in event) open.push({ mapping: event.type === EVENT_ID.MAPPING, seen: 0, key: '' });
  }
  return lines;
}
