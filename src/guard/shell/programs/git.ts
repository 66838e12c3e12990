import path from 'node:path';
import { isAmong } from '../../names.ts';
import { filesInDiff } from '../../patch.ts';
import { parseOptions } from '../options.ts';
import { hasWildcard, matcher } from '../pattern.ts';
import type { Program, Shell } from '../shell.ts';
import { UNKNOWN } from '../text.ts';
import { listing } from './archives.ts';
import { mv } from './copy.ts';
import { topLevel } from './git-query.ts';
import { TREE_COMMANDS } from './git-tree.ts';
import { patchText, withoutFolders } from './patches.ts';
import { printer } from './printers.ts';

/** They write nothing in the work tree, or only what others committed, which every phase allows. */
const ALLOWED = `add annotate blame branch cat-file cherry commit commit-tree count-objects describe fetch for-each-ref fsck
  gc hash-object help ls-remote ls-tree merge merge-base merge-tree name-rev notes pull push range-diff rebase reflog
  remote rev-list shortlog show-branch show-ref status symbolic-ref tag update-index update-ref var version write-tree`;
const ALLOWED_FAMILIES = /^(?:check-[\w-]+|verify-\w+|diff-\w+)$/;

const isAllowed = (name: string): boolean =>
  !name || isAmong(ALLOWED, name) || (name.includes('-') && ALLOWED_FAMILIES.test(name));

/** The files that pathspecs match. Untracked ones count too, which saves asking git. */
function matching(pathspecs: string[], shell: Shell): string[] {
  return (pathspecs.length ? pathspecs : ['.']).flatMap((pathspec) => {
    const isPattern = hasWildcard(pathspec) && !shell.entry(pathspec);
    const files = shell.files(isPattern ? '.' : pathspec).map((file) => path.posix.normalize(file));
    return isPattern ? files.filter(matcher(pathspec)) : files;
  });
}

const withOutput: Program = (args, shell) => {
  for (const file of parseOptions(args, '--output').values('--output')) shell.write(file);
};

const rm: Program = (args, shell) => {
  const options = parseOptions(args);
  if (options.has('-n --dry-run --cached')) return;
  for (const word of options.operands) {
    if (hasWildcard(word) && !shell.entry(word)) for (const file of matching([word], shell)) shell.remove(file);
    else if (options.has('-r') || shell.entry(word, false)?.kind !== 'folder') shell.remove(word);
  }
};

const apply: Program = (args, shell) => {
  const options = parseOptions(args, '-p -C --directory --exclude --include --whitespace');
  if (
    options.has('--cached --abort --quit') ||
    (options.has('--stat --numstat --summary --check') && !options.has('--apply'))
  )
    return;
  const [included = [], excluded = []] = ['--include', '--exclude'].map((name) =>
    options.values(name).map((glob) => matcher(glob)),
  );
  for (const word of options.operands.length ? options.operands : ['-']) {
    const text = patchText(word, shell);
    // Git's own diffs name files from the top of the work tree, and plain ones from the current folder.
    const base = (/^diff --git /m.test(text) && topLevel(shell)) || '.';
    for (const name of filesInDiff(text).flatMap(({ from, to }) => [from ?? [], to ?? []].flat())) {
      const file = path.posix.join(
        options.value('--directory') ?? '',
        withoutFolders(name, Number(options.value('-p') ?? 1)) || name,
      );
      const chosen = (!included.length || included.some((test) => test(file))) && !excluded.some((test) => test(file));
      if (chosen) shell.write(`${base}/${file}`);
    }
  }
};

const archive: Program = (args, shell) => {
  const options = parseOptions(args, '-o --output --format --prefix');
  const here = shell.fork();
  const members = (): string => {
    const names = matching(options.operands.slice(1), here);
    return listing(names.map((name) => (options.value('--prefix') ?? '') + name));
  };
  const output = options.value('-o --output');
  if (output) shell.write(output, members);
  else shell.print(members);
};

const SUBCOMMANDS: Record<string, Program> = {
  ...TREE_COMMANDS,
  rm,
  apply,
  am: apply,
  archive,
  diff: withOutput,
  log: withOutput,
  show: withOutput,
  mv: (args, shell) => parseOptions(args).has('-n --dry-run') || mv(args, shell),
  config(args, shell) {
    const options = parseOptions(args, '-f --file');
    const sets =
      options.operands.length > 1 && !options.has('--get --get-all --get-regexp') && options.operands[0] !== 'get';
    if (sets || options.has('--unset')) for (const file of options.values('-f --file')) shell.write(file);
  },
  grep: (args, shell) => shell.run(['grep', '-r', ...args]),
  init: (args, shell) => shell.makeFolder(`${parseOptions(args, '-b --initial-branch').operands[0] ?? '.'}/.git`),
  bundle(args, shell) {
    const [action, file = '-'] = parseOptions(args).operands;
    if (action === 'create' && file !== '-') shell.write(file);
  },
  'format-patch'(args, shell) {
    const options = parseOptions(args, '-o --output-directory');
    // The real name comes from the commit's subject.
    if (!options.has('--stdout')) shell.write(`${options.value('-o --output-directory') ?? '.'}/0001.patch`);
  },
  worktree: ([action], shell) => action === 'list' || shell.undecided(),
  'rev-parse': printer((args, shell) => [(args.join() === '--show-toplevel' && topLevel(shell)) || UNKNOWN]),
  'ls-files': printer((args, shell) => {
    const paths = args.filter((arg) => arg !== '-z' && arg !== '--');
    return paths.some((arg) => /^[-:]/.test(arg)) ? [UNKNOWN] : matching(paths, shell);
  }),
};

export const git: Program = (args, outer) => {
  const options = parseOptions(args, '-C -c --git-dir --work-tree --namespace', { stop: true });
  const [name = '', ...rest] = options.operands;
  const shell = options.values('-C').reduce((inner, folder) => inner.inFolder(folder), outer);
  if (isAllowed(name) || rest.includes('--help')) return;
  if (Object.hasOwn(SUBCOMMANDS, name) && !options.has('--git-dir --work-tree')) SUBCOMMANDS[name]?.(rest, shell);
  else shell.undecided();
};
