import path from 'node:path';
import type { Entry } from '../disk.ts';
import { parseOptions } from '../options.ts';
import { matcher } from '../pattern.ts';
import type { Program, Shell } from '../shell.ts';
import { asLines, isKnown, UNKNOWN } from '../text.ts';
import { isReadOnly } from './read-only.ts';
import { spawn } from './wrappers.ts';

interface Visit {
  word: string;
  entry: Entry;
  pruned?: boolean;
}

type Test = (visit: Visit) => boolean;

const WRITING = /^-(?:delete|fprint[0f]?|fls)$/;
const EXECUTING = /^-(?:exec|ok)(?:dir)?$/;
const WITH_A_VALUE =
  /^-(?:[amc](?:time|min|newer)|newer\w*|size|perm|user|group|[ug]id|links|inum|samefile|i?lname|fstype)$/;
const UNITS: Record<string, number> = { c: 1, k: 2 ** 10, M: 2 ** 20, G: 2 ** 30 };
const KINDS = { file: 'f', folder: 'd', link: 'l' };

/** One run of find: its expression compiled to a test, which acts as it goes. */
class Search {
  readonly printed: string[] = [];
  /** What `-exec … +` and `-delete` do once the walk is over. */
  readonly finish: (() => void)[] = [];
  readonly test: Test;
  depths = { '-mindepth': 0, '-maxdepth': Number.POSITIVE_INFINITY };
  /** It has a test that is not followed here, such as one of ownership, so which files it picks is unknown. */
  vague = false;
  private acts = false;
  private readonly tokens: string[];
  private readonly shell: Shell;

  constructor(tokens: string[], shell: Shell) {
    this.tokens = tokens;
    this.shell = shell;
    const test = this.either();
    this.test = this.acts ? test : (visit) => test(visit) && this.printed.push(visit.word) > 0;
  }

  private take(...names: string[]): boolean {
    return names.includes(this.tokens[0] ?? '') && this.tokens.shift() !== undefined;
  }

  private either(): Test {
    const choices: Test[][] = [];
    do {
      const all: Test[] = [];
      while (this.tokens.length && !/^(?:-or?|\))$/.test(this.tokens[0] ?? '')) all.push(this.primary());
      choices.push(all);
    } while (this.take('-o', '-or'));
    return (visit) => choices.some((all) => all.every((test) => test(visit)));
  }

  private primary(): Test {
    const name = this.tokens.shift() ?? '';
    const value = (): string => this.tokens.shift() ?? '';
    if (WRITING.test(name) || EXECUTING.test(name) || /^-(?:print|ls)/.test(name)) this.acts = true;
    if (EXECUTING.test(name)) return this.execute(name.endsWith('dir'));
    if (/^-i?(?:name|path|wholename|regex)$/.test(name)) {
      const pattern = value();
      // A repeated group can take very long to match.
      if (!isKnown(pattern) || /\)[*+{]/.test(pattern)) this.vague = true;
      const matches = name.endsWith('regex') ? regexMatcher(pattern) : matcher(pattern, name[1] === 'i');
      return ({ word }) => matches(/^-i?name$/.test(name) ? path.basename(word) : word);
    }
    switch (name) {
      case '(': {
        const test = this.either();
        this.take(')');
        return test;
      }
      case '!':
      case '-not': {
        const test = this.primary();
        return (visit) => !test(visit);
      }
      case '-type': {
        const kinds = value();
        return ({ entry }) => kinds.includes(KINDS[entry.kind]);
      }
      case '-empty':
        return ({ word, entry }) => (entry.kind === 'file' ? entry.size === 0 : !this.shell.files(word).length);
      case '-size':
      case '-mtime':
      case '-mmin':
        return measured(name, value());
      case '-newer': {
        const reference = this.shell.entry(value());
        return ({ entry }) => Boolean(reference && modified(entry) > modified(reference));
      }
      case '-prune':
        return (visit) => Boolean(Object.assign(visit, { pruned: true }));
      case '-print':
      case '-print0':
        return ({ word }) => this.printed.push(word) > 0;
      case '-delete':
        // A folder goes only if it is empty by then, which changes no file.
        return ({ word, entry }) => entry.kind === 'folder' || this.finish.push(() => this.shell.remove(word)) > 0;
      case '-mindepth':
      case '-maxdepth':
        this.depths[name] = Number(value());
        break;
      case '-fprint':
      case '-fprint0':
      case '-fprintf':
      case '-fls':
        this.shell.write(value());
        break;
      default:
        if (name === '-printf' || name === '-ls') this.printed.push(UNKNOWN);
        else if (!/^-(?:a|and|depth|true|xdev|mount|regextype)$/.test(name)) this.vague = true;
        if (WITH_A_VALUE.test(name) || name === '-printf' || name === '-regextype') value();
    }
    return () => true;
  }

  private execute(inItsFolder: boolean): Test {
    const end = this.tokens.findIndex((token, at) => token === ';' || (token === '+' && this.tokens[at - 1] === '{}'));
    const argv = this.tokens.splice(0, end < 0 ? this.tokens.length : end);
    const batched = this.tokens.shift() === '+' && !inItsFolder;
    const words: string[] = [];
    if (isReadOnly(argv[0] ?? '')) this.printed.push(UNKNOWN);
    else if (batched) this.finish.push(() => words.length && spawn([...argv.slice(0, -1), ...words], this.shell));
    else
      this.finish.push(() => {
        for (const [turn, word] of words.entries()) {
          if (this.shell.givesUp(turn)) break;
          const name = inItsFolder ? `./${path.basename(word)}` : word;
          spawn(
            argv.map((arg) => arg.split('{}').join(name)),
            this.shell,
            inItsFolder ? path.dirname(word) : undefined,
          );
        }
      });
    // As a test, as in `-exec grep -q … ; -delete`, its answer is taken to be yes.
    return ({ word }) => words.push(word) > 0;
  }
}

