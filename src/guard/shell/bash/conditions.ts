import type { TestExpression } from 'unbash';
import { matcher, quote } from '../pattern.ts';
import type { Shell } from '../shell.ts';
import { isKnown } from '../text.ts';
import { operate } from './arithmetic.ts';
import type { Words } from './words.ts';

/** Nothing when only running the command would tell. */
type Truth = boolean | undefined;

const COMPARISONS: Record<string, string> = {
  '-eq': '==',
  '-ne': '!=',
  '-lt': '<',
  '-le': '<=',
  '-gt': '>',
  '-ge': '>=',
};

export const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

export const truthOf = (value: number): Truth => (Number.isNaN(value) ? undefined : value !== 0);

/** `[[ … ]]` */
export function holds(node: TestExpression, shell: Shell, words: Words): Truth {
  switch (node.type) {
    case 'TestUnary':
      return unary(node.operator, words.text(node.operand), shell);
    case 'TestBinary':
      return binary(words.text(node.left), node.operator, words.pattern(node.right));
    case 'TestNot': {
      const truth = holds(node.operand, shell, words);
      return node.negations.length % 2 ? not(truth) : truth;
    }
    case 'TestGroup':
      return holds(node.expression, shell, words);
    case 'TestLogical': {
      const decisive = node.operator === '||';
      const truths = node.operands.map((operand) => holds(operand, shell, words));
      return truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive;
    }
  }
}

/** `test …` */
export function test(args: string[], shell: Shell): Truth {
  const [first = '', second = '', third = ''] = args;
  if (first === '!' && args.length > 1) return not(test(args.slice(1), shell));
  if (args.length < 2) return unary('-n', first, shell);
  if (args.length === 2) return unary(first, second, shell);
  return args.length === 3 ? binary(first, second, quote(third)) : undefined;
}

function unary(operator: string, word: string, shell: Shell): Truth {
  if (!isKnown(word)) return undefined;
  if (operator === '-n' || operator === '-z') return (word === '') === (operator === '-z');
  if (!/^-[efdsrwxLh]$/.test(operator) || (word && !shell.resolve(word))) return undefined;
  const entry = shell.entry(word, !/[Lh]/.test(operator));
  if (!entry) return shell.disk.undecided ? undefined : false;
  if (operator === '-f') return entry.kind === 'file';
  if (operator === '-d') return entry.kind === 'folder';
  if (/[Lh]/.test(operator)) return entry.kind === 'link';
  if (entry.kind !== 'file' || !/[sx]/.test(operator)) return true;
  return entry.text ? undefined : Boolean(operator === '-s' ? entry.size : (entry.mode ?? 0) & 0o100);
}

function binary(left: string, operator: string, pattern: string): Truth {
  if (!isKnown(left + pattern)) return undefined;
  if (/^[=!]?=$/.test(operator)) return matcher(pattern)(left) === (operator !== '!=');
  return truthOf(operate(COMPARISONS[operator] ?? '', Number(left), Number(pattern)));
}
