import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { textOf } from '../content/catalogs.ts';
import { parseCommandLine } from '../src/cli/arguments.ts';
import { COMMANDS } from '../src/cli/commands.ts';
import { REPOSITORY } from './support/project.ts';

const read = (page) => fs.readFileSync(path.join(REPOSITORY, page), 'utf8');
const PAGES = ['.', 'docs'].flatMap((folder) =>
  fs
    .readdirSync(path.join(REPOSITORY, folder))
    .flatMap((name) => (name.endsWith('.md') ? path.join(folder, name) : [])),
);
const withoutFences = (text) => text.replace(/^```[\s\S]*?^```/gm, '');

test('every command in a shell block is one that Comet accepts', () => {
  const lines = PAGES.flatMap((page) => read(page).match(/^```sh\n[\s\S]*?^```/gm) ?? []).flatMap(
    (block) => block.replaceAll('\\\n', ' ').match(/(?<=^comet ).*/gm) ?? [],
  );
  const refused = lines.filter((line) => {
    const words = line.replace(/ +(?:#|[<>|] |&&).*/, '').match(/(?:"[^"]*"|'[^']*'|\S)+/g);
    return parseCommandLine(words, COMMANDS).refusal;
  });
  expect(lines.length).toBeGreaterThan(30);
  expect(refused).toEqual([]);
});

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
