import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { numberAcceptance } from '../../src/documents/acceptance.ts';
import { parseBrief } from '../../src/documents/brief.ts';
import { parseSpec } from '../../src/documents/spec.ts';
import { BRIEF } from '../support/project.ts';

const parse = (text) => parseBrief('brief.md', text, 'en');
const codes = (text) => parse(text).findings.map(({ id }) => id);
const withExamples = (list) => BRIEF.replace(/- Greeting Ada[\s\S]*/, list);

const FORMATS = {
  'a byte-order mark': (text) => `\ufeff${text.replace('\ufeff', '')}`,
  CRLF: (text) => text.replace(/\r?\n/g, '\r\n'),
  'no final newline': (text) => text.trimEnd(),
  'trailing spaces': (text) => text.replace(/(?=\r?\n)(?<!\r)/g, '  '),
  'deeper headings': (text) => text.replace(/#+ /g, '#$&'),
  'numbered headings': (text) => text.replace(/# (?=Outcome|Scope|Non-goals)/g, '# 1. '),
  'upper-case headings': (text) => text.replace('Acceptance examples', 'ACCEPTANCE EXAMPLES：'),
  'Chinese headings': (text) => text.replace('Non-goals', '非目标').replace('Not created', '明确不建'),
  'a bold heading': (text) => text.replace('Created', '**Created**'),
  'other bullets': (text) => text.replace(/^- /gm, '* '),
  'numbered lists': (text) => text.replace(/^[-*] /gm, '1. '),
  'wrapped lines': (text) => text.replace('Ada gives', 'Ada\n   gives'),
};

test('any mix of formats gives the same brief', () => {
  const clean = parse(BRIEF);
  const property = fc.property(fc.shuffledSubarray(Object.keys(FORMATS)), (names) => {
    const brief = parse(names.reduce((text, name) => FORMATS[name](text), BRIEF));
    expect(brief.findings).toEqual([]);
    expect(brief.wording).toEqual(clean.wording);
    expect(brief.examples.map(({ text }) => text)).toEqual(clean.examples.map(({ text }) => text));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a title above the first section is harmless', () => {
  expect(codes(`# Greeting\n\n${BRIEF}`)).toEqual([]);
  expect(codes(`# Greeting\n\n${BRIEF.replace(/^#/gm, '##')}`)).toEqual([]);
});

test.each([
  ['- One\n  continued\n  - nested\n\n- Two\n', ['One continued nested', 'Two']],
  ['- A1：一\n  二\n- **A2**: `a  b`\n- [ ] A3. Three\n', ['一二', '`a b`', 'Three']],
  ['- One\n\n• Two\nA3: Three\n', ['One', 'Two', 'Three']],
  ['- A4 paper is the default\n', ['A4 paper is the default']],
  ['- One\n\n```\n- fenced\n```\n\n<!--\n- commented\n-->\n\n| a |\n|---|\n| b |\n', ['One']],
  ['## Errors\n\n- One\n\n## Limits\n\n- Two\n', ['One', 'Two']],
])('acceptance examples in %j', (list, texts) => {
  const brief = parse(withExamples(list));
  expect(brief.findings).toEqual([]);
  expect(brief.examples.map(({ text }) => text)).toEqual(texts);
});

test.each([
  [withExamples('Only prose.\n'), ['acceptance-not-a-list']],
  [withExamples('A1: One.\n\n- Two\n'), ['acceptance-not-a-list']],
  [withExamples('- One\n\n-two\n\nAnd\n\n-three\n'), ['acceptance-not-a-list']],
  [withExamples('All of these:\n\n-\u00a0One\n'), []],
  [withExamples('- One\n- <result>\n- TODO: more\n'), ['acceptance-placeholder', 'acceptance-placeholder']],
  [withExamples('- A1: One\n- A3: Two\n'), ['acceptance-label']],
  [withExamples('- The TODO list shows <b> as text\n'), []],
  [`${BRIEF}\n# Acceptance examples\n\n- More\n`, ['brief-section-duplicate']],
  [`${BRIEF}\n# Decisions\n\n<!-- none -->\n`, ['brief-optional-empty']],
  [BRIEF.replace('### Deleted\n\nNone\n\n', ''), ['brief-structure-part-missing']],
  [BRIEF.replace('## Directory structure', '## Files'), ['brief-structure-missing']],
  [BRIEF.replace('- src/greet.js — takes a name.', '```\nsrc/\n└─ greet.js\n```'), []],
])('findings, case %#', (text, expected) => {
  expect(codes(text)).toEqual(expected);
});

test.each([
  ['- [blocking] Which?', true],
  ['1. [ ] **[BLOCKING]** Which?', true],
  ['- 【blocking】哪个？', true],
  ['| q | s |\n|---|---|\n| Which? | [blocking] |', true],
  ['Which?\nStatus: [blocking]', true],
  ['- No [blocking] question is left.', false],
  ['None.\n\n```\n- [blocking] Which?\n```', false],
])('%j blocks: %s', (text, blocks) => {
  expect(codes(`${BRIEF}\n# Open questions\n\n${text}\n`)).toEqual(blocks ? ['brief-blocking-question'] : []);
});

test.each([
  ['- `npm run lint` exits 0\n- Run `make`\n- 运行 `./check.sh`', ['npm run lint', 'make', './check.sh']],
  ['- `a.test.ts` covers it\n- `a.test.ts`\n- Start `npm run dev` and look', []],
  ['```sh\n# Both.\nnpm test \\\n  --all\nmake\n```\n\n```json\n{}\n```', ['npm test --all', 'make']],
  [
    '- Unit tests: `npm run unit`\n- Run `pytest` until green\n- Run `a b` and `c d` on `main`',
    ['npm run unit', 'pytest', 'a b', 'c d'],
  ],
  ['- `GET /health` returns 200\n- `export([], opts)` gives a header\n- Run `tests/a.test.ts`', []],
  ['- `CI=1 npm test`', ['CI=1 npm test']],
  ['```console\n$ make\nok\n```', ['make']],
])('commands in %j', (text, commands) => {
  expect(parse(`${BRIEF}\n# Verification expectations\n\n${text}\n`).commands).toEqual(commands);
});

test.each([
  ['- No product behaviour change — a rename.', 'a rename.'],
  ['无产品行为变更：仅重命名。', '仅重命名。'],
  ['## No behavior change\n\nA rename.', 'A rename.'],
  ['<!-- No behavior change: hidden -->', undefined],
  ['- No behavior change for other users.', undefined],
])('the exemption in %j', (text, reason) => {
  expect(parse(`${BRIEF}\n${text}\n`).exemption?.reason).toBe(reason);
});

describe('scenarios', () => {
  const number = (text) => {
    const spec = parseSpec('spec.md', text);
    const { items, findings } = numberAcceptance({ path: 'brief.md', source: 'brief.md', ...parse(BRIEF) }, [
      { path: 'spec.md', source: 'spec.md', ...spec },
    ]);
    return {
      extra: items.slice(2).map(({ id, text }) => `${id} ${text}`),
      findings: [...spec.findings, ...findings].map(({ id, line }) => `${id}:${line}`),
    };
  };

  test('each is an item after the examples, unless it refers to one', () => {
    const text =
      'Prose.\n\n- WHEN loose\n\n## scenario: One\n- WHEN a\n#### Scenario：Two\nb\n### Notes\nc\n## Scenario: Known\n- **验收：** A2\n## Other\nd\n';
    expect(number(text)).toEqual({ extra: ['A3 One WHEN a', 'A4 Two b'], findings: [] });
  });

  test('bad references, duplicates and empty scenarios are findings with their lines', () => {
    const text =
      '## Scenario: a\nb\nAcceptance: A3\n## Scenario: c\nAcceptance: A1, A2\n## Scenario: d\ne\n## Scenario: d\ne\n## Scenario: f\n';
    expect(number(text).findings).toEqual([
      'scenario-empty:10',
      'acceptance-reference-unknown:3',
      'acceptance-references:5',
      'acceptance-duplicate:8',
    ]);
  });
});
