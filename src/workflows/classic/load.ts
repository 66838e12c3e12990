import * as v from 'valibot';
import { conform } from '../../documents/conform.ts';
import { parseJson } from '../../documents/json.ts';
import { readTypedYaml } from '../../documents/typed-data.ts';
import { isRefusal, type Refusal, refuse } from '../../engine/finding.ts';
import { type ChangeState, initialState, stateSchema } from '../../engine/state.ts';
import { withWorkspace } from '../../engine/transitions.ts';
import type { Project } from '../../store/project.ts';
import type { Decoded, Stored } from '../definition.ts';
import { sealOf } from '../seal.ts';
import { type Flat, flatSchema, SETTABLE } from './fields.ts';
import { RUN_STATE } from './files.ts';
import { machineValues } from './flat-values.ts';

export const SCHEMA = 'comet-harness.classic.v1';
/** The machine fields that claim progress. Editing one of the others changes nothing, and the next write puts it back. */
const CLAIMS = [
  'workflow',
  'phase',
  'verify_result',
  'archive_confirmation',
  'archived',
  'bound_branch',
  'handoff_hash',
] as const;

export function readFlat(path: string, text: string): Flat | Refusal {
  const checked = readTypedYaml(flatSchema, path, text);
  return isRefusal(checked) ? checked : checked.value;
}

/** Settings are the flat file's, which people edit. Evidence is the sealed record's, in run-state.json. */
export function loadClassic({ path, text, companion }: Stored, project: Project): Decoded | Refusal {
  const flat = readFlat(path, text);
  if (isRefusal(flat)) return flat;
  const recordPath = path.replace(/[^/]+$/, RUN_STATE);
  const runState = parseJson(companion ?? '{}', recordPath);
  if (isRefusal(runState)) return runState;
  const ours = (runState.data as { comet?: { schema?: string; seal?: string; state?: Record<string, unknown> } } | null)
    ?.comet;
  if (!ours) return { state: imported(flat, project), origin: 'imported' };
  if (ours.schema !== SCHEMA)
    return refuse('gate', { id: 'schema-unknown', params: { schema: String(ours.schema) }, path: recordPath, line: 1 });

  const checked = conform(stateSchema, ours.state, () => ({ path: recordPath }));
  if (isRefusal(checked)) return checked;
  const record = checked.value;
  const expected = machineValues(record);
  const agrees = CLAIMS.every((key) => (flat[key] ?? null) === (expected[key] ?? null));
  const state = {
    ...record,
    phase: flat.phase,
    language: flat.language ?? record.language,
    fields: { ...record.fields, ...settingsIn(flat) },
  };
  return {
    state: state as ChangeState,
    origin: agrees && ours.seal === sealOf(ours.state ?? {}) ? 'sealed' : 'edited',
  };
}

function settingsIn(flat: Flat): ChangeState['fields'] {
  const keys = Object.keys(SETTABLE).filter((key) => key !== 'language') as (keyof typeof SETTABLE)[];
  return Object.fromEntries(keys.map((key) => [key, flat[key] ?? null]));
}

/** Another tool's change keeps its phase and settings. Its confirmation and any pass are earned again here. */
function imported(flat: Flat, project: Project): ChangeState {
  const start = {
    name: '',
    phase: flat.phase,
    language: flat.language ?? project.languageOf('classic'),
    created_at: flat.created_at ?? new Date().toISOString(),
  };
  const { workflow, base_ref = null, handoff_context = null, handoff_hash = null } = flat;
  const fields = { ...settingsIn(flat), workflow: workflow ?? 'full', base_ref, handoff_context, handoff_hash };
  const archived = flat.archived ?? false;
  return withWorkspace(
    { ...initialState(start), fields, archived, status: archived ? 'done' : 'active' },
    {
      isolation: flat.isolation ?? 'current',
      change_branch: flat.bound_branch ?? null,
      base: v.is(stateSchema.entries.workspace.entries.base, base_ref) ? base_ref : null,
    },
  );
}
