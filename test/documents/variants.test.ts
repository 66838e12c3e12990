import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { withFrontMatterValues } from '../../src/documents/design-doc.ts';
import { withListEntries, withValues } from '../../src/documents/flat-yaml.ts';
import { tickTasks } from '../../src/documents/flow/task-blocks.ts';
import { withAppended } from '../../src/documents/line-ends.ts';
import { oneLine, parseMarkdown } from '../../src/documents/markdown.ts';
import { mergeSpec } from '../../src/documents/merge-spec.ts';
import { specBaseOf } from '../../src/documents/spec-base.ts';
import { parseTasks, tick, untick } from '../../src/documents/tasks.ts';
import { parseConfig } from '../../src/store/config.ts';
import { readDocument } from '../../src/store/documents.ts';
import { withOwnBlock } from '../../src/workflows/flow/own-block.ts';
import { JSON_INPUT, MARKDOWN, YAML } from './samples.ts';
import { SAVED, TYPED, TYPED_DATA } from './variants.ts';

const BOLD_LINES = /^bold lines|^a bold line/;
const LOOKALIKES = /no-break|full-width|curly/;

/** Where a variant is not read as the clean file is: the readers, the variants, and the refusal. The first that fits counts. */
const REFUSALS = [
  // OpenSpec reads these files too, and knows one spelling.
  [/^delta$/, /^underlined|^closed|^zero-width spaces/, 'delta-empty'],
  [
    /^delta$/,
    /^numbered lists|^lists numbered|^quoted|^bold (items|labels)|^lower-case labels|word processor/,
    'delta-rename',
  ],
  [/^delta$/, /^a later (item numbered|number|full-width)|^a zero-width/, 'delta-rename'],
  [/^delta$/, /(?<!case )headings?|scenarios|^an indented|^tabs|^no-break|colons/, 'delta-heading'],
  [/summary|CONTEXT|artifact|design document/, BOLD_LINES, 'heading-bold'],
  [/brief|CHANGE|REQUIREMENT|DESIGN|REVIEW|TEST/, /^bold lines/, 'heading-bold'],
  [/brief|CHANGE|a list|DESIGN|REVIEW|TEST/, /^a bold line/, 'heading-bold'],
  [/design document/, /at the start/, 'design-doc-front-matter'],
  [/SKILL/, /at the start/, 'skill-no-front-matter'],

  [/one line/, /no space/, 'value-invalid'],
  [/delta.yaml/, LOOKALIKES, 'yaml-invalid'],
  [/config|children|^protocol|handoff/, LOOKALIKES, 'lookalike'],
  [/answer/, /no-break spaces (for|after)|full-width|curly/, 'lookalike'],
  [/config|handoff|answer/, /keys/, 'key-spelling'],
  [/yaml|^protocol/, /keys/, 'key-missing'],
  [/config|yaml/, /^capital values|^no for/, 'value-invalid'],
  [/config|yaml|^protocol/, /^tabs for|^no space/, 'yaml-invalid'],
  [/handoff|answer/, /trailing comma/, 'json-invalid'],
  [/handoff/, /above/, 'json-invalid'],
];

/** These change the words themselves, which the user confirms again. */
const REWORDINGS = [
  [
    /./,
    /title above|lower-case labels|colons|commas|(width|Chinese) brackets|upper-case marks|scenarios|no bullets|^ticked/,
  ],
  [
    /spec|design document|CHANGE|REQUIREMENT|DESIGN/,
    /case headings|numbered headings|headings (numbered|with (Roman|an emoji|a colon))/,
  ],
  [/with headings/, /emoji/],
  [/CHANGE/, /^headings with no space/],
];

const lookUp = (table, reader, variant) =>
  table.find(([readers, variants]) => readers.test(reader) && variants.test(variant));
const casesOf = (samples, variants) => Object.entries(samples).map(([name, sample]) => [name, sample, variants]);

test.each([
  ...casesOf(MARKDOWN, { ...SAVED, ...TYPED }),
  ...casesOf({ ...YAML, ...JSON_INPUT }, { ...SAVED, ...TYPED_DATA }),
])(
  '%s is read as it was meant, or refused with the cause',
  (reader, { text, read, value, findings = [] }, variants) => {
    const { wording } = read(text);
    const forms = Object.entries(variants).flatMap(([name, vary]) => (vary(text) === text ? [] : [[name, vary(text)]]));
    for (const [variant, varied] of [['clean', text], ...forms]) {
      const found = read(varied);
      const codes = found.findings?.map(({ id }) => id) ?? [];
      const [, , refusal] = lookUp(REFUSALS, reader, variant) ?? [];
      if (refusal) {
        expect.soft(codes, variant).toContain(refusal);
        continue;
      }
      expect.soft([found.value, codes], variant).toEqual([value, findings]);
      if (!lookUp(REWORDINGS, reader, variant)) expect.soft(found.wording, variant).toEqual(wording);
    }
  },
);

