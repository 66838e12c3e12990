import type { Assignment, Command } from 'unbash';
import { within } from '../limits.ts';
import type { Shell } from '../shell.ts';
import { UNKNOWN } from '../text.ts';
import { numberIn } from './arithmetic.ts';
import { redirected } from './redirect.ts';
import { lookUp } from './variables.ts';
import type { Words } from './words.ts';

export function runSimpleCommand(command: Command, shell: Shell, words: Words): void {
  const argv = command.name ? words.fields(command.name) : [];
  for (const arg of command.args) {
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
  if (name === undefined) return;
  for (const [variable, value] of before) {
    if (value) shell.variables.set(variable, value);
    else shell.variables.delete(variable);
  }
}

function callFunction(body: (shell: Shell) => void, argv: string[], shell: Shell): void {
  const { positional } = shell;
  shell.positional = argv;
  body(shell);
  shell.positional = positional;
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
