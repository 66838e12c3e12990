import { parseOptions } from '../options.ts';
import type { Program } from '../shell.ts';
import { isKnown } from '../text.ts';

const rm: Program = (args, shell) => {
  const options = parseOptions(args);
  for (const word of options.operands) {
    const isFolder = shell.entry(word, false)?.kind === 'folder';
    if (!isFolder || (options.has('-r -R --recursive') && !/(?:^|\/)\.\.?\/?$/.test(word))) shell.remove(word);
  }
};

const removeAll: Program = (args, shell) => {
  for (const word of parseOptions(args).operands) shell.remove(word);
};

/** Whether the owner may execute the file after a change of mode. Git records no other permission. */
function executableAfter(mode: string, before: boolean): boolean {
  if (/^\d+$/.test(mode)) return Boolean(Number.parseInt(mode, 8) & 0o100);
  let executable = before;
  for (const clause of mode.split(',').filter((each) => /^(?:[-+=]|[go]*[ua])/.test(each))) {
    for (const [, operator, rights = ''] of clause.matchAll(/([-+=])(\w*)/g)) {
      const named: boolean = rights.includes('x') || (rights.includes('X') && executable);
      if (named || operator === '=') executable = named && operator !== '-';
    }
  }
  return executable;
}

const chmod: Program = (args, shell) => {
  const isOption = (arg: string): boolean => /^-(?:[Rcfvh]+$|-)/.test(arg);
  const options = parseOptions(args.filter(isOption));
  const [mode = '', ...words] = args.filter((arg) => !isOption(arg));
  if (!isKnown(mode) || options.has('--reference')) shell.undecided();
  for (const word of options.has('-R --recursive') ? words.flatMap((each) => shell.files(each)) : words) {
    const file = shell.target(word);
    const entry = shell.entry(word);
    if (!file || entry?.kind !== 'file') continue;
    const before = Boolean((entry.mode ?? 0) & 0o100);
    if (executableAfter(mode, before) !== before) shell.disk.put(file, { ...entry, mode: before ? 0o644 : 0o755 });
  }
};

export const FILE_PROGRAMS: Record<string, Program> = {
  rm,
  unlink: rm,
  rimraf: removeAll,
  trash: removeAll,
  chmod,
  rename(args, shell) {
    // Perl's takes an expression, and util-linux's takes two strings. The new names are left to the audit.
    const options = parseOptions(args);
    const [first = '', ...rest] = options.operands;
    if (options.has('-n --no-act --nono --dry-run')) return;
    for (const word of /^(?:s|y|tr)\W/.test(first) ? rest : rest.slice(1).filter((name) => name.includes(first)))
      shell.remove(word);
    shell.undecided();
  },
  mkdir(args, shell) {
    const options = parseOptions(args, '-m --mode');
    for (const word of options.operands) shell.makeFolder(word);
    if (options.has('-p --parents')) shell.status = true;
  },
  touch(args, shell) {
    const options = parseOptions(args, '-d -r -t -A --date --reference');
    if (options.has('-c --no-create')) return;
    for (const word of options.operands) if (!shell.entry(word)) shell.write(word, () => '');
  },
  tee(args, shell) {
    const options = parseOptions(args);
    for (const word of options.operands) shell[options.has('-a --append') ? 'append' : 'write'](word, shell.input);
    shell.print(shell.input);
  },
  dd(args, shell) {
    for (const arg of args) {
      if (arg.startsWith('of=')) shell.write(arg.slice(3));
      else if (!/^\w+=/.test(arg) && !isKnown(arg)) shell.undecided();
    }
  },
};
