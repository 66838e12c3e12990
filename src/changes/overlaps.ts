import type { ChangeState } from '../engine/state.ts';
import type { Project } from '../store/project.ts';
import { WORKFLOWS } from '../workflows/registry.ts';
import { listSpecs } from '../workflows/spec-files.ts';
import { type Place, worktreePointers } from './place.ts';

export interface Overlap {
  capability: string;
  changes: string[];
}

/** The canonical specs that several active changes would write, here or in Comet's worktrees. It reads no spec. */
export function overlapsOf(project: Project, rows: { place: Place; state: ChangeState | undefined }[]): Overlap[] {
  const { root, config } = project;
  const here = rows
    .filter(({ place }) => !place.retired)
    .map(({ place, state }) => ({ ...place, removals: state?.spec_removals ?? [] }));
  const elsewhere = worktreePointers(project).flatMap(({ params: { name, folder } = {} }) =>
    WORKFLOWS.map((workflow) => ({
      workflow,
      name: String(name),
      folder: `${folder}/${workflow.layout(config).changes}/${name}`,
      removals: [],
    })),
  );
  const changes = [...here, ...elsewhere];
  const writers = new Map<string, Overlap>();
  for (const { workflow, name, folder, removals } of changes.length > 1 ? changes : []) {
    for (const capability of [...listSpecs(root, `${folder}/specs`).capabilities, ...removals]) {
      const spec = `${workflow.layout(config).specs}/${capability}`;
      writers.set(spec, { capability, changes: [...new Set([...(writers.get(spec)?.changes ?? []), name])] });
    }
  }
  return [...writers.values()].filter((overlap) => overlap.changes.length > 1);
}
