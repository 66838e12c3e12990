import path from 'node:path';
import { test } from '../bash/conditions.ts';
import { parseOptions } from '../options.ts';
import type { Program, Shell } from '../shell.ts';
import { absolute } from '../spelling.ts';
import { isKnown, linesOf, UNKNOWN } from '../text.ts';
import { scalar } from '../variables.ts';

export function changeFolder(word: string, shell: Shell, physical = false): void {
  const real = shell.resolve(word || '.');
  const missing = real && !shell.isFolder(word || '.');
  shell.status = real && !missing ? true : missing && !shell.disk.undecided ? false : undefined;
  if (shell.status === false) return;
  shell.variables.set('OLDPWD', [shell.cwd]);
  // `cd link; cd ..` comes back to where it began.
  const logical = real && path.resolve(absolute(shell.cwd, word || '.') ?? real);
  shell.cwd = (!physical && logical && shell.isFolder(logical) ? logical : real) ?? UNKNOWN;
}

const succeed: Program = (_, shell) => {
  shell.status = true;
};

const jump =
  (kind: Shell['jump']): Program =>
  ([code], shell) => {
    shell.jump = kind;
    shell.status = code && isKnown(code) ? code === '0' : undefined;
  };

/** Their `name=value` words are assignments, which have been made by now, unless they were quoted. */
const declare: Program = (args, shell) => {
  for (const [, name, value = ''] of args.map((arg) => /^(\w+)=(.*)/s.exec(arg) ?? []))
    if (name) shell.variables.set(name, [value]);
  shell.status = true;
};

/** The separator that `-d` names. NUL-separated lists are carried as lines, since NUL stands for the unknown. */
const separatorOf = (value: string | undefined): string => value?.[0] ?? '\n';

const read: Program = (args, shell) => {
  const options = parseOptions(args, '-a -d -n -N -p -t -u');
  const array = options.value('-a');
  const names = array ? [array] : options.operands.length ? options.operands : ['REPLY'];
  const input = options.has('-n -N -u') ? UNKNOWN : shell.input();
  const end = input.indexOf(separatorOf(options.value('-d')));
  const line = end < 0 ? input : input.slice(0, end);
  const separators = shell.variables.get('IFS')?.[0] ?? ' \t';
  const [first = ' '] = separators;
  const unified = [...separators].reduce((text, separator) => text.replaceAll(separator, first), line);
  const fields = separators ? unified.split(first).filter((field) => field || first.trim()) : [line];
  for (const [index, name] of names.entries()) {
    const value = index < names.length - 1 ? (fields[index] ?? '') : fields.slice(index).join(first);
    shell.variables.set(name, !isKnown(line) ? [UNKNOWN] : array ? fields : [value]);
  }
  if (!isKnown(line)) return;
  shell.input = () => (end < 0 ? '' : input.slice(end + 1));
  shell.status = end >= 0;
};

const mapfile: Program = (args, shell) => {
  const options = parseOptions(args, '-d -n -O -s -u -C -c');
  shell.variables.set(options.operands[0] ?? 'MAPFILE', linesOf(shell.input(), separatorOf(options.value('-d'))));
};

/** The commands that change the shell itself. They print nothing that matters. */
export const BUILTINS: Record<string, Program> = {
  ':': succeed,
  true: succeed,
  false(_, shell) {
    shell.status = false;
  },
  test(args, shell) {
    shell.status = test(args, shell);
  },
  '['(args, shell) {
    shell.status = test(args.slice(0, -1), shell);
  },
  cd(args, shell) {
    const options = parseOptions(args);
    const [word = scalar('HOME', shell)] = options.operands;
    changeFolder(word === '-' ? scalar('OLDPWD', shell) : word, shell, options.has('-P'));
  },
  pushd([word = UNKNOWN], shell) {
    const { cwd } = shell;
    changeFolder(word, shell);
    if (shell.status !== false) shell.folders = [cwd, ...shell.folders];
  },
  popd(_, shell) {
    const [folder = UNKNOWN, ...rest] = shell.folders;
    shell.folders = rest;
    changeFolder(folder, shell);
  },
  exit: jump('exit'),
  return: jump('return'),
  break: jump('break'),
  continue: jump('continue'),
  export: declare,
  declare,
  typeset: declare,
  local: declare,
  readonly: declare,
  unset(args, shell) {
    for (const name of parseOptions(args).operands) shell.variables.set(name, []);
  },
  let(args, shell) {
    for (const arg of args) shell.machine.bash(`((${arg}))`, shell);
  },
  set(args, shell) {
    const options = parseOptions(args, '-o', { stop: true });
    for (const [, sign] of args.join(' ').matchAll(/(?:^| )([-+])(?:[a-z]*e|o errexit)/g))
      shell.exitsOnFailure = sign === '-';
    if (options.dashes !== undefined || /^[^+]/.test(options.operands[0] ?? ''))
      shell.positional = [...shell.positional.slice(0, 1), ...options.operands];
    shell.status = true;
  },
  shift([count = '1'], shell) {
    shell.positional = shell.positional.toSpliced(1, Number(count));
  },
  shopt(args, shell) {
    const options = parseOptions(args);
    if (options.has('-s')) shell.settings = [...shell.settings, ...options.operands];
    if (options.has('-u')) shell.settings = shell.settings.filter((name) => !options.operands.includes(name));
  },
  read,
  mapfile,
  readarray: mapfile,
  eval: (args, shell) => shell.machine.bash(args.join(' '), shell),
  trap(args, shell) {
    const [action, signal] = parseOptions(args).operands;
    if (action && signal && action !== '-') shell.maybe((inner) => shell.machine.bash(action, inner));
  },
};
