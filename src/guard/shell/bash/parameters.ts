import type { ParameterExpansionPart, ParameterOperation, Word } from 'unbash';
import { matcher } from '../pattern.ts';
import type { Shell } from '../shell.ts';
import { isKnown, UNKNOWN } from '../text.ts';
import { lookUp } from '../variables.ts';
import { numberIn } from './arithmetic.ts';

/** How the words inside `${…}` are expanded. */
export interface Operands {
  text(word: Word): string;
  pattern(word: Word): string;
}

/** Trimming and replacing try every length, so they are done only on text as short as a path. */
const MAX_EDITED = 512;

/** The values of `${…}`: one, unless it names a whole array. */
export function expandParameter(part: ParameterExpansionPart, shell: Shell, operands: Operands): string[] {
  const { parameter, operation, prefix } = part;
  const index = part.index && operands.text(part.index);
  const whole = /^[@*]$/.test(index ?? parameter);
  const all = lookUp(parameter, shell);
  const at = whole || index === undefined ? 0 : numberIn(index, shell);
  const chosen = Number.isNaN(at) ? [UNKNOWN] : whole ? all : all?.slice(at, at + 1 || undefined);

  if (operation?.type === 'Default') {
    const values = chosen ?? (process.env[parameter] === undefined ? [] : [UNKNOWN]);
    const set = operation.operator.startsWith(':') ? values.some(Boolean) : values.length > 0;
    if (operation.operator.endsWith('+')) return [set ? operands.text(operation.operand) : ''];
    if (set || operation.operator.endsWith('?')) return set ? values : [UNKNOWN];
    const fallback = [operands.text(operation.operand)];
    if (operation.operator.endsWith('=')) shell.variables.set(parameter, fallback);
    return fallback;
  }
  if (!chosen || (prefix && !chosen.every(isKnown))) return [UNKNOWN];
  if (prefix === '#') return [String(whole ? chosen.length : (chosen[0] ?? '').length)];
  if (prefix === '!')
    return whole ? chosen.map((_, key) => String(key)) : (lookUp(chosen[0] ?? '', shell) ?? [UNKNOWN]);
  if (!operation) return chosen;
  if (operation.type === 'Slice') {
    const from = numberIn(operands.text(operation.offset), shell);
    const length = operation.length ? numberIn(operands.text(operation.length), shell) : Number.POSITIVE_INFINITY;
    if (Number.isNaN(from + length) || !chosen.every(isKnown)) return [UNKNOWN];
    const list = index === undefined ? shell.positional : chosen;
    return whole ? list.slice(from).slice(0, length) : chosen.map((value) => value.slice(from).slice(0, length));
  }
  return chosen.map((value) =>
    isKnown(value) && value.length <= MAX_EDITED ? edit(value, operation, operands) : UNKNOWN,
  );
}

function edit(value: string, operation: ParameterOperation, operands: Operands): string {
  if (operation.type === 'CaseModification') {
    const end = operation.operator.length === 2 ? value.length : 1;
    const head = value.slice(0, end);
    return (operation.operator.startsWith('^') ? head.toUpperCase() : head.toLowerCase()) + value.slice(end);
  }
  if (operation.type !== 'Remove' && operation.type !== 'Replace') return UNKNOWN;
  const pattern = operands.pattern(operation.type === 'Remove' ? operation.operand : operation.pattern);
  if (!isKnown(pattern)) return UNKNOWN;
  const matches = matcher(pattern);
  const { operator } = operation;
  const replacement = operation.type === 'Replace' ? operands.text(operation.replacement) : '';
  const lengths = Array.from({ length: value.length + 1 }, (_, length) => length);
  if (operator !== '#' && operator !== '%') lengths.reverse();

  if (operator.endsWith('#')) {
    const length = lengths.find((size) => matches(value.slice(0, size)));
    return length === undefined ? value : replacement + value.slice(length);
  }
  if (operator.endsWith('%')) {
    const length = lengths.find((size) => matches(value.slice(value.length - size)));
    return length === undefined ? value : value.slice(0, value.length - length) + replacement;
  }
  let result = '';
  for (let from = 0; from < value.length; ) {
    const to = lengths.find((end) => end > from && matches(value.slice(from, end)));
    if (to && operator === '/') return result + replacement + value.slice(to);
    result += to ? replacement : value[from];
    from = to ?? from + 1;
  }
  return result;
}
