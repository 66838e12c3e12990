import path from 'node:path';
import type { Disk, Entry } from './disk.ts';
import { isPastALimit, LIMITS, within } from './limits.ts';
import { absolute } from './spelling.ts';
import { isKnown, once, type Text, UNKNOWN, unknownText } from './text.ts';

/** Does to the shell's disk, output and status what the real program would do. */
export type Program = (args: string[], shell: Shell) => void;

/** What all the shells of one command share. Programs and languages call each other through it. */
export interface Machine {
  disk: Disk;
  comet: string[][];
  /** What each `<(…)` holds, by the name that stands for it. */
  streams: Map<string, Text>;
  spent: { steps: number; depth: number; expanded: number };
  run(argv: string[], shell: Shell): void;
  bash(script: string, shell: Shell): void;
  powershell(script: string, shell: Shell): void;
}

const MAX_PATH = 4096;
/** In characters, so that very many short values reach the limit too. */
const COST_OF_A_VALUE = 128;

/** One shell process: its folder, variables and streams. Its methods take paths as the command spells them. */
export class Shell {
  variables = new Map<string, string[]>();
  functions = new Map<string, (shell: Shell) => void>();
  /** `$0`, `$1` and so on. */
  positional = ['bash'];
  /** What the running function's `local` variables hide. */
  hidden = new Map<string, string[] | undefined>();
  /** What `pushd` has stacked. */
  folders: string[] = [];
  /** The names that `shopt -s` has turned on. */
  settings: string[] = [];
  /** `set -e` */
  exitsOnFailure = false;
  input: Text = unknownText;
  output: Text[] = [];
  /** Whether the last command succeeded, if that is known. */
  status: boolean | undefined = true;
  jump: 'exit' | 'return' | 'break' | 'continue' | undefined;
  readonly machine: Machine;
  readonly disk: Disk;
  cwd: string;

  constructor(machine: Machine, cwd: string) {
    this.machine = machine;
    this.disk = machine.disk;
    this.cwd = cwd;
  }

  fork(): Shell {
    const own = { variables: new Map(this.variables), functions: new Map(this.functions) };
    return Object.assign(new Shell(this.machine, this.cwd), this, own);
  }

  /** Runs a step one level deeper, within the limits. */
  nested(step: () => void, steps = 1): void {
    const { spent } = this.machine;
    spent.steps += steps;
    within('steps', spent.steps);
    within('depth', ++spent.depth);
    try {
      step();
    } catch (error) {
      // A bad pattern or a damaged archive must not hide the commands that follow it.
      if (isPastALimit(error)) throw error;
      this.undecided();
    }
    spent.depth--;
  }

  /** Whether to stop repeating something after this many turns, which leaves the rest to the audit. */
  givesUp(turns: number): boolean {
    const { steps, expanded } = this.machine.spent;
    const enough =
      turns >= LIMITS.turns || (turns > 0 && (steps > LIMITS.repeatedSteps || expanded > LIMITS.expanded / 2));
    if (enough) this.undecided();
    return enough;
  }

  /** Runs a branch that may not run. Its writes count, and whatever it sets is unknown afterwards. */
  maybe(branch: (shell: Shell) => void): boolean | undefined {
    const fork = this.fork();
    fork.output = [];
    this.disk.doubt++;
    branch(fork);
    this.disk.doubt--;
    if (fork.output.length) this.output.push(unknownText);
    this.status = undefined;
    if (fork.jump === 'exit') return undefined;
    if (fork.cwd !== this.cwd) this.cwd = UNKNOWN;
    for (const [name, value] of fork.variables)
      if (this.variables.get(name)?.join() !== value.join()) this.variables.set(name, [UNKNOWN]);
    this.functions = fork.functions;
    return fork.status;
  }

  /** Runs a subshell, and gives what it prints. */
  capture(step: (shell: Shell) => void): Text {
    const fork = this.fork();
    const output: Text[] = [];
    fork.output = output;
    step(fork);
    this.status = fork.status;
    return once(() => output.map((text) => this.charge(text())).join(''));
  }

  /** Counts text that the command builds, which can double at every step. */
  charge(text: string, weight = 1): string {
    this.machine.spent.expanded += text.length * weight + COST_OF_A_VALUE;
    within('expanded', this.machine.spent.expanded);
    return text;
  }

  run(argv: string[]): void {
    this.nested(() => this.machine.run(argv, this));
  }

  print(text: Text): void {
    this.output.push(once(text));
  }

  /** A subshell in another folder. */
  inFolder(word: string | undefined): Shell {
    const fork = this.fork();
    if (word !== undefined) fork.cwd = this.resolve(word) ?? UNKNOWN;
    return fork;
  }

  undecided(): void {
    this.disk.undecided = true;
  }

  /** The real path of a word; nothing if it is unknown, empty or a device. */
  resolve(word: string, follow = true): string | undefined {
    if (!word || word.length > MAX_PATH || !isKnown(word)) return undefined;
    if (!isKnown(this.cwd) && !path.isAbsolute(word)) return undefined;
    const file = absolute(this.cwd, word);
    return file && this.disk.real(file, follow);
  }

  /** The same for a word that is written to, where not knowing leaves the command undecided. */
  target(word: string, follow = true): string | undefined {
    const file = this.resolve(word, follow);
    if (!file && word && absolute('/', word)) this.undecided();
    return file;
  }

  entry(word: string, follow = true): Entry | undefined {
    const file = this.resolve(word, follow);
    return file ? this.disk.at(file) : undefined;
  }

  isFolder(word: string): boolean {
    return this.entry(word)?.kind === 'folder';
  }

  text(word: string): Text {
    if (word === '-' || word === '/dev/stdin') return this.input;
    if (word === '/dev/null') return () => '';
    const file = this.resolve(word);
    return this.machine.streams.get(word) ?? (file ? this.disk.text(file) : unknownText);
  }

  write(word: string, text: Text = unknownText, follow = true): void {
    const file = this.target(word, follow);
    if (file) this.disk.put(file, { kind: 'file', text });
  }

  append(word: string, text: Text): void {
    const before = this.entry(word) ? this.text(word) : () => '';
    this.write(
      word,
      once(() => this.charge(before() + text())),
    );
  }

  /** Writes a file that has to be there already. */
  edit(word: string, follow = true): void {
    if (this.target(word) && (this.entry(word) || (this.disk.undecided && !word.includes('*'))))
      this.write(word, unknownText, follow);
  }

  remove(word: string): void {
    const file = this.target(word, false);
    if (file) this.disk.remove(file);
  }

  makeFolder(word: string): void {
    const folder = this.resolve(word);
    if (folder && !this.disk.at(folder)) this.disk.put(folder, { kind: 'folder' });
  }

  /** The word itself, or each file below it if it is a folder. */
  files(word: string): string[] {
    const folder = this.isFolder(word) && this.resolve(word);
    return folder ? this.disk.filesIn(folder).map((name) => `${word}/${name}`) : [word];
  }
}
