import fs from 'node:fs';
import path from 'node:path';
import type { Shell } from '../shell.ts';
import { temporaryFolder } from '../spelling.ts';
import { isKnown, linesOf } from '../text.ts';

const TIMEOUT_MS = 3000;
/** A query counts as this many commands, so that a loop cannot start processes without end. */
const COST = 200;

/** The top of the work tree that the shell is in. */
export function topLevel(shell: Shell): string | undefined {
  for (let folder = shell.resolve('.'); folder; folder = path.dirname(folder)) {
    if (shell.entry(path.join(folder, '.git'))) return folder;
    if (folder === path.dirname(folder)) break;
  }
  return undefined;
}

/**
 * Runs a git command that only reads, and gives its NUL-separated answer; nothing if it fails.
 * The answer goes to a file, since a sandbox may not allow pipes.
 */
export function askGit(args: string[], shell: Shell): string[] | undefined {
  const cwd = shell.resolve('.');
  if (!cwd || !args.every(isKnown) || !topLevel(shell)) return undefined;
  let answer: string[] | undefined;
  shell.nested(() => {
    const folder = fs.mkdtempSync(path.join(temporaryFolder(), 'comet-'));
    const file = path.join(folder, 'answer');
    const output = fs.openSync(file, 'w');
    const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?:DIR|WORK_TREE|INDEX_FILE)$/.test(name));
    const { status } = process
      .getBuiltinModule('node:child_process')
      .spawnSync('git', ['-c', 'core.fsmonitor=false', '-c', 'diff.autoRefreshIndex=false', ...args], {
        cwd,
        env: { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1' },
        stdio: ['ignore', output, 'ignore'],
        timeout: TIMEOUT_MS,
        windowsHide: true,
      });
    fs.closeSync(output);
    if (status === 0) answer = linesOf(fs.readFileSync(file, 'utf8'), '\0');
    fs.rmSync(folder, { recursive: true });
  }, COST);
  return answer;
}

/** The same for a list of paths from the top of the work tree, made absolute. No answer leaves the command undecided. */
export function askPaths(args: string[], shell: Shell): string[] {
  const names = askGit(args, shell);
  const top = topLevel(shell) ?? '';
  if (!names) shell.undecided();
  return (names ?? []).map((name) => path.join(top, name));
}

/** The files with changes that are not committed; with `unstaged`, only those that differ from the index. */
export function dirtyFiles(paths: string[], shell: Shell, unstaged = false): string[] {
  const lines = askGit(['status', '--porcelain', '-z', '--no-renames', '-uno', '--', ...paths], shell);
  const top = topLevel(shell) ?? '';
  if (!lines) shell.undecided();
  return (lines ?? []).filter((line) => !unstaged || line[1] !== ' ').map((line) => path.join(top, line.slice(3)));
}
