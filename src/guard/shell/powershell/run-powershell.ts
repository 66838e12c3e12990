import { not } from '../bash/conditions.ts';
import { branch, chain, loopOver } from '../flow.ts';
import type { Shell } from '../shell.ts';
import { asLines, isKnown, UNKNOWN } from '../text.ts';
import { asPath, runCmdlet } from './cmdlets.ts';
import { cut, joinLines, type Token, tokenize } from './tokens.ts';
import { evaluate, variableKey } from './values.ts';

const BLOCK_KEYWORD =
  /^(?:for|while|do|switch|function|filter|begin|process|end|trap|return|throw|exit|break|continue)$/;

export function runPowerShell(source: string, shell: Shell): void {
  if (!isKnown(source)) shell.undecided();
  runBlock(tokenize(source), shell);
}

const inside = (token: Token | undefined): Token[] => (token?.kind === 'group' ? token.tokens : []);
const keywordOf = (token: Token | undefined): string => (token?.kind === 'bare' ? token.text.toLowerCase() : '');

/** Runs statements, and gives the values that they produce. */
function runBlock(tokens: Token[], shell: Shell): string[] {
  let values: string[] = [];
  for (const { operator, tokens: statement } of cut(joinLines(tokens), [';', '\n', '&&', '||'])) {
    const step = (inner: Shell): void =>
      inner.nested(() => {
        values = values.concat(runStatement(statement, inner));
      });
    if (operator === '&&' || operator === '||') chain(shell, operator, step);
    else step(shell);
  }
  return values;
}

function runStatement(tokens: Token[], shell: Shell): string[] {
  const [first, second, third] = tokens;
  const keyword = keywordOf(first);
  if (first?.kind === 'assign') shell.variables.set(variableKey(first.text), runBlock(tokens.slice(1), shell));
  else if (keyword === 'if' || keyword === 'elseif') {
    runCondition(inside(second), shell);
    branch(
      shell,
      (inner) => runBlock(inside(third), inner),
      (inner) => runBlock(tokens.slice(3), inner),
    );
  } else if (/^(?:else|try|finally|catch)$/.test(keyword)) {
    const at = tokens.findIndex(({ kind }) => kind === 'group');
    if (keyword === 'catch') shell.maybe((inner) => runBlock(inside(tokens[at]), inner));
    else runBlock(inside(tokens[at]), shell);
    if (at > 0) runBlock(tokens.slice(at + 1), shell);
  } else if (keyword === 'foreach' && second?.text === '(') {
    const [name, , ...list] = inside(second);
    repeat(variableKey(name?.text ?? ''), runBlock(list, shell), inside(third), shell);
  } else if (BLOCK_KEYWORD.test(keyword)) evaluate(tokens.slice(1), shell, runBlock);
  else return cut(tokens, ['|']).reduce<string[]>((piped, stage) => runStage(stage.tokens, piped, shell), []);
  return [];
}

/** Only `Test-Path` and its negation are followed. */
function runCondition(tokens: Token[], shell: Shell): void {
  const [first, second] = tokens;
  if (/^(?:-not|!)$/.test(keywordOf(first)) && tokens.length === 2) {
    runCondition(inside(second), shell);
    shell.status = not(shell.status);
    return;
  }
  runBlock(tokens, shell);
  if (keywordOf(first) !== 'test-path') shell.status = undefined;
}

function repeat(name: string, values: string[], body: Token[], shell: Shell): void {
  loopOver(name, values, shell, (inner) => runBlock(body, inner));
}

/** One command or expression of a pipeline, with its redirections. */
function runStage(all: Token[], piped: string[], shell: Shell): string[] {
  const tokens: Token[] = [];
  const targets: Token[][] = [];
  let target: Token[] | undefined;
  for (const token of all) {
    if (token.kind === 'redirect') {
      target = token.text.includes('&') ? undefined : [];
      if (target) targets.push(target);
    } else if (target && (!target.length || token.glued)) target.push(token);
    else {
      target = undefined;
      tokens.push(token);
    }
  }
  for (const { values } of targets.flatMap((each) => evaluate(each, shell, runBlock)))
    shell.write(asPath(values.join(' ')));

  const [first, second] = tokens;
  const keyword = keywordOf(first);
  const called = keyword === '.' || (first?.kind === 'operator' && first.text === '&');
  shell.status = undefined;
  if (called && second?.text === '{') return runBlock(inside(second), shell);
  if (/^(?:foreach-object|foreach|%)$/.test(keyword)) {
    repeat('_', piped, inside(tokens.findLast(({ kind }) => kind === 'group')), shell);
    return [UNKNOWN];
  }
  if (called) return runCommand(tokens.slice(1), piped, shell);
  if (/^[^$[\d!-]/.test(keyword)) return runCommand(tokens, piped, shell);
  const args = evaluate(tokens, shell, runBlock);
  const parts = args.map(({ values }) => values.join(' '));
  if (args.length === 1) return args[0]?.values ?? [];
  return [
    parts.every((part, at) => at % 2 === 0 || part === '+') ? parts.filter((_, at) => at % 2 === 0).join('') : UNKNOWN,
  ];
}

function runCommand([first, ...rest]: Token[], piped: string[], shell: Shell): string[] {
  const [name = ''] = evaluate(first ? [first] : [], shell, runBlock).flatMap(({ values }) => values);
  const args = evaluate(rest, shell, runBlock);
  const words = args.flatMap(({ values }) => values);
  if (/^(?:invoke-expression|iex)$/i.test(name)) {
    runPowerShell((words.length ? words.slice(-1) : piped).join('\n'), shell);
    return [UNKNOWN];
  }
  const output = runCmdlet(name, args, piped, shell);
  if (output) return output;
  const printed = shell.capture((child) => {
    child.input = () => asLines(piped);
    child.run([name, ...words]);
  });
  // Only this output is worth working out: it is how scripts find the project.
  return [words.includes('--show-toplevel') ? printed().trim() : UNKNOWN];
}
