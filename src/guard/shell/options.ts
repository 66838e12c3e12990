import { isAmong } from '../names.ts';

/** A program's arguments. Options are named in lists with spaces between, such as '-t --target-directory'. */
export interface Options {
  operands: string[];
  /** How many operands came before `--`, if there is one. */
  dashes: number | undefined;
  has(names: string): boolean;
  values(names: string): string[];
  /** The last one given. */
  value(names: string): string | undefined;
}

interface Syntax {
  /** Options whose value, if any, is joined to them, as in `-i.bak`. */
  joined?: string;
  /** Everything from the first operand on is an operand, as for a program that runs another. */
  stop?: boolean;
  /** `-name` is one option, not four. */
  words?: boolean;
}

/** Reads arguments as getopt does. `valued` lists the options that take a value. */
export function parseOptions(args: string[], valued = '', { joined = '', stop, words }: Syntax = {}): Options {
  const given: [name: string, value: string][] = [];
  let operands: string[] = [];
  let dashes: number | undefined;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    const isOperand = !arg.startsWith('-') || arg === '-';
    if (arg === '--' || (isOperand && stop)) {
      if (!isOperand) dashes = operands.length;
      operands = operands.concat(args.slice(isOperand ? index : index + 1));
      break;
    }
    if (isOperand) operands.push(arg);
    else if (words || arg.startsWith('--')) {
      const equals = arg.indexOf('=');
      if (equals > 0) given.push([arg.slice(0, equals), arg.slice(equals + 1)]);
      else given.push([arg, isAmong(valued, arg) ? (args[++index] ?? '') : '']);
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = `-${arg[at]}`;
        const takes = isAmong(valued, name);
        const rest = takes || isAmong(joined, name) ? arg.slice(at + 1) : '';
        given.push([name, takes ? rest || (args[++index] ?? '') : rest]);
        if (rest) break;
      }
    }
  }
  const values = (names: string): string[] => given.filter(([name]) => isAmong(names, name)).map(([, value]) => value);
  return { operands, dashes, values, has: (names) => values(names).length > 0, value: (names) => values(names).at(-1) };
}
