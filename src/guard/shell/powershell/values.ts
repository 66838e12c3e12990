import path from 'node:path';
import type { Shell } from '../shell.ts';
import { isKnown, UNKNOWN } from '../text.ts';
import { scalar } from '../variables.ts';
import { callStatic } from './dotnet.ts';
import type { Argument } from './parameters.ts';
import { cut, type Token, tokenize } from './tokens.ts';

export type RunBlock = (tokens: Token[], shell: Shell) => string[];

const EXPANSION = /`(.)|\$\{([^}]*)\}|\$\(((?:[^()]|\([^()]*\))*)\)|\$((?:env:)?\w+)/gis;
const CONSTANTS: Record<string, string> = { null: '', true: 'true', false: 'false' };

export const variableKey = (name: string): string => name.replace(/^\$/, '').toLowerCase();

function variable(name: string, shell: Shell): string[] {
  const key = variableKey(name);
  if (Object.hasOwn(CONSTANTS, key)) return [CONSTANTS[key] ?? ''];
  const inherited = /^(?:env:(\w+)|(pwd|home))$/.exec(key);
  return (
    shell.variables.get(key) ?? [inherited ? scalar((inherited[1] ?? key).toUpperCase(), shell) || UNKNOWN : UNKNOWN]
  );
}

/** Files and folders are carried as their paths. */
function property(value: string, name: string): string {
  if (/^(?:fullname|path)$/i.test(name)) return value;
  return /^name$/i.test(name) && isKnown(value) ? path.basename(value) : UNKNOWN;
}

function expand(text: string, shell: Shell, run: RunBlock): string {
  return text.replace(EXPANSION, (_, escaped?: string, braced?: string, inner?: string, name?: string) => {
    if (escaped) return escaped === 'n' ? '\n' : escaped;
    return shell.charge(
      (inner === undefined ? variable(braced ?? name ?? '', shell) : run(tokenize(inner), shell)).join(' '),
    );
  });
}

function tokenValues(token: Token, shell: Shell, run: RunBlock): string[] {
  if (token.kind === 'group') {
    if (token.text.endsWith('(')) return run(token.tokens, shell);
    // Who runs a script block, and how often, is not followed.
    if (token.text === '{') shell.maybe((inner) => run(token.tokens, inner));
    return [UNKNOWN];
  }
  const [, name, member] = (token.kind === 'bare' && /^(\$[\w:]+)(?:\.(\w+))?$/.exec(token.text)) || [];
  if (name) return variable(name, shell).map((value) => (member ? property(value, member) : shell.charge(value)));
  if (token.kind === 'bare' && /^@\w/.test(token.text)) return [UNKNOWN];
  return [token.kind === 'literal' ? token.text : expand(token.text, shell, run)];
}

/** The value of tokens that are written with no space between them. */
function gluedValues(tokens: Token[], shell: Shell, run: RunBlock): string[] {
  const [first, second] = tokens;
  if (first?.kind === 'bare' && /^\[[\w.]+\]::\w+$/.test(first.text) && second?.kind === 'group') {
    const values = cut(second.tokens, [',']).map((piece) => run(piece.tokens, shell).join(' '));
    return [callStatic(first.text, values, shell) + (tokens.length > 2 ? UNKNOWN : '')];
  }
  const parts = tokens.map((token) => tokenValues(token, shell, run));
  const method = tokens.find((token, at) => token.kind === 'bare' && tokens[at + 1]?.text === '(');
  if (method && /\.(?:save|write|delete|move|copy|create|invoke)\w*$/i.test(method.text)) shell.undecided();
  if (method) return [UNKNOWN];
  if (first?.kind === 'group' && /^\.\w+$/.test(second?.text ?? ''))
    return (parts[0] ?? []).map((value) => property(value, second?.text.slice(1) ?? ''));
  return parts.length === 1 ? parts.flat() : [parts.map((values) => values.join(' ')).join('')];
}

/** Evaluates tokens as arguments. Values with commas between them are one argument. */
export function evaluate(tokens: Token[], shell: Shell, run: RunBlock): Argument[] {
  const groups: Token[][] = [];
  for (const token of tokens) {
    if (token.glued && token.kind !== 'operator' && groups.length) groups.at(-1)?.push(token);
    else groups.push([token]);
  }
  const args: Argument[] = [];
  let listed = false;
  for (const group of groups) {
    const [first] = group;
    if (first?.kind !== 'operator') {
      const values = gluedValues(group, shell, run);
      const last = args.at(-1);
      if (listed && last) last.values = last.values.concat(values);
      else args.push({ values, isName: first?.kind === 'bare' && /^-[a-z]/i.test(first.text) });
    }
    listed = first?.kind === 'operator' && first.text === ',';
  }
  return args;
}
