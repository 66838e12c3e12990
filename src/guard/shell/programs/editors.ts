import { LIMITS } from '../limits.ts';
import { parseOptions } from '../options.ts';
import type { Program, Shell } from '../shell.ts';
import { hasAny, isKnown } from '../text.ts';

/** An editor that writes a new file and renames it, which replaces a link rather than following it. */
function editInPlace(files: string[], suffix: string | undefined, shell: Shell): void {
  for (const file of files) {
    if (suffix && shell.entry(file)?.kind === 'file') shell.write(file + suffix.replace('*', ''), shell.text(file));
    shell.edit(file, false);
  }
}

/** A program's text, or none if it is too long to search. What cannot be searched is left to the audit. */
function searchable(script: string, shell: Shell): string {
  if (!isKnown(script) || script.length > LIMITS.script) shell.undecided();
  return script.length > LIMITS.script ? '' : script;
}

const DELIMITED = String.raw`(?:\\.|(?!\k<mark>)[^\\])*\k<mark>`;
/** One piece of a sed script. Addresses, replacements and inserted text are pieces, so no `w` is found inside them. */
const SED_PIECE = String.raw`\/(?:\\.|[^\\/])*\/|[sy\\](?<mark>[^\n])${DELIMITED}(?:${DELIMITED})?[gpiImM\d]*|[aic#rR](?:\\\n|[^\n])*|[:btT][^\n;]*|[wW][ \t]*(?<file>[^\n]+)|(?<runs>e)|.`;

const sed: Program = (all, shell) => {
  // BSD's -i takes its suffix as the next argument; GNU's script is never empty or a bare suffix.
  const at = all.findIndex(
    (arg, index) => arg.endsWith('i') && /^-[a-zA-Z]*i$/.test(arg) && /^(?:\.\w+)?$/.test(all[index + 1] ?? '-'),
  );
  const args = at < 0 ? all : all.toSpliced(at, 2, `${all[at]}${all[at + 1]}`);
  const options = parseOptions(args, '-e -f -l --expression --file --line-length', { joined: '-i -I' });
  const { operands } = options;
  const scripts = options.has('-e -f --expression --file')
    ? [...options.values('-e --expression'), ...options.values('-f --file').map((file) => shell.text(file)())]
    : operands.splice(0, 1);
  const script = searchable(scripts.join('\n'), shell);
  for (const { groups } of hasAny(script, 'wWe') ? script.matchAll(new RegExp(SED_PIECE, 'gs')) : []) {
    if (groups?.file) shell.write(groups.file);
    if (groups?.runs) shell.undecided();
  }
  if (options.has('-i -I --in-place')) editInPlace(operands, options.value('-i -I --in-place'), shell);
};

const scripting =
  (valued: string, joined: string): Program =>
  (args, shell) => {
    const options = parseOptions(args, valued, { joined: `-i ${joined}`, stop: true });
    shell.undecided();
    if (options.has('-i'))
      editInPlace(options.operands.slice(options.has('-e -E') ? 0 : 1), options.value('-i'), shell);
  };

/** Strings and patterns are matched whole, so that a `>` inside one is not taken for a redirection. */
const AWK_PIECE = /"(?:\\.|[^"\\])*"|(?<=[(,~!{;&|]\s?|^)\/(?:\\.|[^/\\\n])+\/|\w+|>>|\|\||[^ \t]/g;

const awk: Program = (args, shell) => {
  const options = parseOptions(args, '-F -v -f -i -e --include --file --assign --source', { stop: true });
  const { operands } = options;
  const file = options.value('-f --file');
  const program = file ? shell.text(file)() : (options.value('-e --source') ?? operands.shift() ?? '');
  if (options.values('-i --include').some((name) => name.startsWith('inplace')))
    editInPlace(
      operands.filter((word) => !/^\w+=/.test(word)),
      undefined,
      shell,
    );

  const pieces = searchable(program, shell).match(AWK_PIECE) ?? [];
  // Parentheses open inside the current print statement; below zero outside one.
  let depth = -1;
  for (const [index, piece] of pieces.entries()) {
    if (piece === 'system' || piece === '|') shell.undecided();
    else if (piece === 'print' || piece === 'printf') depth = 0;
    else if (';}\n'.includes(piece)) depth = -1;
    else if (depth >= 0 && (piece === '(' || piece === ')')) depth += piece === '(' ? 1 : -1;
    else if (depth === 0 && (piece === '>' || piece === '>>')) {
      const [name = '', after = ';'] = pieces.slice(index + 1, index + 3);
      const assigned = options.values('-v --assign').find((each) => each.startsWith(`${name}=`));
      const target = name.startsWith('"') ? name.slice(1, -1) : assigned?.slice(name.length + 1);
      if (target && ';}\n'.includes(after)) shell.write(target);
      else shell.undecided();
    }
  }
};

/** Follows ed or ex commands as far as saving goes. */
function runEditorCommands(commands: string[], files: string[], shell: Shell): void {
  let inserting = false;
  for (const command of commands) {
    const [, saves, name] =
      /^[:\s\d,$%]*(wq?a?|x(?:it|a)?|write|update|saveas|W)!?(?:\s+(?:>>\s*)?(\S.*))?$/.exec(command) ?? [];
    if (inserting) inserting = command !== '.';
    else if (/^(?:[\d,$.]*|\/.*\/)[aic]$/.test(command)) inserting = true;
    else if (name?.startsWith('!') || !isKnown(command) || /^:?(?:!|\w+do\b|norm|so)/.test(command)) shell.undecided();
    else if (saves) for (const file of name ? [name] : files) shell.write(file);
  }
}

const vim: Program = (args, shell) => {
  const options = parseOptions(args, '-c -u -U -i -S -T --cmd');
  const given = [
    ...options.values('-c --cmd'),
    ...options.operands.filter((arg) => arg[0] === '+').map((arg) => arg.slice(1)),
  ];
  const quits = given.some((command) => /\b(?:w?qa?|x)!?$/.test(command));
  const commands = [...given, ...(quits ? [] : shell.input().split('\n'))].flatMap((line) => line.split('|'));
  if (options.has('-S')) shell.undecided();
  runEditorCommands(
    commands,
    options.operands.filter((arg) => !/^(?:\+|-$)/.test(arg)),
    shell,
  );
};

const yq: Program = (args, shell) => {
  const options = parseOptions(args, '-o -p -I --output-format --input-format --indent');
  if (options.has('-i --inplace --in-place'))
    for (const file of options.operands) if (shell.entry(file)) shell.edit(file);
};

const convert: Program = (args, shell) => {
  const options = parseOptions(args, '-c');
  if (options.has('-n --newfile'))
    for (const file of options.operands.filter((_, index) => index % 2)) shell.write(file);
  else if (!options.has('-i --info')) for (const file of options.operands) shell.edit(file);
};

export const EDITORS: Record<string, Program> = {
  sed,
  awk,
  mawk: awk,
  nawk: awk,
  perl: scripting('-e -E -I', '-M -m -F -x -d -D -C'),
  ruby: scripting('-e -I -r -C', '-F -x -W'),
  ed: (args, shell) => runEditorCommands(shell.input().split('\n'), parseOptions(args, '-p').operands.slice(-1), shell),
  ex: vim,
  vi: vim,
  vim,
  nvim: vim,
  yq,
  dos2unix: convert,
  unix2dos: convert,
  sd(args, shell) {
    const options = parseOptions(args, '-f -n --flags --max-replacements');
    if (!options.has('-p --preview')) editInPlace(options.operands.slice(2), undefined, shell);
  },
};
