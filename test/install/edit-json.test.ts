import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { withMarkedBlock, withoutMarkedBlock } from '../../src/documents/marked-block.ts';
import { withLines, withoutLines } from '../../src/install/ignore-lines.ts';
import { registerHook, unregisterHook } from '../../src/install/register-hook.ts';

const RUNS = { seed: 9, numRuns: 600 };
const COMMAND = 'comet-harness hook claude';
const ours = { hooks: [{ type: 'command', command: COMMAND }] };
const SETTINGS = { path: 's.json', defaults: { version: 1 }, entries: () => ({ Pre: ours, Stop: ours }) };
const read = (text) => parse(text.replace('\ufeff', ''), [], { allowTrailingComma: true });

const gap = fc
  .array(fc.constantFrom(' ', '\t', '\n', '\n    ', '// a, "b" ] 注释 \n', '/* }, */'), { maxLength: 3 })
  .map((parts) => parts.join(''));
const padded = (text) => fc.tuple(gap, text, gap).map((parts) => parts.join(''));
const container = (open, members, close) =>
  fc
    .tuple(members, fc.boolean(), gap)
    .map(([all, trails, end]) => `${open}${all.join(',')}${all.length && trails ? ',' : ''}${end}${close}`);
const object = (values) =>
  container(
    '{',
    fc
      .shuffledSubarray(Object.keys(values))
      .chain((keys) => fc.tuple(...keys.map((key) => padded(padded(values[key]).map((text) => `"${key}":${text}`))))),
    '}',
  );
const foreign = fc.constantFrom('{"command": "audit"}', '{"hooks":[]}', '{"hooks": [{"command": "a // b"}]}');
const list = container('[', fc.array(padded(foreign), { maxLength: 2 }), ']');
const settings = object({
  hooks: object({ Pre: list, Stop: list, Other: list }),
  version: fc.constant('1'),
  env: object({ TOKEN: fc.constant('"secret"') }),
});
const saved = (text) =>
  fc
    .tuple(fc.constantFrom('', '\ufeff'), text, fc.constantFrom('\n', '\r\n'))
    .map(([mark, body, end]) => mark + body.replaceAll('\n', end));

test('adding the hook and removing it gives back any settings file, byte for byte', () => {
  const files = saved(
    fc.oneof(
      { weight: 30, arbitrary: padded(settings) },
      { weight: 5, arbitrary: gap },
      fc.constantFrom('', '// no line end'),
    ),
  );
  fc.assert(
    fc.property(files, (original) => {
      const edit = { existed: true };
      const added = registerHook(SETTINGS, original, COMMAND, edit);
      const before = read(original) ?? {};
      const hooks = Object.fromEntries(['Pre', 'Stop'].map((on) => [on, [...(before.hooks?.[on] ?? []), ours]]));
      expect(read(added)).toEqual({ ...before, version: 1, hooks: { ...before.hooks, ...hooks } });
      expect(registerHook(SETTINGS, added, COMMAND, edit)).toBe(added);
      expect(JSON.stringify(edit)).not.toContain('secret');
      expect(unregisterHook('s.json', added, edit)).toBe(original);
    }),
    RUNS,
  );
});

test('the same holds for a block in Markdown and for lines in an ignore file', () => {
  const files = saved(fc.array(fc.constantFrom('# 标题', 'a', ' ', '\n', '\n\n')).map((parts) => parts.join('')));
  fc.assert(
    fc.property(files, (original) => {
      expect(withoutMarkedBlock(withMarkedBlock(original, 'Rule.\n'))).toBe(original);
      const edit = {};
      expect(withoutLines(withLines(original, ['a', 'b'], edit), edit.added)).toBe(original);
    }),
    RUNS,
  );
});

test("a hook that the user put in Comet's group stays, with the key that the host requires", () => {
  const edit = {};
  const text = registerHook(SETTINGS, null, COMMAND, edit).replace(/"hooks": \[/, '$& {"command": "mine"},');
  expect(read(unregisterHook('s.json', text, edit))).toEqual({
    version: 1,
    hooks: { Pre: [{ hooks: [{ command: 'mine' }] }] },
  });
});