test.each(Object.entries(MARKDOWN))('in %s, any one heading in bold is read as it was meant, or named', (_, sample) => {
  const { text, read, value, findings = [] } = sample;
  for (const { 0: heading, 1: title, index } of text.matchAll(/^#+ (.*)/gm)) {
    const [above, below] = [text.slice(0, index), text.slice(index + heading.length)];
    // Straight after a table, the line would be a row.
    for (const before of [above, above.replace(/(?<!\|)\n\n$/, '\n')]) {
      const found = read(`${before}**${title}**${below}`);
      const codes = found.findings?.map(({ id }) => id) ?? [];
      if (codes.includes('heading-bold') || codes.includes('delta-heading')) continue;
      expect.soft([found.value, codes], title).toEqual([value, findings]);
    }
  }
});

// Stored confirmations are hashes of this wording, so another form of it would withdraw them all.
test.each([
  ['brief', /^- (?=Nobody)/m, 'Source coverage'],
  ['REQUIREMENT.md with a list', /^- (?=AC-)/m, 'Acceptance criteria'],
])('in %s, an open box and a heading keep their wording, and a tick changes nothing', (reader, item, heading) => {
  const { text, read } = MARKDOWN[reader];
  const [open, ticked] = ['- [ ] ', '- [x] '].map((box) => read(text.replace(item, box)).wording);
  expect(open).toEqual(expect.arrayContaining([heading, expect.stringMatching(/^\[ \] /)]));
  expect(ticked).toEqual(open);
});

test.each([
  ['- Run it with\n  -v or\n  -X set', ['Run it with -v or -X set']],
  ['It waits\n– briefly – for\n2.5 s on\n2.x', ['It waits – briefly – for 2.5 s on 2.x']],
  ['1、2、3 号', ['1、2、3 号']],
  ['#12 and\n#include and\n#FFF', ['#12 and #include and #FFF']],
  ['```\n•a\n##b\n```', ['•a ##b']],
  ['| a |\n|---|\n| b |\n\n| c |\n|---|\n| d |', ['a', 'b', 'c', 'd']],
  ['| a |\n|---|\n| b |\n\n|x| is its size', ['a', 'b', '|x| is its size']],
  [
    '- It posts to\n  #General\n- 带上\n#话题\n\n#General is the default.',
    ['It posts to #General', '带上 #话题', '#General is the default.'],
  ],
  [
    '- a\n  - b\n- It exits with\n  (1) under\n  -Werror, or\n(404) and\n  ○ if off',
    ['a', 'b', 'It exits with (1) under -Werror, or (404) and ○ if off'],
  ],
  ['In thirty\n(30) days\n\n3．5 秒', ['In thirty (30) days', '3．5 秒']],
  [
    'The diff:\n\n    - old\n\n    + new\n\n- It prints\n\n      1、a\n      •b',
    ['The diff:', '- old + new', 'It prints', '1、a •b'],
  ],
  ['```\n> ```\n- ```\n    ```\n•a\n```\n•b', ['> ``` - ``` ``` •a', 'b']],
])('%j only looks like a list, a heading or one table', (text, blocks) => {
  expect(parseMarkdown(text).map((block) => oneLine([block]))).toEqual(blocks);
});

test.each([
  ['- [ ](optional) a\n- [ ][P] b\n### [ ] c\n- 1.1 [ ] d\n- **[ ] e**', 5],
  ['[]string\n- [](to.md)\n[x]: to.md\n[1] Source\n- 【注】a\nSee [ ] here', 0],
])('%j has %i open tasks', (text, count) => {
  expect(parseTasks(text).map(({ done }) => done)).toEqual(Array(count).fill(false));
});

test('a look-alike is named with its line, and is text within quotes or a sentence', () => {
  expect(parseConfig('# 注：\nhook:\n  allow_paths: [a，b]\n').findings).toMatchObject([
    { id: 'lookalike', params: { found: '，', code: 'FF0C', meant: ', ' }, line: 3 },
  ]);
  const { value } = parseConfig('hook:\n  allow_paths: ["a，b"]\ndelegation:\n  setup: echo 好：“甲”，乙\n');
  expect([value.hook.allow_paths, value.delegation.setup]).toEqual([['a，b'], 'echo 好：“甲”，乙']);
});

test.each([
  ['UTF-16', Buffer.from('\ufeff- [ ] a', 'utf16le')],
  ['UTF-16 that was appended', Buffer.concat([Buffer.from('- [x] a\n'), Buffer.from('- [ ] b', 'utf16le')])],
  ['Latin-1', Buffer.from('- [ ] é', 'latin1')],
])('%s is refused by name', (_, bytes) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'comet-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  fs.writeFileSync(path.join(folder, 'tasks.md'), bytes);
  expect(readDocument(folder, 'tasks.md').findings).toEqual([{ id: 'not-utf8', path: 'tasks.md', line: 1 }]);
});

