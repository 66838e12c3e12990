import { parseOptions } from '../options.ts';
import type { Program, Shell } from '../shell.ts';
import { isKnown, linesOf, UNKNOWN } from '../text.ts';
import { isReadOnly } from './read-only.ts';

/** Runs a program in a process of its own. */
export function spawn(argv: string[], shell: Shell, folder?: string): void {
  const child = shell.inFolder(folder);
  let start = 0;
  for (const [, name, value = ''] of argv.map((arg) => /^(\w+)=(.*)/s.exec(arg) ?? [])) {
    if (!name) break;
    child.variables.set(name, [value]);
    start++;
  }
  if (start < argv.length) child.run(argv.slice(start));
  shell.status = child.status;
}

/** A program that runs the rest of its arguments, after `skipped` operands of its own. */
const wrapper =
  (valued = '', skipped = 0): Program =>
  (args, shell) =>
    spawn(parseOptions(args, valued, { stop: true }).operands.slice(skipped), shell);

/** A script is read only if the command itself supplies its text. One that is on disk is a program like any other. */
export function scriptIn(word: string, shell: Shell): string {
  const entry = shell.entry(word);
  return !entry || (entry.kind === 'file' && entry.text) ? shell.text(word)() : UNKNOWN;
}

const sh: Program = (args, shell) => {
  const options = parseOptions(args, '-o -O --rcfile --init-file', { stop: true });
  const { operands } = options;
  if (options.has('-n --version --help')) return;
  const [first = '-', ...rest] = options.has('-s') ? ['-', ...operands] : operands;
  const script = options.has('-c') ? first : scriptIn(first, shell);
  shell.print(
    shell.capture((child) => {
      child.positional = options.has('-c') && rest.length ? rest : [first, ...rest];
      child.settings = options.values('-O');
      child.exitsOnFailure = options.has('-e');
      shell.machine.bash(script, child);
    }),
  );
};

const source: Program = ([word = ''], shell) => {
  shell.machine.bash(scriptIn(word, shell), shell);
  if (shell.jump === 'return') shell.jump = undefined;
};

const xargs: Program = (args, shell) => {
  const valued = '-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs';
  const options = parseOptions(args, valued, { stop: true, joined: '-i -l' });
  const { operands } = options;
  if (!operands[0] || isReadOnly(operands[0])) return;
  const input = shell.text(options.value('-a --arg-file') ?? '-')();
  const mark = options.has('-I -J -i --replace') && (options.value('-I -J -i --replace') || '{}');
  const delimiter = options.value('-d --delimiter')?.replace('\\n', '\n');
  const items =
    mark || delimiter || options.has('-0 --null')
      ? linesOf(input, delimiter)
      : (input.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((item) => item.replace(/["']/g, ''));
  const size = mark ? 1 : Number(options.value('-n -L --max-args')) || items.length;
  for (let from = 0; from < items.length && !shell.givesUp(from / size); from += size) {
    const batch = items.slice(from, from + size);
    spawn(mark ? operands.map((arg) => arg.split(mark).join(batch.join())) : [...operands, ...batch], shell);
  }
  shell.status = undefined;
};

const powershell: Program = (args, shell) => {
  const at = args.findIndex((arg) => /^-c(?:om\w*)?$/i.test(arg));
  const script = args.slice(at + 1).join(' ');
  if (at < 0 && script.startsWith('-')) shell.undecided();
  else shell.machine.powershell(script === '-' || !script ? shell.input() : script, shell.fork());
};

export const WRAPPERS: Record<string, Program> = {
  sh,
  bash: sh,
  zsh: sh,
  dash: sh,
  ksh: sh,
  source,
  '.': source,
  pwsh: powershell,
  powershell,
  xargs,
  env(args, shell) {
    const options = parseOptions(args, '-u --unset -C --chdir -S --split-string', { stop: true });
    const split = options.value('-S --split-string')?.split(' ').filter(Boolean) ?? [];
    spawn([...split, ...options.operands.filter((arg, at) => at || arg !== '-')], shell, options.value('-C --chdir'));
  },
  command(args, shell) {
    const options = parseOptions(args, '', { stop: true });
    if (!options.has('-v -V') && options.operands.length) shell.run(options.operands);
  },
  builtin: (args, shell) => shell.run(args),
  time(args, shell) {
    const options = parseOptions(args, '-f --format -o --output', { stop: true });
    for (const file of options.values('-o --output')) shell.write(file);
    spawn(options.operands, shell);
  },
  flock(args, shell) {
    const [lock = '', ...argv] = parseOptions(args, '-w -E --timeout', { stop: true }).operands;
    if (argv.length && isKnown(lock) && !shell.entry(lock)) shell.write(lock);
    spawn(argv[0] === '-c' ? ['sh', ...argv] : argv, shell);
  },
  exec: wrapper('-a'),
  sudo: wrapper('-u -g -h -p -C -D -R -T -U --user --group'),
  doas: wrapper('-u'),
  timeout: wrapper('-k -s --kill-after --signal', 1),
  nice: wrapper('-n --adjustment'),
  ionice: wrapper('-c -n'),
  stdbuf: wrapper('-i -o -e'),
  nohup: wrapper(),
  setsid: wrapper(),
  busybox: wrapper(),
  shx: wrapper(),
  'cross-env': wrapper(),
};
