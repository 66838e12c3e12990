import path from 'node:path';
import { abridge, type Finding, message } from '../../engine/finding.ts';
import type { ChangeState, Versions } from '../../engine/state.ts';
import { withWorkspace } from '../../engine/transitions.ts';
import { versionsOf } from '../../evidence/implementation.ts';
import { isRegular, isSubmodule, modeOf } from '../../store/file-version.ts';
import { exists } from '../../store/files.ts';
import { type FileChange, git } from '../../store/git.ts';
import { isUnder } from '../../store/paths.ts';
import { filesOf } from '../../store/refs.ts';
import { verifiedVersions } from '../../workflows/gates/handoff.ts';
import { listSpecs } from '../../workflows/spec-files.ts';
import type { Context } from '../context.ts';
import { withDryGatherer } from '../dry-run.ts';
import { type Place, placeOf } from '../place.ts';
import { treeOf } from '../tree.ts';
import { commitsToSend, sinceFlag } from './commits-to-send.ts';
import { isIsolated, type Route } from './record.ts';
import { usersDocuments } from './users-documents.ts';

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

/** Writes nothing. If the command has walked the tree, it reads again only what differed then and the change's own files. */
export function surveyFiles(context: Context, place: Place, state: ChangeState, route: Route): Promise<OwnFiles> {
  const { project } = context;
  const { root } = project;
  const { workflow, name } = place;
  return withDryGatherer(context, place, async (facts) => {
    const verified = new Map(Object.entries(verifiedVersions(state)));
    const written = writtenPaths(context, place, state);
    const commits = await commitsToSend(root, state, route);
    // What a hook adds to a commit does not reach the index.
    facts.reread([...verified.keys(), ...written, ...commits.map(({ path }) => path)]);
    const snapshot = await facts.snapshot(withWorkspace(state, { base: null }));
    const requirements = await facts.fact('requirements', state);
    // What the user kept out of the scope was never verified, and counts like any other file once it is committed.
    const unsparing = withWorkspace(state, { left_out: {} });
    const sorted = (changes: FileChange[]) =>
      treeOf(project, workflow, unsparing, { ...snapshot, changes }, requirements);
    const isUsers = (file: string): boolean => file in state.workspace.left_out;

    const uncommitted = sorted(snapshot.changes);
    const implementation = new Set(uncommitted.changes.map(({ path }) => path));
    const isInherited = usersDocuments(root, name);
    const isOwnDocument = (file: string): boolean =>
      isIsolated(state) &&
      file in uncommitted.versions &&
      !implementation.has(file) &&
      !isUsers(file) &&
      !isInherited(file);
    const working = versionsOf(snapshot.changes);
    const sent = sorted(commits).scope;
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
