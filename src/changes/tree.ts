import type { ChangeState } from '../engine/state.ts';
import { changedBetween, implementationOf, inputsHash, versionsOf } from '../evidence/implementation.ts';
import type { Snapshot } from '../evidence/snapshot.ts';
import { installedFiles, installedPlatforms } from '../hosts/installed.ts';
import type { Platform } from '../hosts/platform.ts';
import type { Config } from '../store/config.ts';
import { readFile } from '../store/files.ts';
import type { FileChange } from '../store/git.ts';
import { CONFIG, isUnder } from '../store/paths.ts';
import type { Project } from '../store/project.ts';
import type { Definition } from '../workflows/definition.ts';
import type { Requirements, Tree } from '../workflows/facts.ts';
import { verifiedVersions } from '../workflows/gates/handoff.ts';
import { WORKFLOWS } from '../workflows/registry.ts';
import { readAttributed } from './archive/attribution.ts';

/** Comet's set-up, and with it the workflows' folders. A shared folder counts only for a workflow that is `governing`. */
export function ownFiles(
  config: Config,
  governing: readonly Definition[],
  platforms: readonly Platform[],
): { installed: Set<string>; isOwn(file: string): boolean } {
  const installed = new Set([CONFIG, ...installedFiles(platforms)]);
  const folders = [
    '.comet',
    ...WORKFLOWS.flatMap((workflow) => workflow.layout(config).owned),
    ...governing.flatMap((workflow) => workflow.layout(config).shared),
  ];
  return {
    installed,
    isOwn: (file) => installed.has(file) || folders.some((folder) => isUnder(file, folder)),
  };
}

export function treeOf(
  { root, config }: Project,
  own: Definition,
  state: ChangeState,
  snapshot: Snapshot,
  requirements: Requirements,
): Tree {
  const layouts = WORKFLOWS.map((workflow) => workflow.layout(config));
  const { installed, isOwn } = ownFiles(config, [own], installedPlatforms(root));
  const { workspace } = state;
  const boundary = {
    isOwn,
    documentsAreNeutral: config.native.document_writes === 'allow' && !own.guardsDocuments,
    requirements: requirements.wording,
    checks: requirements.checks,
  };
  const { counts, ...implementation } = implementationOf(snapshot, workspace, boundary, config.checks);

  // Active changes have gates of their own, and so does a canonical spec that this change replaces.
  const isGuarded = ({ path, from }: FileChange): boolean =>
    installed.has(path) ||
    layouts.some(
      ({ specs, archive }) => (specs && isUnder(path, specs)) || (from !== null && path.startsWith(`${archive}/`)),
    );
  const guarded = versionsOf(snapshot.changes.filter(isGuarded));
  const replaced = new Set(
    requirements.specs.map(({ capability }) => `${own.layout(config).specs}/${capability}/spec.md`),
  );
  // Once the base has moved, a difference may have vanished only because it was committed.
  const isEvidence = (now: unknown): boolean => now !== undefined || workspace.base === snapshot.base.id;
  const start = workspace.phase_start;
  const attributed = readAttributed(root);
  // A reopened change is itself among those that were archived here.
  const handedOff = verifiedVersions(state);
  const scope = implementation.scope.filter(({ path, to }) => attributed[path] !== to || handedOff[path] === to);
  const isAttributed = (path: string): boolean => path in guarded && attributed[path] === guarded[path];
  return {
    ...implementation,
    scope,
    guarded,
    edited: start ? scope.filter(({ path, to }) => start[path] !== to) : [],
    reverted: Object.keys(start ?? {}).filter(
      (path) => implementation.versions[path] === undefined && isEvidence(undefined) && counts(path),
    ),
    tampered: workspace.guarded
      ? changedBetween(workspace.guarded, guarded).filter(
          (path) => !replaced.has(path) && !isAttributed(path) && isEvidence(guarded[path]),
        )
      : [],
    // Git probes the file system when it makes a repository, and notes the result in that repository's own config.
    hasExecutableBit: () =>
      !/^\s*filemode\s*=\s*false/im.test(readFile(snapshot.repository.objects, '../config') ?? ''),
    inputsOf: (check) => inputsHash(check, implementation),
  };
}
