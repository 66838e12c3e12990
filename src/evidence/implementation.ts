import { digest } from '../engine/digest.ts';
import type { ChangeState, Versions } from '../engine/state.ts';
import { isNeutralDocument, SCRATCH } from '../guard/neutral.ts';
import type { Check } from '../store/config.ts';
import { exists } from '../store/files.ts';
import type { FileChange } from '../store/git.ts';
import { baseOf, matcher } from '../store/globs.ts';
import { isUnder } from '../store/paths.ts';
import type { Base } from './base.ts';
import type { Snapshot } from './snapshot.ts';

/** The part of a snapshot that evidence binds to. */
export interface Implementation {
  base: Base;
  fingerprint: string;
  starts: Record<string, string>;
  /** Every implementation file that differs from the base. */
  changes: FileChange[];
  /** Those that are the change's, rather than the user's own. */
  scope: FileChange[];
  /** The neutral documents that were edited during the change. They are shown with the scope, and bind no evidence. */
  documents: FileChange[];
  /** Every file that differs from the base, neutral documents too, since the requirements may come to name one. */
  versions: Versions;
  /** The files of the scope that are no check's input. */
  unclaimed: string[];
}

export interface Boundary {
  /** Comet's own files and the workflows' documents. */
  isOwn(file: string): boolean;
  documentsAreNeutral: boolean;
  /** The requirements' text. A document that it names is implementation. */
  requirements: string;
  checks: readonly Check[];
}

/** The two kinds of file that are no part of the implementation. */
export function outside(boundary: Boundary): Record<'isOwn' | 'isNeutral', (file: string) => boolean> {
  const isOwn = (file: string): boolean => boundary.isOwn(file) || SCRATCH.some((folder) => isUnder(file, folder));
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

/** Stands for one version of one file, without naming it. */
export const markOf = ({ path, to }: FileChange): string => digest([path, to]).slice(0, 12);

export function implementationOf(
  snapshot: Snapshot,
  workspace: ChangeState['workspace'],
  boundary: Boundary,
  configured: readonly Check[],
): Implementation & { counts(file: string): boolean } {
  const { isOwn, isNeutral } = outside(boundary);
  const outputs = new Map(Object.entries(workspace.check_outputs));
  const isOutput = ({ path, to }: FileChange): boolean => outputs.get(path) === '*' || outputs.get(path) === to;
  const all = snapshot.changes.filter((change) => !isOwn(change.path) && !isOutput(change));
  const changes = all.filter(({ path }) => !isNeutral(path));
  const scope = changes.filter(({ path, to }) => workspace.left_out[path] !== to);
  const paths = scope.map(({ path }) => path);
  const earlier = new Set(workspace.users_documents);
  const isUsers = (change: FileChange): boolean =>
    workspace.left_out[change.path] === change.to || earlier.has(markOf(change));
  return {
    base: snapshot.base,
    starts: snapshot.starts ?? {},
    fingerprint: digest([snapshot.base.id, changes.map(({ path, to }) => [path, to])]),
    changes,
    scope,
    documents: all.filter((change) => isNeutral(change.path) && !isUsers(change)),
    unclaimed: unclaimed(configured, paths),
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

/** Whether any of the files is an input of the check. One whose inputs may be mistyped runs, so that it cannot rot unseen. */
export function isAffected(root: string, check: Check, files: readonly string[]): boolean {
  if (!check.inputs || !(check.optional || inputRoots(check).some((folder) => exists(root, folder)))) return true;
  const isInput = matcher(check.inputs);
  return files.some((file) => isInput(file));
}

/**
 * The files that are no check's input. Only the config's checks count, since a change's own commands are narrow without
 * saying so. Audits claim none, nor do linters beside tests, as they show nothing of behaviour.
 */
export function unclaimed(configured: readonly Check[], files: readonly string[]): string[] {
  const required = configured.filter(({ optional }) => !optional);
  const thorough = required.filter(({ quick }) => !quick);
  const claiming = thorough.length ? thorough : required;
  if (!claiming.length || claiming.some(({ inputs }) => !inputs)) return [];
  const isInput = matcher(claiming.flatMap(({ inputs }) => inputs ?? []));
  return files.filter((file) => !isInput(file));
}

/** Those of the checks that the files call for. A file that none claims may matter to any. */
export function calledFor(
  root: string,
  checks: readonly Check[],
  files: readonly string[],
  configured: readonly Check[],
): Check[] {
  const isUnknown = unclaimed(configured, files).length > 0;
  return checks.filter((check) => (isUnknown && !check.optional) || isAffected(root, check, files));
}

/** The folders and files that hold all of a check's inputs. */
export const inputRoots = ({ inputs }: Check): string[] => inputs?.map(baseOf) ?? [''];

/** What a check's receipt is good for: this command, on these files. */
export function inputsHash(
  check: Check,
  tree: Pick<Implementation, 'base' | 'changes' | 'starts' | 'unclaimed'>,
): string {
  const isInput = check.inputs ? matcher(check.inputs) : () => true;
  const unknown = new Set(check.optional ? [] : tree.unclaimed);
  const files = tree.changes.flatMap(({ path, to }) => (isInput(path) || unknown.has(path) ? [[path, to]] : []));
  const start = inputRoots(check).map((folder) => tree.starts[folder] ?? tree.base.id);
  return digest([check.run, check.cwd ?? '.', check.service?.run, check.artifacts, start, files]);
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
