import type { ChangeState } from '../engine/state.ts';
import { implementationOf, inputsHash, literalGlob } from '../evidence/implementation.ts';
import type { Snapshot } from '../evidence/snapshot.ts';
import { installedGlobs, PLATFORMS } from '../hosts/platforms.ts';
import type { Project } from '../store/project.ts';
import type { Requirements, Tree } from '../workflows/facts.ts';
import { WORKFLOWS } from '../workflows/registry.ts';

export function treeOf({ config }: Project, state: ChangeState, snapshot: Snapshot, requirements: Requirements): Tree {
  const homes = WORKFLOWS.flatMap((workflow) => workflow.layout(config).owned).map(literalGlob);
  const implementation = implementationOf(snapshot, state.workspace, {
    own: ['.comet', ...homes, ...PLATFORMS.flatMap(installedGlobs)],
    documentsAreNeutral: config.native.document_writes === 'allow',
    requirements: requirements.wording,
    checks: requirements.checks,
  });
  const start = state.workspace.phase_start;
  return {
    ...implementation,
    edited: start ? implementation.scope.filter(({ path, to }) => start[path] !== to) : [],
    inputsOf: (check) => inputsHash(check, implementation),
  };
}
