import fs from 'node:fs';
import path from 'node:path';
import { type GitContext, git, pathLines } from './git.ts';
import { withTemporaryFolder } from './temporary-folder.ts';

// Many blobs in one git process.

/** The text of each blob, by the id or `<commit>:<path>` that names it. A name that leads to no blob is left out. */
export async function readBlobs(context: GitContext, names: readonly string[]): Promise<Map<string, string>> {
  const wanted = [...new Set(names)];
  if (!wanted.length) return new Map();
  // Sizes count bytes, and the output is text. So the answers are told apart by git's reply to a name that is nothing.
  const boundary = `boundary-${crypto.randomUUID()}`;
  const output = await git(context, ['cat-file', '--batch'], wanted.map((name) => `${name}\n${boundary}\n`).join(''));
  const answers = output.split(`${boundary} missing\n`);
  return new Map(
    wanted.flatMap((name, index) => {
      const text = answers[index]?.match(/^\w+ blob \d+\n(.*)\n$/s)?.[1];
      return text === undefined ? [] : [[name, text]];
    }),
  );
}

/** Stores each text as it is, and gives its id by the text. */
export async function writeBlobs(context: GitContext, texts: readonly string[]): Promise<Map<string, string>> {
  const distinct = [...new Set(texts)];
  if (!distinct.length) return new Map();
  return withTemporaryFolder('comet-blobs-', async (folder) => {
    const files = distinct.map((text, index) => {
      const file = path.join(folder, String(index));
      fs.writeFileSync(file, text);
      return file;
    });
    const ids = (await git(context, ['hash-object', '-w', '--no-filters', '--stdin-paths'], pathLines(files))).split(
      '\n',
    );
    return new Map(distinct.map((text, index) => [text, ids[index] ?? '']));
  });
}
