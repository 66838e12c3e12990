import { expect, test } from 'vitest';
import { parseMarkdown } from '../../src/documents/markdown.ts';
import { pathsIn } from '../../src/documents/structure.ts';
import { outsideStructure } from '../../src/evidence/outside-structure.ts';

const paths = (text) => pathsIn(parseMarkdown(text));
const flags = (files, planned, notCreated = '') =>
  outsideStructure(
    files.map((path) => ({ path, from: null, to: '100644 1' })),
    { planned: paths(planned), notCreated: paths(notCreated) },
  ).map(({ id, params }) => `${id} ${params.paths}`);

test.each([
  ['- src/export/ — runs the export, like src/other.js', 'src/export/csv.js'],
  ['- `src/a.js`, `src/b.js`: both', 'src/b.js'],
  ['- **./src/a.js:12-40** - parses', 'src/a.js'],
  ['1. src\\win\\a.js (new)', 'src/win/a.js'],
  ['- src/a.js、src/b.js：两个文件', 'src/b.js'],
  ['- 文档 库/说明 书.js — 带空格', '文档 库/说明 书.js'],
  ['- app/[id]/(shop)/page.tsx — a route', 'app/[id]/(shop)/page.tsx'],
  ['- `src/*.{js,css}` — all', 'src/a.css'],
  ['- Makefile — a target', 'Makefile'],
  ['- Update src/a.js.', 'src/a.js'],
  ['| Path | Job |\n|-|-|\n| src/a.js | like src/other.js |', 'src/a.js'],
  ['```\nsrc/\n├─ export/\n│  └─ csv.js — writes\n└─ a.js   reads\n```', 'src/export/csv.js'],
  ['```\n.\n|-- src\n|   `-- a.js  # reads\n```', 'src/a.js'],
  ['src/\n├── b.js\n└── a.js — reads', 'src/a.js'],
])('%j names %s, and no other file', (text, file) => {
  expect(flags([file, 'src/other.txt', 'lib/other.js'], text)).toEqual([
    'flag-outside-structure src/other.txt, lib/other.js',
  ]);
});

test('a file that the brief rules out is named, though its folder is planned', () => {
  expect(flags(['src/a.js', 'src/db/b.js'], '- src/ — all', '- src/db/ — no layer')).toEqual([
    'flag-ruled-out src/db/b.js',
  ]);
});