const modified = (entry: Entry): number => (entry.kind === 'file' && entry.modified) || Date.now();

/** A test of size or age, such as `-size +10k` or `-mtime -1`. */
function measured(name: string, amount: string): Test {
  const [, sign, number, unit = ''] = /^([-+]?)(\d+)(\w?)/.exec(amount) ?? [];
  const measure = (entry: Entry): number => {
    if (name === '-size') return Math.ceil((entry.kind === 'file' ? (entry.size ?? 1) : 1) / (UNITS[unit] ?? 512));
    return Math.floor((Date.now() - modified(entry)) / (name === '-mmin' ? 60_000 : 86_400_000));
  };
  return ({ entry }) => Math.sign(measure(entry) - Number(number)) === (sign ? Number(`${sign}1`) : 0);
}

function regexMatcher(pattern: string): (text: string) => boolean {
  const expression = new RegExp(`^(?:${pattern.replace(/\\([(|)])/g, '$1')})$`);
  return (text) => expression.test(text);
}

function search(args: string[], shell: Shell): string {
  const rest = args.filter((arg, at) => at > 1 || !/^-[HLPE]$/.test(arg));
  const first = rest.findIndex((arg) => /^[-(!]/.test(arg));
  const starts = rest.splice(0, first < 0 ? rest.length : first);
  const found = new Search(rest, shell);
  if (found.vague || !starts.every((start) => shell.resolve(start))) {
    shell.undecided();
    return UNKNOWN;
  }
  const queue = (starts.length ? starts : ['.']).map((word) => ({ word, depth: 0 }));
  for (const { word, depth } of queue) {
    const entry = shell.entry(word, !depth && args[0] === '-L');
    if (!entry) continue;
    const visit: Visit = { word, entry };
    if (depth >= found.depths['-mindepth']) found.test(visit);
    if (entry.kind !== 'folder' || visit.pruned || depth >= found.depths['-maxdepth']) continue;
    if (depth && !shell.disk.enters(path.basename(word))) continue;
    for (const name of shell.disk.list(shell.resolve(word) ?? ''))
      queue.push({ word: `${word.replace(/\/$/, '')}/${name}`, depth: depth + 1 });
  }
  for (const step of found.finish) step();
  return asLines(found.printed);
}

export const find: Program = (args, shell) => {
  const writes = args.some((arg, at) => WRITING.test(arg) || (EXECUTING.test(arg) && !isReadOnly(args[at + 1] ?? '')));
  const here = shell.fork();
  // A search that only prints is not walked unless something needs its output.
  const printed = writes ? search(args, here) : undefined;
  shell.print(() => printed ?? search(args, here));
};

export const fd: Program = (args, shell) => {
  if (parseOptions(args, '-e -t -E -d').has('-x -X --exec --exec-batch')) shell.undecided();
};
