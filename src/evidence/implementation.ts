import picomatch from 'picomatch';
import { digest } from '../engine/digest.ts';
import type { ChangeState, Versions } from '../engine/state.ts';
import { isNeutralDocument, SCRATCH } from '../guard/neutral.ts';
import type { Check } from '../store/config.ts';
import type { FileChange } from '../store/git.ts';
import type { Base } from './base.ts';
import type { Snapshot } from './snapshot.ts';

/** The part of a snapshot that evidence binds to. */
export interface Implementation {
  base: Base;
  fingerprint: string;
  /** Every implementation file that differs from the base. */
  changes: FileChange[];
  /** Those that are the change's, rather than the user's own. */
  scope: FileChange[];
  /** Every file that differs from the base, neutral documents too, since the requirements may come to name one. */
  versions: Versions;
}

export interface Boundary {
  /** Comet's own files and the workflows' documents. */
  isOwn(file: string): boolean;
  documentsAreNeutral: boolean;
  /** The requirements' text. A document that it names is implementation. */
  requirements: string;
  checks: readonly Check[];
}

/** Globs as users write them: a folder's name covers what is inside it. */
export function withContents(globs: readonly string[]): string[] {
  return globs.flatMap((glob) => (glob === '.' ? '**' : [glob, `${glob}/**`]));
}

export function literalGlob(path: string): string {
  return path.replace(/[*?[\]{}()!+@|\\]/g, '\\$&');
}

export const matcher = (globs: readonly string[]): ((file: string) => boolean) =>
  globs.length ? picomatch(withContents(globs), { dot: true }) : () => false;

/** The two kinds of file that are no part of the implementation. */
export function outside(boundary: Boundary): Record<'isOwn' | 'isNeutral', (file: string) => boolean> {
  const isOwn = (file: string): boolean =>
    boundary.isOwn(file) || SCRATCH.some((folder) => file.startsWith(`${folder}/`));
  const isInput = matcher(boundary.checks.flatMap((check) => check.inputs ?? []));
  const commands = boundary.checks.map((check) => check.run).join('\n');
  const isNeutral = (file: string): boolean =>
    boundary.documentsAreNeutral &&
    isNeutralDocument(file) &&
    !(
      isInput(file) ||
      [file, ...foldersOf(file)].some((path) => names(boundary.requirements, path)) ||
      names(commands, file)
    );
  return { isOwn, isNeutral };
}

export function implementationOf(
  snapshot: Snapshot,
  workspace: ChangeState['workspace'],
  boundary: Boundary,
): Implementation & { counts(file: string): boolean } {
  const { isOwn, isNeutral } = outside(boundary);
  const outputs = new Map(Object.entries(workspace.check_outputs));
  const isOutput = ({ path, to }: FileChange): boolean => outputs.get(path) === '*' || outputs.get(path) === to;
  const all = snapshot.changes.filter((change) => !isOwn(change.path) && !isOutput(change));
  const changes = all.filter(({ path }) => !isNeutral(path));
  return {
    base: snapshot.base,
    fingerprint: digest([snapshot.base.id, changes.map(({ path, to }) => [path, to])]),
    changes,
    scope: changes.filter(({ path, to }) => workspace.left_out[path] !== to),
    versions: versionsOf(all),
    counts: (file) => !(isOwn(file) || outputs.has(file) || isNeutral(file)),
  };
}

/** The folders that hold a file, in both spellings. A top folder such as `docs/` is too wide to mean its every file. */
function foldersOf(file: string): string[] {
  const parts = file.split('/').slice(0, -1);
  return parts.slice(1).flatMap((_, index) => ['', '/'].map((end) => parts.slice(0, index + 2).join('/') + end));
}

/** Whether the text holds the path as a whole word: `docs/README.md` does not name `README.md`. */
export function names(text: string, file: string): boolean {
  for (let at = text.indexOf(file); at >= 0; at = text.indexOf(file, at + 1)) {
    const before = text.slice(Math.max(0, at - 3), at).replace(/(?<!\.)\.\/$/, '');
    if (!/[\w/.-]$/.test(before) && !/^\.?[\w/-]/.test(text.slice(at + file.length, at + file.length + 2))) return true;
  }
  return false;
}

/** What a check's receipt is good for: this command, on these files. */
export function inputsHash(check: Check, tree: Pick<Implementation, 'base' | 'changes'>): string {
  const isInput = check.inputs ? matcher(check.inputs) : () => true;
  const files = tree.changes.flatMap(({ path, to }) => (isInput(path) ? [[path, to]] : []));
  return digest([check.run, check.cwd ?? '.', tree.base.id, files]);
}

export function versionsOf(changes: readonly Pick<FileChange, 'path' | 'to'>[]): Versions {
  return Object.fromEntries(changes.map(({ path, to }) => [path, to]));
}

/** The paths whose version differs between two sets of differences from one base. */
export function changedBetween(before: Versions, after: Versions): string[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((file) => before[file] !== after[file])
    .sort();
}
