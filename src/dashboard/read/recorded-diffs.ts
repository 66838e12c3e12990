import path from 'node:path';
import { keptObjects } from '../../changes/place.ts';
import type { ChangeState } from '../../engine/state.ts';
import { treeOfBase } from '../../evidence/base.ts';
import { alternates, openRepository, type Repository, writeTree } from '../../evidence/repository.ts';
import { readBlobs } from '../../store/blobs.ts';
import { exists, readFile } from '../../store/files.ts';
import { git, parseRaw, RAW_DIFF, tryGit } from '../../store/git.ts';
import { SNAPSHOTS } from '../../store/paths.ts';
import { withTemporaryFolder } from '../../store/temporary-folder.ts';
import type { Revision } from '../../workflows/facts.ts';
import { verifiedVersions } from '../../workflows/gates/handoff.ts';
import { specHash } from '../../workflows/spec-files.ts';
import type { FileDiff } from '../views.ts';
import { artifactTest, isPlainFile } from './confine.ts';
import type { Entry } from './entries.ts';
import { fileDiffs, textDiffs, withoutPatch } from './file-diffs.ts';
import type { Redact } from './redact-view.ts';

/** Lends the repository with all that Comet has kept of the change's snapshots, and a scratch folder to write to. */
export function withKeptObjects<Result>(
  { checkout, place }: Entry,
  use: (repository: Repository) => Promise<Result>,
): Promise<Result> {
  const { root } = checkout.project;
  return withTemporaryFolder('comet-view-', async (scratch) => {
    const opened = await openRepository(root, scratch);
    const kept = [SNAPSHOTS, keptObjects(place.folder)].map((folder) => path.join(root, folder, 'objects'));
    const readable = alternates([
      ...(opened.isPrivate ? [] : [opened.objects]),
      ...kept.filter((folder) => exists(root, folder)),
    ]);
    return use({ ...opened, env: { ...opened.env, GIT_ALTERNATE_OBJECT_DIRECTORIES: readable } });
  });
}

/** The scope as it was handed off, against the base that the state names. */
export async function recordedScope(repository: Repository, state: ChangeState, redact: Redact): Promise<FileDiff[]> {
  const versions = Object.entries(verifiedVersions(state));
  const { base: id, base_pins: pins } = state.workspace;
  if (!versions.length) return [];
  if (!id || (await tryGit(repository, ['cat-file', '-e', id])).code !== 0)
    return versions.map(([file, to]) => withoutPatch({ path: file, from: '', to }, 'lost'));
  const { prefix } = repository;
  const base = await treeOfBase(repository, { id, pins });
  const end = await writeTree(
    repository,
    base,
    versions.map(([file, version]) => [prefix + file, version]),
  );
  const changes = parseRaw(await git(repository, ['diff-tree', ...RAW_DIFF, base, end]));
  return fileDiffs(
    repository,
    changes.map((change) => ({ ...change, path: change.path.slice(prefix.length) })),
    redact,
  );
}

/** What archiving did to each spec. The state has only the two hashes, so each side is looked for by its hash. */
export async function recordedSpecs(
  repository: Repository,
  { checkout, place }: Entry,
  state: ChangeState,
  redact: Redact,
): Promise<FileDiff[]> {
  const { project } = checkout;
  const { specs } = place.workflow.layout(project.config);
  if (!specs || state.cancelled || !state.spec_changes.length) return [];
  const isArtifact = artifactTest(project);
  const onDisk = (file: string): string | null =>
    isArtifact(file) && isPlainFile(project.root, file) ? readFile(project.root, file) : null;
  const added = [
    'log',
    '-1',
    '--format=%H',
    '--no-renames',
    '--diff-filter=A',
    '--',
    `:(literal)${repository.prefix}${place.statePath}`,
  ];
  const commit = (await tryGit(repository, added)).stdout.trim();
  const commits = [state.workspace.base ?? [], commit ? [commit, `${commit}^`] : []].flat();

  const namesOf = (capability: string): string[] =>
    commits.map((each) => `${each}:${repository.prefix}${specs}/${capability}/spec.md`);
  const committed = await readBlobs(
    repository,
    state.spec_changes.flatMap(({ capability }) => namesOf(capability)),
  );

  const found: Revision[] = [];
  const lost: FileDiff[] = [];
  for (const { capability, operation, source, base_hash, result_hash } of state.spec_changes) {
    const file = `${specs}/${capability}/spec.md`;
    const texts = [file, `${place.folder}/retired/${file}`, `${place.folder}/${source}`].map(onDisk);
    texts.push(...namesOf(capability).map((name) => committed.get(name) ?? ''));
    const [before, after] = [base_hash, result_hash].map((hash) =>
      hash === null ? null : texts.find((text) => specHash(text) === hash),
    );
    if (before !== undefined && after !== undefined) found.push({ path: file, before, after });
    else
      lost.push(
        withoutPatch(
          { path: file, from: operation === 'create' ? null : '', to: operation === 'remove' ? null : '' },
          'lost',
        ),
      );
  }
  return [...(await textDiffs(repository, found, redact)), ...lost];
}
