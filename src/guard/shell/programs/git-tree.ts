import { parseOptions } from '../options.ts';
import type { Program, Shell } from '../shell.ts';
import { unknownText } from '../text.ts';
import { askGit, askPaths, dirtyFiles } from './git-query.ts';

// The subcommands whose effect depends on the state of the work tree, which git is asked about.

const NAMES = ['-z', '--name-only', '--no-renames', '--no-ext-diff'];

function overwrite(files: string[], shell: Shell): void {
  for (const file of files) shell.write(file, unknownText, false);
}

/** Brings paths back from a commit, or from the index if none is named. */
function bringBack(source: string | undefined, paths: string[], shell: Shell): void {
  overwrite(dirtyFiles(paths, shell, source === undefined), shell);
  if (source && source !== 'HEAD')
    overwrite(
      askPaths(['diff-tree', '-r', ...NAMES, '--end-of-options', 'HEAD', source, '--', ...paths], shell),
      shell,
    );
}

function untracked(paths: string[], shell: Shell, flags = ['--exclude-standard']): string[] {
  return askPaths(['ls-files', '-z', '--others', '--full-name', ...flags, '--', ...paths], shell);
}

const isCommit = (word: string, shell: Shell): boolean =>
  Boolean(askGit(['rev-parse', '-q', '--verify', '--end-of-options', `${word}^{tree}`], shell));

/** Going to another branch is like a pull: what it brings is committed work, which the audit judges. */
const changeBranch: Program = (args, shell) => {
  const options = parseOptions(args, '-b -B -c -C --orphan --create');
  if (options.has('-f --force --discard-changes')) bringBack('HEAD', [], shell);
  if (options.operands.length || !options.has('-b -B -c -C --create')) shell.undecided();
};

const checkout: Program = (args, shell) => {
  const options = parseOptions(args, '-b -B --orphan');
  const { operands } = options;
  const [first] = operands;
  const branches = options.has('-b -B --orphan --detach') || !first || first === '-';
  const sources = branches
    ? operands.length
    : (options.dashes ?? Number(!shell.entry(first) && isCommit(first, shell)));
  if (operands.length > sources) bringBack(sources ? first : undefined, operands.slice(sources), shell);
  else changeBranch(args, shell);
};

const restore: Program = (args, shell) => {
  const options = parseOptions(args, '-s --source');
  const staged = options.has('-S --staged');
  if (options.has('--pathspec-from-file')) shell.undecided();
  if (!options.operands.length || (staged && !options.has('-W --worktree'))) return;
  bringBack(options.value('-s --source') ?? (staged ? 'HEAD' : undefined), options.operands, shell);
};

const reset: Program = (args, shell) => {
  const options = parseOptions(args);
  if (options.has('--hard')) bringBack(options.operands[0] ?? 'HEAD', [], shell);
  else if (options.has('--merge --keep')) shell.undecided();
};

const stash: Program = (args, shell) => {
  const options = parseOptions(args, '-m --message');
  const [action = 'push', ...rest] = options.dashes === 0 ? ['push', ...options.operands] : options.operands;
  if (action === 'push' || action === 'save') {
    const paths = action === 'push' ? rest : [];
    bringBack('HEAD', paths, shell);
    if (options.has('-u -a --include-untracked --all')) for (const file of untracked(paths, shell)) shell.remove(file);
  } else if (action === 'pop' || action === 'apply') {
    const name = (rest[0] ?? '0').replace(/^\d+$/, 'stash@{$&}');
    overwrite(askPaths(['diff-tree', '-r', ...NAMES, '--end-of-options', `${name}^`, name], shell), shell);
    shell.undecided();
  } else if (action === 'branch') shell.undecided();
};

const clean: Program = (args, shell) => {
  const options = parseOptions(args, '-e --exclude');
  if (options.has('-n --dry-run') || !options.has('-f --force')) return;
  const flags = [
    '--directory',
    ...options.values('-e --exclude').map((pattern) => `--exclude=${pattern}`),
    ...(options.has('-x') ? [] : ['--exclude-standard', '--no-empty-directory']),
    ...(options.has('-X') ? ['--ignored'] : []),
  ];
  for (const file of untracked(options.operands, shell, flags))
    if (options.has('-d') || options.operands.length || !shell.isFolder(file)) shell.remove(file);
};

const revert: Program = (args, shell) => {
  for (const commit of parseOptions(args, '-m -X --mainline --strategy').operands)
    overwrite(
      askPaths(['diff-tree', '-r', '--root', '--no-commit-id', ...NAMES, '--end-of-options', commit], shell),
      shell,
    );
  shell.undecided();
};

export const TREE_COMMANDS: Record<string, Program> = {
  checkout,
  switch: changeBranch,
  restore,
  reset,
  stash,
  clean,
  revert,
};
