import * as v from 'valibot';
import { isName } from '../../documents/names.ts';
import { conformYaml } from '../../documents/yaml.ts';
import { textHash } from '../../engine/digest.ts';
import { isRefusal, type Refusal } from '../../engine/finding.ts';
import { type ChangeState, initialState } from '../../engine/state.ts';
import { withWorkspace } from '../../engine/transitions.ts';
import { readFile } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';
import type { Decoded } from '../definition.ts';
import { specHashes } from '../spec-files.ts';
import { isHashOf } from './bases.ts';
import { BRIEF, canonicalPath, nativeLayout, STRUCTURE_SINCE } from './files.ts';

const optionalText = v.nullish(v.string(), null);
const version = v.nullish(v.pipe(v.number(), v.integer(), v.minValue(0)));
/** Free text is cut to a length there, and stored with a note of whether it was. */
const prose = v.union([
  v.string(),
  v.pipe(
    v.object({ text: v.string() }),
    v.transform(({ text }) => text),
  ),
]);

const specChange = v.object({
  capability: v.pipe(v.string(), v.check(isName, 'a name, such as csv-export')),
  operation: v.picklist(['create', 'modify', 'replace', 'remove']),
  source: optionalText,
  base_hash: optionalText,
});

const item = v.object({
  id: v.string(),
  source: v.nullish(v.string(), BRIEF),
  text: prose,
  result: v.nullish(v.picklist(['pending', 'passed', 'failed', 'blocked']), 'pending'),
  reason: v.nullish(prose, null),
});

const importedSchema = v.object({
  name: v.string(),
  phase: v.string(),
  language: v.nullish(v.picklist(['en', 'zh-CN']), 'en'),
  archived: v.nullish(v.boolean(), false),
  created_at: v.nullish(v.string(), ''),
  state_version: version,
  revision: version,
  document_constraints_version: version,
  workspace: v.nullish(
    v.object({
      isolation: v.nullish(v.picklist(['current', 'branch', 'worktree']), 'current'),
      change_branch: optionalText,
      target_branch: optionalText,
    }),
    {},
  ),
  spec_changes: v.nullish(v.array(specChange), []),
  acceptance: v.nullish(v.array(item), []),
});

/** A change in comet.native.v3 or v4 keeps its place and settings. Its confirmation and any pass are earned again. */
export function importState(data: unknown, path: string, text: string, project: Project): Decoded | Refusal {
  const checked = conformYaml(importedSchema, data, path, text);
  if (isRefusal(checked)) return checked;
  const { name, phase, language, created_at, archived, acceptance, spec_changes: specs, ...rest } = checked.value;
  const constraints = rest.document_constraints_version ?? 1;
  const state: ChangeState = {
    ...withWorkspace(initialState({ name, phase, language, created_at }), rest.workspace),
    status: archived ? 'done' : 'active',
    state_version: rest.state_version ?? rest.revision ?? 0,
    archived,
    acceptance,
    fields: constraints < STRUCTURE_SINCE ? { document_constraints_version: constraints } : {},
    spec_bases: archived ? {} : basesOf(project, specs),
    spec_removals: specs.flatMap(({ capability, operation }) => (operation === 'remove' ? capability : [])),
    spec_changes: specs.map(({ operation, source, ...spec }) => ({
      ...spec,
      operation: operation === 'replace' ? 'modify' : operation,
      source: source ?? '',
    })),
  };
  return { state, origin: 'imported' };
}

/** Where nothing says what a spec was written against, that is the canonical spec as it is today. */
function basesOf({ root, config }: Project, specs: v.InferOutput<typeof specChange>[]): ChangeState['spec_bases'] {
  const bases = new Map(Object.entries(specHashes(root, nativeLayout(config).specs)));
  for (const { capability, operation, base_hash: recorded } of specs) {
    if (operation === 'create') bases.delete(capability);
    else if (recorded) bases.set(capability, asTextHash(recorded, readFile(root, canonicalPath(config, capability))));
  }
  return Object.fromEntries(bases);
}

/** The recorded hash is of the bytes in its author's checkout, which on Windows end their lines in CRLF. */
function asTextHash(recorded: string, canonical: string | null): string {
  return canonical !== null && isHashOf(recorded, canonical) ? textHash(canonical) : recorded;
}
