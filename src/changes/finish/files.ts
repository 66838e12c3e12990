import path from 'node:path';
import { textHash } from '../../engine/digest.ts';
import { abridge, type Finding, message } from '../../engine/finding.ts';
import type { ChangeState, Versions } from '../../engine/state.ts';
import { withWorkspace } from '../../engine/transitions.ts';
import { versionsOf } from '../../evidence/implementation.ts';
import { isNeutralDocument } from '../../guard/neutral.ts';
import { isRegular, isSubmodule, modeOf } from '../../store/file-version.ts';
import { exists, readFile, readRuntime, signature, writeRuntime } from '../../store/files.ts';
import { type FileChange, git } from '../../store/git.ts';
import { isUnder, RUNTIME } from '../../store/paths.ts';
import { askGit, commitOf, differences, filesOf, sinceParting, uncommittedUnder } from '../../store/refs.ts';
import type { Isolation } from '../../store/workspace.ts';
import { verifiedVersions } from '../../workflows/gates/handoff.ts';
import { listSpecs } from '../../workflows/spec-files.ts';
import type { Context } from '../context.ts';
import { withDryGatherer } from '../dry-run.ts';
import { type Place, placeOf } from '../place.ts';
import { treeOf } from '../tree.ts';
import { isIsolated, type Route } from './record.ts';

/** A change's files, set against HEAD. */
export interface OwnFiles {
  /** The change's own files that are not committed. */
  pending: string[];
  /** How each uncommitted file stands. */
  working: Versions;
  /** Uncommitted work that is not the change's. */
  others: string[];
  /** The verified scope, each file with its version. */
  verified: Map<string, string | null>;
  /** Why what would leave this branch is not what was verified. */
  findings: Finding[];
}

const usersDocumentsFile = (name: string): string => `${RUNTIME}/isolating/${name}.documents.json`;
const contentOf = (root: string, file: string): string => textHash(readFile(root, file) ?? '');

/** A new branch takes uncommitted documents along. They stay the user's for as long as the change leaves them alone. */
export async function noteUsersDocuments(root: string, name: string, mode: Isolation): Promise<void> {
  if (mode !== 'branch') return;
  const documents = (await uncommittedUnder(root)).filter(isNeutralDocument);
  writeRuntime(
    root,
    usersDocumentsFile(name),
    Object.fromEntries(documents.map((file) => [file, contentOf(root, file)])),
  );
}

/** Takes one snapshot, and writes nothing. */
export function surveyFiles(context: Context, place: Place, state: ChangeState, route: Route): Promise<OwnFiles> {
  const { project } = context;
  const { root } = project;
  const { workflow, name } = place;
  return withDryGatherer(context, place, async (facts) => {
    const snapshot = await facts.snapshot(withWorkspace(state, { base: null }));
    const requirements = await facts.fact('requirements', state);
    // What the user kept out of the scope was never verified, and counts like any other file once it is committed.
    const unsparing = withWorkspace(state, { left_out: {} });
    const sorted = (changes: FileChange[]) =>
      treeOf(project, workflow, unsparing, { ...snapshot, changes }, requirements);
    const verified = new Map(Object.entries(verifiedVersions(state)));
    const isUsers = (file: string): boolean => file in state.workspace.left_out;

    const uncommitted = sorted(snapshot.changes);
    const implementation = new Set(uncommitted.changes.map(({ path }) => path));
    const inherited = readRuntime<Record<string, string>>(root, usersDocumentsFile(name)) ?? {};
    const isOwnDocument = (file: string): boolean =>
      isIsolated(state) &&
      file in uncommitted.versions &&
      !implementation.has(file) &&
      !isUsers(file) &&
      inherited[file] !== contentOf(root, file);
    const written = writtenPaths(context, place, state);
    const working = versionsOf(snapshot.changes);
    const sent = sorted(await commitsToSend(root, state, route)).scope;
    // An edit that was committed and then undone is in no scope, and its undoing is still the change's work.
    const undone = new Set(sent.flatMap(({ path, from }) => (working[path] === from && !isUsers(path) ? path : [])));
    const pending = snapshot.changes
      .map(({ path }) => path)
      .filter(
        (file) =>
          verified.has(file) || undone.has(file) || written.some((own) => isUnder(file, own)) || isOwnDocument(file),
      );

    const committed = await filesOf(root, snapshot.base.id);
    const links = [...committed].flatMap(([file, version]) => (isSubmodule(version) ? file : []));
    const drifted = await driftedFiles(root, verified, snapshot.changes, committed);
    const strays = sent
      .map(({ path }) => path)
      .filter((file) => !verified.has(file) && !undone.has(file))
      .filter((file) => !(links.includes(file) && [...verified.keys()].some((own) => isUnder(own, file))));
    const nested = pending.filter((file) => isInNestedRepository(root, file));
    const since = strays.length ? await sinceFlag(root, state, route) : '';
    const finding = (id: Finding['id'], paths: string[]) =>
      paths.length ? [message(id, { name, since, paths: abridge(paths) })] : [];
    const own = new Set(pending);
    return {
      pending,
      working,
      others: Object.keys(uncommitted.versions).filter((file) => !own.has(file)),
      verified,
      findings: [
        ...finding('finish-drifted', drifted),
        ...finding('finish-strays', strays),
        ...finding('finish-submodule', nested),
      ],
    };
  });
}

