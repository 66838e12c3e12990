import fs from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../support/project.ts';

export const PAGES = ['.', 'docs'].flatMap((folder) =>
  fs
    .readdirSync(path.join(REPOSITORY, folder))
    .flatMap((name) => (name.endsWith('.md') ? path.join(folder, name) : [])),
);

export const read = (page) => fs.readFileSync(path.join(REPOSITORY, page), 'utf8');

/** The text of each block that a page fences as one of these languages. */
export const blocksOf = (page, ...languages) =>
  [...read(page).matchAll(/^ *```(\w+)\n([\s\S]*?)^ *```/gm)].flatMap(([, language, text]) =>
    languages.includes(language) ? text : [],
  );

/** The commands of a page's shell blocks, in order. */
export const commandsOf = (page) =>
  blocksOf(page, 'sh', 'bash', 'shell', 'console')
    .flatMap((block) => block.replaceAll('\\\n', ' ').split('\n'))
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('#'));
