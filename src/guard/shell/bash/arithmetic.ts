import type { ArithmeticExpression } from 'unbash';
import type { Shell } from '../shell.ts';
import { UNKNOWN } from '../text.ts';
import { lookUp } from '../variables.ts';

const OPERATORS: Record<string, (left: number, right: number) => number | boolean> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => Math.trunc(left / right),
  '%': (left, right) => left % right,
  '<': (left, right) => left < right,
  '>': (left, right) => left > right,
  '<=': (left, right) => left <= right,
  '>=': (left, right) => left >= right,
  '==': (left, right) => left === right,
  '!=': (left, right) => left !== right,
  '&&': (left, right) => Boolean(left && right),
  '||': (left, right) => Boolean(left || right),
};

export const spell = (value: number): string => (Number.isFinite(value) ? String(value) : UNKNOWN);

export function operate(operator: string, left: number, right: number): number {
  return Number.isNaN(left + right) ? Number.NaN : Number(OPERATORS[operator]?.(left, right));
}

/** A number, or the name of a variable that holds one. */
export function numberIn(word: string, shell: Shell): number {
  const name = word.trim().replace(/^\$\{?|\}$/g, '');
  return Number(/^-?\d+$/.test(word.trim()) ? word : (lookUp(name, shell)?.[0] ?? Number.NaN));
}

/** The value of an expression; NaN if it is unknown. */
export function calculate(node: ArithmeticExpression | undefined, shell: Shell): number {
  const assign = (to: ArithmeticExpression, value: number): number => {
    if (to.type === 'ArithmeticWord') shell.variables.set(to.value, [spell(value)]);
    return value;
  };
  switch (node?.type) {
    case 'ArithmeticWord':
      return numberIn(node.value, shell);
    case 'ArithmeticGroup':
      return calculate(node.expression, shell);
    case 'ArithmeticUnary': {
      const value = calculate(node.operand, shell);
      if (node.operator.length === 1) return operate(node.operator === '!' ? '==' : node.operator, 0, value);
      const stepped = assign(node.operand, operate(node.operator.slice(1), value, 1));
      return node.prefix ? stepped : value;
    }
    case 'ArithmeticBinary': {
      const [left, right] = [calculate(node.left, shell), calculate(node.right, shell)];
      if (node.operator === '=') return assign(node.left, right);
      if (/^[-+*/%]=$/.test(node.operator)) return assign(node.left, operate(node.operator.slice(0, 1), left, right));
      return operate(node.operator, left, right);
    }
    case 'ArithmeticCommandExpansion':
      shell.capture((inner) => shell.machine.bash(node.text.replace(/^\$\(|^`|[)`]$/g, ''), inner));
      return Number.NaN;
    default:
      return Number.NaN;
  }
}
