import type { Assignment, Command } from 'unbash';
import { within } from '../limits.ts';
import type { Shell } from '../shell.ts';
import { UNKNOWN } from '../text.ts';
import { lookUp } from '../variables.ts';
import { numberIn } from './arithmetic.ts';
import { redirected } from './redirect.ts';
import type { Words } from './words.ts';

export function runSimpleCommand(command: Command, shell: Shell, words: Words): void {
  const argv = command.name ? words.fields(command.name) : [];
  for (const arg of command.args) {
    const declared = arg.type === 'Assignment' ? arg.name : arg.text;
    if (argv[0] === 'local' && !shell.hidden.has(declared)) shell.hidden.set(declared, shell.variables.get(declared));
    if (arg.type === 'Assignment') assign(arg, shell, words);
    else for (const field of words.fields(arg)) argv.push(shell.charge(field));
    within('length', argv.length);
  }
  const assignments = command.prefix.filter((item) => item.type === 'Assignment');
  const before = assignments.map(({ name }) => [name, shell.variables.get(name)] as const);
  const [name] = argv;
  // An assignment alone succeeds, unless a substitution in it says otherwise.
  if (name === undefined && !assignments.some(({ text }) => text.includes('$?'))) shell.status = true;
  for (const assignment of assignments) assign(assignment, shell, words);

  redirected(command.redirects, shell, words, () => {
    const body = name === undefined ? undefined : shell.functions.get(name);
    if (body) callFunction(body, argv, shell);
    else if (name !== undefined) shell.run(argv);
    // `$(< file)` gives the file.
    else if (command.redirects.some(({ operator }) => operator === '<')) shell.print(shell.input);
  });
  if (name !== undefined) restore(before, shell);
}

function restore(variables: Iterable<readonly [string, string[] | undefined]>, shell: Shell): void {
  for (const [variable, value] of variables) {
    if (value) shell.variables.set(variable, value);
    else shell.variables.delete(variable);
  }
}

function callFunction(body: (shell: Shell) => void, argv: string[], shell: Shell): void {
  const { positional, hidden } = shell;
  Object.assign(shell, { positional: argv, hidden: new Map() });
  body(shell);
  restore(shell.hidden, shell);
  Object.assign(shell, { positional, hidden });
  if (shell.jump === 'return') shell.jump = undefined;
}

function assign({ name, value, append, index }: Assignment, shell: Shell, words: Words): void {
  const old = lookUp(name, shell) ?? [];
  if (value.type === 'ArrayValue') {
    const keyed = value.elements.some(({ text }) => /^\[.*\]=/.test(text));
    const elements = keyed ? [UNKNOWN] : value.elements.flatMap((element) => words.fields(element));
    shell.variables.set(name, append ? [...old, ...elements] : elements);
    return;
  }
  const at = index ? numberIn(words.text(index), shell) : 0;
  const text = words.text(value);
  const fits = at >= 0 && at <= old.length;
  shell.variables.set(name, fits ? old.toSpliced(at, 1, append ? (old[at] ?? '') + text : text) : [UNKNOWN]);
}