const SPEC = '# A\n\n## Requirement: one\n\nOne.\n\n## Requirement: two\n\nTwo.\n';

test.each([
  ['a tick', (text) => tick(text, '2'), '- [x] 1 a\n• 【 】2 b\n', '- [x] 1 a\n• 【x】2 b\n'],
  ['a tick in a ballot box', (text) => tick(text, '1'), '<!-- [a] -->☐ 1 a\n', '<!-- [a] -->☑ 1 a\n'],
  ['unticking', untick, '- [X] a\n1、［x］b\n- ☑ c\n', '- [ ] a\n1、［ ］b\n- ☐ c\n'],
  [
    "several tasks' status",
    (text) => tickTasks(text, ['C', 'A']),
    '<task id="A"> <task id="B"> <task id="C" status="x">\n',
    '<task id="A" status="done"> <task id="B"> <task id="C" status="done">\n',
  ],
  ["a task's status", (text) => tickTasks(text, ['T1']), 'a\n<task id="T1">\n', 'a\n<task id="T1" status="done">\n'],
  ['a new key', (text) => withValues(text, { b: 2 }), 'a: 1 # mine\n', 'a: 1 # mine\nb: 2\n'],
  ['a list entry', (text) => withListEntries(text, 'a', ['b'], ['c']), 'a:\n  - b\n', 'a:\n  - b\n  - c\n'],
  ['front matter', (text) => withFrontMatterValues(text, { a: 1 }), '# A\n', '---\na: 1\n---\n\n# A\n'],
  ['a section at the end', (text) => withAppended(text, '\n## B\n'), '# A\n\na', '# A\n\na\n\n## B\n'],
  [
    "Comet's block, after a stray mark",
    (text) => withOwnBlock(text, '', 'new'),
    '<!-- comet:start -->\nmine\n<!-- comet:start -->\nold\n<!-- comet:end -->\n',
    '<!-- comet:start -->\nmine\n<!-- comet:start -->\n\nnew\n\n<!-- comet:end -->\n',
  ],
  [
    'a merged spec',
    (text) => mergeSpec(specBaseOf(SPEC).sections, SPEC.replace('One.', 'One,\nours.'), text).text,
    SPEC.replace('Two.', 'Theirs.'),
    SPEC.replace('Two.', 'Theirs.').replace('One.', 'One,\nours.'),
  ],
])('%s is written in the line ends of the file, behind its byte-order mark', (_, write, before, after) => {
  for (const save of [String, SAVED.CRLF, SAVED['a byte-order mark and CRLF']])
    expect(write(save(before))).toBe(save(after));
});

test.each(['brief', 'spec', 'REQUIREMENT.md with a list', 'REVIEW.md', 'TEST.md'])(
  'in %s, a fence or comment that is left open is refused',
  (reader) => {
    const { text, read } = MARKDOWN[reader];
    const linesOf = (added) =>
      read(`${text}\n${added}`).findings.flatMap(({ id, line }) => (id === 'never-closed' ? line : []));
    const line = text.split('\n').length + 1;
    const open = ['```\n- a\n', '```\n- a', '<!-- a\n- b\n', '```sh\na\n\n- b\n\n```sh\nc\n```\n'];
    const closed = ['```\n```\n', '```\n\n```', '<!-- a\n\nb -->', '````\n```sh\n````\n', '- ```\n  a\n  ```\n'];
    expect(open.map(linesOf)).toEqual(open.map(() => [line]));
    expect(closed.flatMap(linesOf)).toEqual([]);
  },
);

test('an example that a tag swallows is refused', () => {
  const { text, read } = MARKDOWN.brief;
  expect(read(text.replace('- Nobody', '\n<br>\n$&')).findings).toContainEqual(
    expect.objectContaining({ id: 'acceptance-not-a-list' }),
  );
});
