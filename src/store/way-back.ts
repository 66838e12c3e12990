import fs from 'node:fs';
import * as v from 'valibot';
import { checkoutOf } from './branch.ts';
import { putBack } from './cut-files.ts';
import { confined, exists, readRuntime, realPath, writeRuntime } from './files.ts';
import { git } from './git.ts';
import { acquire } from './lock.ts';
import { CHECKING_OUT } from './paths.ts';
import { askGit, unmergedFiles } from './refs.ts';

// Git that is stopped while it writes a checkout leaves files cut short. A note made beforehand says what they can be.

const id = v.pipe(v.string(), v.hexadecimal());
const noteSchema = v.object({
  top: v.string(),
  /** A commit of the files as they were. Null when they follow HEAD, and the index with them. */
  from: v.nullable(id),
  to: v.array(id),
  /** What was uncommitted, and a commit that holds it: a merge commit that fails resets those files too. */
  edited: v.array(v.string()),
  edits: v.nullable(id),
});
type Note = v.InferOutput<typeof noteSchema>;

/** For files that go from one commit to another, with no change to HEAD or the index. */
export function whileWriting(root: string, from: string, to: string, run: () => Promise<unknown>): Promise<unknown> {
  const top = realPath(checkoutOf(root) ?? root);
  return noting(root, { top, from, to: [to], edited: [], edits: null }, run);
}

interface Merging {
  folder: string;
  tips: [string, string];
  /** The uncommitted files there. */
  edited: string[];
  /** It is no fast-forward. */
  commits: boolean;
}

/** For a checkout that goes among two commits and their merge. `repair` is for a step that has failed. */
export async function whileMerging<Result>(
  root: string,
  { folder, tips, edited, commits }: Merging,
  run: (repair: () => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const top = realPath(folder);
  // Before git 2.38 there is no answer, and a file that both sides changed is left to the user.
  const merged = commits && (await askGit(top, 'merge-tree', '--write-tree', ...tips));
  const edits = (commits && edited.length && (await askGit(top, 'stash', 'create'))) || null;
  const note = { top, from: null, to: merged ? [...tips, merged] : tips, edited, edits };
  return noting(root, note, () => run(() => repair(note)));
}

async function noting<Result>(root: string, note: Note, run: () => Promise<Result>): Promise<Result> {
  const release = await acquire(root, 'checkout');
  try {
    writeRuntime(root, CHECKING_OUT, note);
    const result = await run();
    fs.rmSync(confined(root, CHECKING_OUT));
    return result;
  } finally {
    release();
  }
}

/** Undoes what an earlier command's git left half written. */
export async function repairCheckout(root: string): Promise<void> {
  const release = await acquire(root, 'checkout');
  try {
    const note = readRuntime(root, CHECKING_OUT);
    if (v.is(noteSchema, note) && (await isAbout(root, note))) await repair(note);
    fs.rmSync(confined(root, CHECKING_OUT), { force: true });
  } finally {
    release();
  }
}

/** A note can come with a clone, or outlast its checkout and its commits. */
async function isAbout(root: string, { top, from, to, edits }: Note): Promise<boolean> {
  const repositoryOf = (folder: string) => askGit(folder, 'rev-parse', '--path-format=absolute', '--git-common-dir');
  if (!exists(top, '.git') || (await repositoryOf(top)) !== (await repositoryOf(root))) return false;
  const trees = [from, ...to, edits].flatMap((each) => (each ? `${each}^{tree}` : []));
  return (await askGit(top, 'rev-parse', ...trees)) !== null;
}

async function repair({ top, from, to, edited, edits }: Note): Promise<void> {
  if (from) return void (await putBack(top, from, to, () => false));
  // A conflict is for `git merge --abort` to undo.
  const spared = new Set([...edited, ...(await unmergedFiles(top))]);
  const restored = await putBack(top, 'HEAD', to, (file) => spared.has(file));
  const unstage = ['--literal-pathspecs', 'reset', '-q', '--pathspec-from-file=-', '--pathspec-file-nul'];
  if (restored.length) await git({ cwd: top }, unstage, restored.join('\0'));
  if (edits) await putBack(top, edits, [`${edits}^`], () => false);
}
