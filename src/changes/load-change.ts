import * as v from 'valibot';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { type ChangeState, initialState, stateSchema } from '../engine/state.ts';
import { withLoop } from '../engine/transitions.ts';
import { lastPhaseOf } from '../engine/workflow.ts';
import { readDocument, STATE_MB } from '../store/documents.ts';
import { exists, readFile, readRuntime } from '../store/files.ts';
import { type Project, settleJournal } from '../store/project.ts';
import type { Write } from '../store/transaction.ts';
import type { Decoded } from '../workflows/definition.ts';
import { localFiles, type Place } from './place.ts';

/** The last state that this machine wrote, and the file's text then. */
export interface LocalCopy {
  text: string;
  companion: string | null;
  state: ChangeState;
}

export interface Change extends Place {
  state: ChangeState;
  /** The state file as it was read. A commit goes through only while it still says this. */
  text: string;
  companion: string | null;
  origin: Decoded['origin'] | 'local';
}

// The items are only ever shown, and checking hundreds of them would be a tenth of `status`.
const items = v.custom<ChangeState['acceptance']>(Array.isArray);
const localSchema = v.object({
  text: v.string(),
  companion: v.nullable(v.string()),
  state: v.looseObject({ ...stateSchema.entries, acceptance: items }),
});

export function readLocalCopy({ root }: Project, place: Place): LocalCopy | null {
  const parsed = place.retired ? null : v.safeParse(localSchema, readRuntime(root, localFiles(place).state));
  return parsed?.success ? parsed.output : null;
}

export function localCopyWrite(change: Place & LocalCopy): Write {
  const { text, companion, state } = change;
  return { path: localFiles(change).state, text: JSON.stringify({ text, companion, state } satisfies LocalCopy) };
}

/** A checkout may turn the line ends of a file that was written here. */
function isSameText(ours: string | null, found: string | null | Refusal): boolean {
  if (ours === found) return true;
  return typeof found === 'string' && ours?.replaceAll('\r\n', '\n') === found.replaceAll('\r\n', '\n');
}

export function readCompanion({ root }: Project, { companionPath }: Place): string | null {
  return companionPath ? readFile(root, companionPath) : null;
}

export function blankState(project: Project, { name, workflow }: Place): ChangeState {
  return initialState({ name, language: project.languageOf(workflow.id), phase: workflow.start, created_at: '' });
}

/** Whether a state file is put right without a question. One of a newer Comet is not wrong, only unknown. */
export function correctsItself({ workflow, retired }: Place, loaded: Change | Refusal): boolean {
  if (!workflow.fromDocuments || retired) return false;
  return isRefusal(loaded) ? !loaded.findings.some(({ id }) => id === 'schema-unknown') : loaded.origin === 'edited';
}

export async function loadChange(project: Project, place: Place): Promise<Change | Refusal> {
  const { root } = project;
  const read = (file: string) => readDocument(root, file, STATE_MB);
  const readAll = () => {
    const [text, companion] = [read(place.statePath), place.companionPath ? read(place.companionPath) : null];
    const local = readLocalCopy(project, place);
    const isLocal = local && isSameText(local.text, text) && isSameText(local.companion, companion);
    return { text, companion, local, isLocal };
  };
  let { text, companion, local, isLocal } = readAll();
  if (local && !isLocal && !project.isReadOnly) {
    // The files differ for a moment in every commit.
    await settleJournal(root);
    ({ text, companion, local, isLocal } = readAll());
  }
  if (isRefusal(companion)) return companion;
  if (text === null && place.retired && place.workflow.fromDocuments) {
    const phase = lastPhaseOf(place.workflow);
    const state: ChangeState = { ...blankState(project, place), phase, status: 'done', archived: true };
    return { ...place, text: '', companion, state, origin: 'imported' };
  }
  if (text === null) return refuse('gate', { id: 'state-missing', path: place.statePath });
  if (isRefusal(text)) return text;
  if (local && isLocal) return { ...place, text, companion, state: local.state, origin: 'local' };

  const decoded = await place.workflow.load({ path: place.statePath, text, companion }, project);
  if (isRefusal(decoded)) return decoded;
  const state = { ...decoded.state, name: place.name };
  if (place.retired) return { ...place, text, companion, state: { ...state, status: 'done' }, origin: decoded.origin };
  // A copy of another change's state, or an archived one put back, is not this change's however well it is sealed.
  const misplaced = decoded.origin === 'sealed' && (decoded.state.name !== place.name || state.status === 'done');
  return { ...place, text, companion, state, origin: misplaced ? 'edited' : decoded.origin };
}

/** The state to show and to guard by: never a hand-edited one, while the last one written here is known. */
export async function believedState(
  project: Project,
  place: Place,
): Promise<{ state: ChangeState | undefined; doubt: Refusal | null }> {
  const change = await loadChange(project, place);
  if (!isRefusal(change) && (change.origin !== 'edited' || place.retired)) {
    // A packet does not travel. Until `next` has made it again, there is nothing to hand to a Verifier.
    const isPacketLost = change.state.loop.dispatched && !exists(project.root, localFiles(place).packet);
    return { state: isPacketLost ? withLoop(change.state, { dispatched: null }) : change.state, doubt: null };
  }
  if (correctsItself(place, change))
    return { state: readLocalCopy(project, place)?.state ?? blankState(project, place), doubt: null };
  const doubt = isRefusal(change) ? change : refuse('gate', { id: 'state-edited', path: place.statePath });
  return { state: readLocalCopy(project, place)?.state, doubt };
}

export function versionConflict({ state_version: actual }: ChangeState, expected: number | undefined): Refusal | null {
  return expected === undefined || expected === actual
    ? null
    : refuse('conflict', message('version-conflict', { expected, actual }));
}
