import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import * as v from 'valibot';
import { conform, mapping } from '../documents/conform.ts';
import { digest } from '../engine/digest.ts';
import { isRefusal, type Refusal, refuse } from '../engine/finding.ts';
import { callsHook } from '../hosts/hook-call.ts';
import type { HookSettings } from '../hosts/platform.ts';

const entry = mapping({ hooks: v.optional(v.array(v.unknown())) });
const isOurs = (value: unknown): boolean => callsHook(JSON.stringify(value));

/** A settings file with Comet's hook on each event. Everything else in it keeps its bytes. */
export function registerHook(
  { path, entries, defaults = {}, nested }: HookSettings,
  original: string | null,
  command: string,
): string | Refusal {
  const mark = original?.match(/^\ufeff/)?.[0] ?? '';
  let text = original?.trim() ? original.slice(mark.length) : '{}\n';
  const errors: ParseError[] = [];
  const data: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length;
    return refuse('gate', { id: 'json-invalid', params: { reason: printParseErrorCode(errors[0].error) }, path, line });
  }
  const wanted = entries(command);
  const table = mapping(
    Object.fromEntries(Object.keys(wanted).map((event) => [event, v.optional(v.array(entry), [])])),
  );
  const locate = () => ({ path, line: 1 });
  const settings = conform(mapping({ hooks: v.optional(nested ? mapping({}) : table, {}) }), data, locate);
  if (isRefusal(settings)) return settings;
  const { hooks } = settings.value;
  const events = conform(table, nested ? (hooks[nested.key] ?? {}) : hooks, locate);
  if (isRefusal(events)) return events;
  const top = nested ? ['hooks', nested.key] : ['hooks'];

  const indent = text.match(/^[ \t]+(?=")/m)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent[0] === ' ' ? indent.length : 1 };
  const edit = (at: JSONPath, value: unknown): void => {
    text = applyEdits(text, modify(text, at, value, { formattingOptions }));
  };
  for (const [key, value] of Object.entries(defaults)) if (!(key in settings.value)) edit([key], value);
  for (const [key, value] of Object.entries(nested?.defaults ?? {})) if (!(key in hooks)) edit(['hooks', key], value);
  for (const [event, ours] of Object.entries(wanted)) {
    const present = events.value[event] ?? [];
    const index = present.findIndex(isOurs);
    const shared = present[index]?.hooks ?? [];
    if (shared.length > 1) {
      // A group that the user has added to stays theirs, and Comet's hook moves to one of its own.
      edit([...top, event, index, 'hooks', shared.findIndex(isOurs)], undefined);
      edit([...top, event, -1], ours);
    } else if (index < 0 || digest(present[index]) !== digest(ours)) edit([...top, event, index], ours);
  }
  return mark + text;
}
