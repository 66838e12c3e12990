import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { textOf } from '../content/catalogs.ts';
import { PAGES, read } from './manual/pages.ts';
import { REPOSITORY } from './support/project.ts';

const withoutFences = (text) => text.replace(/^```[\s\S]*?^```/gm, '');

test('every link leads to a file, and to a heading that is there', () => {
  const anchorsOf = (page) =>
    (withoutFences(read(page)).match(/(?<=^#+ ).*/gm) ?? []).map((title) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [...withoutFences(read(page)).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(
      ([link, file, anchor]) => {
        const target = file ? path.join(path.dirname(page), file) : page;
        const leads = fs.existsSync(path.join(REPOSITORY, target)) && (!anchor || anchorsOf(target).includes(anchor));
        return leads ? [] : `${page} ${link}`;
      },
    ),
  );
  expect(broken).toEqual([]);
});

test('every code in the troubleshooting tables exists', () => {
  const codes = read('docs/troubleshooting.md')
    .match(/^\| `[^|]*/gm)
    .flatMap((cell) => cell.match(/[\w-]+/g));
  expect(codes.filter((code) => !textOf('en', code))).toEqual([]);
});

test('both READMEs give the same install lines', () => {
  const linesOf = (page) =>
    read(page)
      .match(/```sh\n([^`]*)/)[1]
      .replace(/ +#.*/g, '');
  expect(linesOf('README.zh-CN.md')).toBe(linesOf('README.md'));
});