/** Call it before committing. The result says whether the commit holds just the surveyed files, and no hook has touched them. */
export async function watchCommit(
  root: string,
  { pending, working, verified }: OwnFiles,
): Promise<() => Promise<boolean>> {
  const signatures = (): string => [...pending, ...verified.keys()].map((file) => signature(root, file)).join();
  const [head, before] = [await commitOf(root, 'HEAD'), signatures()];
  return async () => {
    if (!head || signatures() !== before) return false;
    const committed = versionsOf(await differences(root, head, 'HEAD'));
    return (
      Object.keys(committed).length === pending.length && pending.every((file) => committed[file] === working[file])
    );
  };
}

/** The folders and files that the workflow and its archiving write for this change. */
function writtenPaths({ project }: Context, { workflow, name, folder }: Place, state: ChangeState): string[] {
  const { specs } = workflow.layout(project.config);
  const capabilities = [...state.spec_changes.map(({ capability }) => capability), ...state.spec_removals];
  return [
    folder,
    placeOf(project, workflow, name).folder,
    ...Object.values(workflow.artifacts(folder, state)).map((file) => path.posix.normalize(file)),
    ...[...capabilities, ...listSpecs(project.root, `${folder}/specs`).capabilities].map(
      (capability) => `${specs}/${capability}/spec.md`,
    ),
  ];
}

function isInNestedRepository(root: string, file: string): boolean {
  const folder = path.posix.dirname(file);
  return folder !== '.' && (exists(root, `${folder}/.git`) || isInNestedRepository(root, folder));
}

/** The scope's working files that are no longer the verified ones. */
async function driftedFiles(
  root: string,
  verified: OwnFiles['verified'],
  uncommitted: FileChange[],
  committed: Map<string, string>,
): Promise<string[]> {
  const working = new Map<string, string | null>([
    ...committed,
    ...uncommitted.map(({ path, to }) => [path, to] as const),
  ]);
  const drifted: string[] = [];
  for (const [file, version] of verified) {
    const now = working.get(file) ?? null;
    if (now === version) continue;
    // A commit may hold other line ends than a snapshot does, and holds none of a submodule's files.
    const like = now ?? (isInNestedRepository(root, file) ? version : null);
    const id = like && isRegular(like) && exists(root, file) && (await git({ cwd: root }, ['hash-object', '--', file]));
    if (!id || `${modeOf(like)} ${id.trim()}` !== version) drifted.push(file);
  }
  return drifted;
}

/** The refs of the branch that the work is going to. */
function destinations(state: ChangeState, { branch, target, remote }: Route): string[] {
  return [
    isIsolated(state) ? `refs/heads/${target}` : `refs/remotes/${remote}/${branch}`,
    `refs/remotes/${remote}/${target}`,
  ];
}

/**
 * What has been committed and did not come from where the work is going. A change answers for all that is on a branch
 * of its own, whoever put it there, and elsewhere only for what is later than its base.
 */
async function commitsToSend(root: string, state: ChangeState, route: Route): Promise<FileChange[]> {
  const base = state.workspace.base && (await commitOf(root, state.workspace.base));
  const sinceBase = base ? await differences(root, base, 'HEAD') : null;
  let changes = isIsolated(state) ? null : sinceBase;
  for (const source of destinations(state, route)) {
    const own = await sinceParting(root, 'HEAD', source);
    const paths = new Set(own?.map(({ path }) => path));
    if (own) changes = changes?.filter(({ path }) => paths.has(path)) ?? own;
  }
  return changes ?? sinceBase ?? [];
}

/** The flag with which reopening takes in all that a change's own branch has committed. */
async function sinceFlag(root: string, state: ChangeState, route: Route): Promise<string> {
  const tips = await Promise.all(destinations(state, route).map((ref) => commitOf(root, ref)));
  const fork = isIsolated(state) && (await askGit(root, 'merge-base', 'HEAD', ...tips.flatMap((tip) => tip ?? [])));
  return fork ? ` --since ${fork.slice(0, 12)}` : '';
}
