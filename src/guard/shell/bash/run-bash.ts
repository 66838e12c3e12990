import type { AndOr, Case, CompoundList, If, ParsedScript, Pipeline, PipelineNode } from 'unbash';
import { branch, chain, loop, loopOver } from '../flow.ts';
import { TooComplex } from '../limits.ts';
import { matcher } from '../pattern.ts';
import type { Shell } from '../shell.ts';
import { isKnown } from '../text.ts';
import { calculate } from './arithmetic.ts';
import { holds, not, truthOf } from './conditions.ts';
import { parseScript } from './parse-script.ts';
import { redirected } from './redirect.ts';
import { runSimpleCommand } from './simple-command.ts';
import { Words } from './words.ts';

type Node = PipelineNode | AndOr | CompoundList;

export function runBash(source: string, shell: Shell): void {
  if (!isKnown(source)) shell.undecided();
  runScript(parseScript(source), shell, true);
}

function runScript(script: ParsedScript, shell: Shell, outermost = false): void {
  if (script.errors?.some(({ message }) => /nesting|depth/i.test(message))) throw new TooComplex('depth');
  // Bash runs the lines before a syntax error, and another shell may accept the rest.
  if (script.errors?.length) shell.undecided();
  runList(script, shell, outermost);
}

function runList({ commands }: ParsedScript | CompoundList, shell: Shell, outermost = false): void {
  for (const { command, background } of commands) {
    if (shell.jump) return;
    run(command, background ? shell.fork() : shell);
    if (background) shell.status = true;
    // Deeper down, whether `set -e` applies depends on the caller, so the commands that follow still count.
    if (outermost && command.type === 'Command' && shell.exitsOnFailure && shell.status === false) shell.jump = 'exit';
  }
}

function run(node: Node, shell: Shell): void {
  if (node.type === 'CompoundList') runList(node, shell);
  else shell.nested(() => runNode(node, shell, new Words(shell, runScript)));
}

const step = (node: Node) => (shell: Shell) => run(node, shell);

function runNode(node: Exclude<Node, CompoundList>, shell: Shell, words: Words): void {
  switch (node.type) {
    case 'Command':
      runSimpleCommand(node, shell, words);
      break;
    case 'Redirected':
      redirected(node.redirects, shell, words, () => run(node.command, shell));
      break;
    case 'Pipeline':
      runPipeline(node, shell);
      break;
    case 'AndOr':
      for (const [index, command] of node.commands.entries()) {
        const operator = node.operators[index - 1];
        if (!operator) run(command, shell);
        else if (!shell.jump) chain(shell, operator, step(command));
      }
      break;
    case 'BraceGroup':
      runList(node.body, shell);
      break;
    case 'Subshell':
    case 'Coproc':
      shell.print(shell.capture(step(node.body)));
      break;
    case 'Function':
      shell.functions.set(node.name.value, step(node.body));
      shell.status = true;
      break;
    case 'If':
      runIf(node, 0, shell);
      break;
    case 'Case':
      runCase(node, shell, words);
      break;
    case 'For':
    case 'Select': {
      const values = node.wordlist?.flatMap((word) => words.fields(word)) ?? shell.positional.slice(1);
      loopOver(node.name.value, values, shell, step(node.body));
      break;
    }
    case 'ArithmeticFor': {
      let before = node.initialize;
      const advance = (): boolean | undefined => {
        calculate(before, shell);
        before = node.update;
        return truthOf(calculate(node.test, shell));
      };
      loop(shell, advance, step(node.body));
      break;
    }
    case 'While': {
      // `while true` is left by a `break` that depends on something unknown, so one turn shows all there is to see.
      const [{ command } = {}] = node.clause.commands;
      const endless = command?.type === 'Command' && /^(?:true|:)$/.test(command.name?.value ?? '');
      const advance = (): boolean | undefined => {
        runList(node.clause, shell);
        return node.kind === 'until' ? not(shell.status) : endless ? undefined : shell.status;
      };
      loop(shell, advance, step(node.body));
      break;
    }
    case 'TestCommand':
      shell.status = holds(node.expression, shell, words);
      break;
    case 'ArithmeticCommand':
      shell.status = truthOf(calculate(node.expression, shell));
  }
}

function runPipeline({ commands, prefixes }: Pipeline, shell: Shell): void {
  const [only] = commands;
  if (only && commands.length === 1) run(only, shell);
  else {
    let { input } = shell;
    for (const command of commands) input = shell.capture((inner) => run(command, Object.assign(inner, { input })));
    shell.print(input);
    // With pipefail an earlier command decides too.
    shell.status = undefined;
  }
  for (const { type } of prefixes) if (type === 'Negation') shell.status = not(shell.status);
}

function runIf(node: If, index: number, shell: Shell): void {
  const arm = index ? node.elif[index - 1] : node;
  if (arm) {
    runList(arm.clause, shell);
    branch(shell, step(arm.then), (inner) => runIf(node, index + 1, inner));
  } else if (node.else) runList(node.else, shell);
  else shell.status = true;
}

function runCase({ word, items }: Case, shell: Shell, words: Words): void {
  const value = words.text(word);
  let fallsThrough = false;
  for (const { pattern, body, terminator } of items) {
    const patterns = pattern.map((each) => words.pattern(each));
    if (!isKnown(value + patterns.join())) shell.maybe(step(body));
    else if (fallsThrough || patterns.some((each) => matcher(each)(value))) {
      runList(body, shell);
      fallsThrough = terminator === ';&';
      if (terminator === ';;') return;
    }
  }
}
