import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import * as v from 'valibot';
import { conform, mapping } from '../documents/conform.ts';
import { isRefusal, type Refusal, refuse } from '../engine/finding.ts';
import { isHookCommand } from './hook-command.ts';

const TIMEOUT_SECONDS = 30;

const group = mapping({ hooks: v.optional(v.array(mapping({ command: v.optional(v.unknown()) })), []) });

/** A settings file with Comet's hook on each event. Everything else in it keeps its bytes. */
export function registerHook(
  path: string,
  original: string | null,
  events: Record<string, string | null>,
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
  const table = mapping(
    Object.fromEntries(Object.keys(events).map((event) => [event, v.optional(v.array(group), [])])),
  );
  const settings = conform(mapping({ hooks: v.optional(table, {}) }), data, () => ({ path, line: 1 }));
  if (isRefusal(settings)) return settings;

  const indent = text.match(/^[ \t]+(?=")/m)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent[0] === ' ' ? indent.length : 1 };
  const edit = (at: JSONPath, value: unknown): void => {
    text = applyEdits(text, modify(text, ['hooks', ...at], value, { formattingOptions }));
  };
  for (const [event, matcher] of Object.entries(events)) {
    const wanted = { ...(matcher && { matcher }), hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS }] };
    const groups = settings.value.hooks[event] ?? [];
    const ours = groups.findIndex(({ hooks }) => hooks.some((hook) => isHookCommand(hook.command)));
    const hooks = groups[ours]?.hooks ?? [];
    // A group that the user has added to is theirs, matcher and all.
    if (hooks.length > 1)
      edit([event, ours, 'hooks', hooks.findIndex((hook) => isHookCommand(hook.command)), 'command'], command);
    else if (ours < 0 || groups[ours]?.matcher !== wanted.matcher || hooks[0]?.command !== command)
      edit([event, ours], wanted);
  }
  return mark + text;
}
