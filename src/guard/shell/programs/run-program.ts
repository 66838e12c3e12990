import { CLASSIC_LAUNCHERS, FLOW_LAUNCHER } from '../../launchers.ts';
import type { Program, Shell } from '../shell.ts';
import { programName } from '../spelling.ts';
import { UNKNOWN, unknownText } from '../text.ts';
import { ARCHIVERS } from './archives.ts';
import { BUILTINS } from './builtins.ts';
import { COPIERS } from './copy.ts';
import { EDITORS } from './editors.ts';
import { FILE_PROGRAMS } from './files.ts';
import { fd, find } from './find.ts';
import { formatterNamed } from './formatters.ts';
import { git } from './git.ts';
import { SEARCHERS } from './grep.ts';
import { writerNamed } from './outputs.ts';
import { managerNamed } from './packages.ts';
import { PATCHERS } from './patches.ts';
import { PRINTERS } from './printers.ts';
import { isReadOnly } from './read-only.ts';
import { scriptIn, WRAPPERS } from './wrappers.ts';

const comet: Program = (args, shell) => {
  shell.machine.comet.push(args.map((arg) => arg.replaceAll(UNKNOWN, '')));
};

/** Comet's executable or one of its launchers, by file name. */
function cometScript(name: string): Program | undefined {
  if (name === 'comet.cjs' || name === FLOW_LAUNCHER) return comet;
  const words = Object.hasOwn(CLASSIC_LAUNCHERS, name) && CLASSIC_LAUNCHERS[name];
  return words ? (args, shell) => comet([...words, ...args], shell) : undefined;
}

const node: Program = (args, shell) => {
  const [script = '', ...rest] = args.slice(
    args.findIndex((arg) => !arg.startsWith('--') || /^--(?:check|eval|print)/.test(arg)),
  );
  if (cometScript(programName(script)) || script.includes('node_modules/.bin/')) shell.run([script, ...rest]);
  else if (!['-v', '-c', '--check'].includes(script)) shell.undecided();
};

const python: Program = ([flag, ...argv], shell) => {
  if (flag === '-m' && argv[0] === 'json.tool') shell.write(argv.filter((arg) => !/^(?:-|\d+$)/.test(arg))[2] ?? '');
  else if (flag === '-m' && formatterNamed(argv[0] ?? '', argv.slice(1))) shell.run(argv);
  else shell.undecided();
};

const TABLES: Record<string, Program>[] = [
  BUILTINS,
  { comet, 'comet-harness': comet, node, python, python3: python, git, find, fd },
  PRINTERS,
  SEARCHERS,
  FILE_PROGRAMS,
  COPIERS,
  EDITORS,
  WRAPPERS,
  PATCHERS,
  ARCHIVERS,
];

/** Homebrew installs the GNU programs with a g in front. */
const GNU = ['gsed', 'gawk', 'gcp', 'gmv', 'grm', 'gln', 'gfind', 'gxargs', 'gtar', 'gtimeout'];

/** A program that a row of data describes. Those tables take a while to build, and hold nothing that only reads. */
function described(name: string, args: string[]): Program | undefined {
  return isReadOnly(name) ? undefined : (managerNamed(name) ?? writerNamed(name) ?? formatterNamed(name, args));
}

/** A program that is in no table writes who knows what, unless it is a shell script that the command has just written. */
function other(word: string): Program {
  return (args, shell) => {
    if (word.includes('/') && /^#!.*\b(?:ba|z|da)?sh\b/.test(scriptIn(word, shell))) shell.run(['sh', word, ...args]);
    else if (!isReadOnly(programName(word))) shell.undecided();
  };
}

/** Acts out one program. */
export function runProgram([word = '', ...args]: string[], shell: Shell): void {
  const spelled = programName(word);
  const name = GNU.includes(spelled) ? spelled.slice(1) : spelled;
  const table = TABLES.find((each) => Object.hasOwn(each, name));
  const program = table?.[name] ?? cometScript(name) ?? described(name, args) ?? other(word);
  const asksAboutItself = args.length === 1 && (args[0] === '--version' || args[0] === '--help') && program !== comet;
  const printed = shell.output.length;
  shell.status = undefined;
  if (!asksAboutItself) program(args, shell);
  if (table !== BUILTINS && shell.output.length === printed) shell.print(unknownText);
}
