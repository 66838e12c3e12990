import { EVENT_ID, parseEvents, SCALAR_STYLE } from 'js-yaml';
import type * as v from 'valibot';
import { isRefusal, type Refusal, refuse } from '../engine/finding.ts';
import { lookalikeAt } from './lookalikes.ts';
import { respellings } from './misspelt-keys.ts';
import { conformYaml, keyLines, parseYaml } from './yaml.ts';

// YAML that a person types. A slip can leave it valid, and saying something else.

const SUSPECT = /(?:^|\n)[^#\n]*[\u00a0\u3000：，、“‘【［]/;
/** Where a key, its colon or the space around them should be. */
const AT_KEY = /^[ \t-]*(?:[\w.-]+ *(?=：)|[\w.-]+:(?:.*[\]"'|>])? *)?(?=[\u00a0\u3000：])/;
const IN_KEY = /^\u3000|\u3000$|：/;
/** A command that was copied from a web page can hold one, and no shell takes it for a space. */
const NO_BREAK = /\u00a0/;
const WRAPPED = /^(?:“[^“”]*”|‘[^‘’]*’|【[^【】]*】|［[^［］]*］)$/;
const IN_BRACKETS = /[，、]/;

export function parseTypedYaml(path: string, text: string): { data: unknown } | Refusal {
  const parsed = parseYaml(path, text);
  if (!SUSPECT.test(text)) return parsed;
  const at = isRefusal(parsed) ? slipNear(text, parsed.findings[0]?.line ?? 1) : slipInValid(text);
  return at < 0 ? parsed : refuse('gate', lookalikeAt(text, at, path));
}

/** Parses the text and checks it against a schema. `data` is as it was written. */
export function readTypedYaml<Schema extends v.GenericSchema>(
  schema: Schema,
  path: string,
  text: string,
): { value: v.InferOutput<Schema>; data: unknown } | Refusal {
  const parsed = parseTypedYaml(path, text);
  if (isRefusal(parsed)) return parsed;
  const checked =
    respellings(schema, parsed.data, (key) => ({ path, line: keyLines(text).get(key) ?? 1 })) ??
    conformYaml(schema, parsed.data, path, text);
  return isRefusal(checked) ? checked : { ...checked, data: parsed.data };
}

/** A parser stops on the line of a slip, or soon after it. */
function slipNear(text: string, line: number): number {
  let start = 0;
  for (const [index, each] of text.split('\n', line).entries()) {
    const column = index + 3 < line ? undefined : each.match(AT_KEY)?.[0].length;
    if (column !== undefined) return start + column;
    start += each.length + 1;
  }
  return -1;
}

/** Only text with no quotes around it is in doubt. */
function slipInValid(text: string): number {
  const open: { isMapping: boolean; isBracketed: boolean; seen: number }[] = [];
  for (const event of parseEvents(text, {})) {
    const parent = open.at(-1);
    if (event.type === EVENT_ID.POP) open.pop();
    else if (event.type === EVENT_ID.SCALAR && event.style === SCALAR_STYLE.PLAIN) {
      const value = text.slice(event.valueStart, event.valueEnd);
      const isKey = !parent || (parent.isMapping && parent.seen % 2 === 0);
      const patterns = [WRAPPED, NO_BREAK, ...(isKey ? [IN_KEY] : []), ...(parent?.isBracketed ? [IN_BRACKETS] : [])];
      const column = patterns.map((pattern) => value.search(pattern)).find((found) => found >= 0);
      if (column !== undefined) return event.valueStart + column;
    } else if ('start' in event) {
      open.push({ isMapping: event.type === EVENT_ID.MAPPING, isBracketed: text[event.start] === '[', seen: 0 });
    }
    if (parent && event.type !== EVENT_ID.POP) parent.seen++;
  }
  return -1;
}
