import path from 'node:path';
import { sequence } from '../braces.ts';
import { parseOptions } from '../options.ts';
import type { Program, Shell } from '../shell.ts';
import { temporaryFolder } from '../spelling.ts';
import { asLines, isKnown, linesOf, UNKNOWN } from '../text.ts';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\', 0: '\n' };
const unescaped = (text: string): string => text.replace(/\\(.)/g, (all, letter: string) => ESCAPES[letter] ?? all);

function format(template: string, values: string[]): string {
  let text = '';
  let used = 0;
  do {
    text += unescaped(template).replace(/%(0?)([-\d.]*)(.)/g, (_, zero: string, width: string, kind: string) => {
      if (kind === '%') return '%';
      const value = values[used++] ?? '';
      if (!'sdb'.includes(kind) || !/^\d{0,2}$/.test(width)) return UNKNOWN;
      return (kind === 'b' ? unescaped(value) : value).padStart(Number(width), zero || ' ');
    });
  } while (used && used < values.length);
  return text;
}

/** A read-only program whose output can be worked out, one line for each string. */
export const printer =
  (lines: (args: string[], shell: Shell) => string[]): Program =>
  (args, shell) => {
    const here = shell.fork();
    shell.print(() => (args.every(isKnown) ? asLines(lines(args, here)) : UNKNOWN));
  };

const realpath = printer((args, shell) => {
  const options = parseOptions(args);
  return options.has('--relative-to') ? [UNKNOWN] : options.operands.map((word) => shell.resolve(word) ?? UNKNOWN);
});

/** Whether a program finds all the files that it is asked for. */
function findsAll(args: string[], shell: Shell): boolean | undefined {
  if (shell.disk.undecided || !args.every((word) => !word.startsWith('-') && shell.resolve(word))) return undefined;
  return args.every((word) => shell.entry(word));
}

const list = printer((args, shell) => {
  const options = parseOptions(args);
  const { operands } = options;
  if (args.some((arg) => /^-(?![1dA]+$)/.test(arg))) return [UNKNOWN];
  if (options.has('-d') || (operands.length && !operands.some((word) => shell.isFolder(word))))
    return operands.flatMap((word) => (shell.resolve(word) ? (shell.entry(word) ? word : []) : UNKNOWN));
  const folder = operands.length < 2 && shell.resolve(operands[0] ?? '.');
  return folder ? shell.disk.list(folder).filter((name) => options.has('-A') || !name.startsWith('.')) : [UNKNOWN];
});

const mktemp: Program = (args, shell) => {
  const options = parseOptions(args, '-p --suffix');
  const [template] = options.operands;
  const inTemporary = !template || options.has('-t --tmpdir');
  const folder =
    options.value('-p --tmpdir') || (inTemporary && (shell.variables.get('TMPDIR')?.[0] ?? temporaryFolder()));
  const name =
    (template ?? 'tmp.XXX').replace(/X{3,}|$/, `XXXXXX${shell.machine.spent.steps}`) +
    (options.value('--suffix') ?? '');
  const word = folder ? `${folder}/${name}` : name;
  if (options.has('-d --directory')) shell.makeFolder(word);
  else if (!options.has('-u --dry-run')) shell.write(word, () => '');
  shell.print(() => `${word}\n`);
  shell.status = true;
};

export const PRINTERS: Record<string, Program> = {
  echo(args, shell) {
    const first = args.findIndex((arg) => !arg.startsWith('-') || !/^-[neE]+$/.test(arg));
    const flags = args.slice(0, first < 0 ? args.length : first);
    const text = args.slice(flags.length).join(' ');
    shell.print(() => (flags.join().includes('e') ? unescaped(text) : text) + (flags.join().includes('n') ? '' : '\n'));
    shell.status = true;
  },
  printf(args, shell) {
    const variable = args[0] === '-v' ? args[1] : undefined;
    const [template = '', ...values] = args.slice(variable ? 2 : Number(args[0] === '--'));
    if (variable) shell.variables.set(variable, [format(template, values)]);
    shell.print(() => (variable ? '' : format(template, values)));
    shell.status = true;
  },
  cat(args, shell) {
    if (args.some((arg) => arg.startsWith('-') && arg !== '-')) return;
    for (const word of args.length ? args : ['-']) shell.print(shell.text(word));
    shell.status = findsAll(args, shell);
  },
  pwd: printer((args, shell) => [args.includes('-P') ? (shell.resolve('.') ?? UNKNOWN) : shell.cwd]),
  dirname: printer((args) => parseOptions(args).operands.map((word) => path.dirname(word))),
  basename: printer((args) => {
    const [word = '', suffix] = parseOptions(args).operands;
    return [args[0] === '-s' ? UNKNOWN : path.basename(word, suffix)];
  }),
  seq: printer((args) => {
    const numbers = args.map(Number);
    if (!numbers.every(Number.isInteger)) return [UNKNOWN];
    return sequence(
      args.length > 1 ? (numbers[0] ?? 1) : 1,
      numbers.at(-1) ?? 0,
      (args.length > 2 && numbers[1]) || 1,
      String,
    );
  }),
  // A date in a path only makes its name unique, so any digits will do.
  date: printer((args) => [
    args
      .find((arg) => arg.startsWith('+'))
      ?.slice(1)
      .replace(/%./g, '00') ?? UNKNOWN,
  ]),
  head: printer((args, shell) => {
    const [, count] = /^-(?:n ?)?(\d+)$/.exec(args.join(' ')) ?? [];
    return count ? linesOf(shell.input()).slice(0, Number(count)) : [UNKNOWN];
  }),
  realpath,
  readlink: (args, shell) => parseOptions(args).has('-f -e -m') && realpath(args, shell),
  ls(args, shell) {
    list(args, shell);
    shell.status = findsAll(args, shell);
  },
  mktemp,
};
