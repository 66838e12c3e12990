import { digest } from '../../engine/digest.ts';
import { isRefusal, message, type Refusal } from '../../engine/finding.ts';
import { type ChangeState, initialState } from '../../engine/state.ts';
import { withApproval, withoutQuestion, withWorkspace } from '../../engine/transitions.ts';
import { readFile } from '../../store/files.ts';
import { RUNTIME } from '../../store/paths.ts';
import { approvalOf, noteAsked } from '../approval.ts';
import { commitChange } from '../commit-change.ts';
import type { Context } from '../context.ts';
import { gatherer } from '../gather.ts';
import {
  type Change,
  correctsItself,
  type LocalCopy,
  loadChange,
  readCompanion,
  readLocalCopy,
} from '../load-change.ts';
import { findPlace, type Place } from '../place.ts';
import { ask, type Report, refusalReport } from '../report.ts';
import { reportOn } from '../report-on.ts';
import { doubtsAbout } from './doubt-state.ts';
import { type Circumstances, pickUp } from './pick-up.ts';

const QUESTION = 'resolve-state';

/** A change by name, for a command that alters it without asking its gates. Null when it must be read again. */
export async function vettedChange(
  context: Context,
  name: string | undefined,
  rebinds = false,
): Promise<Change | Report | null> {
  const place = findPlace(context.project, name);
  if (isRefusal(place)) return refusalReport(place);
  const loaded = await loadChange(context.project, place);
  if (!isRefusal(loaded) && (place.retired || loaded.origin === 'local')) return loaded;
  const vetted = await vetState(context, place, loaded, undefined, { rebinds });
  // The command has not done what it was asked to, which a script must be able to tell.
  return 'summary' in vetted ? { ...vetted, refused: vetted.refused ?? 'conflict' } : vetted.change;
}

/** Decides what to do with a state file that this machine did not write. The change is null when it must be read again. */
export async function vetState(
  context: Context,
  place: Place,
  loaded: Change | Refusal,
  choose: string | undefined,
  circumstances: Circumstances = {},
): Promise<{ change: Change | null; chosen: boolean } | Report> {
  const { project } = context;
  // Putting it right would keep a copy, for which it would have to be read.
  if (isRefusal(loaded) && loaded.findings[0]?.id === 'file-too-large') return refusalReport(loaded);
  const local = readLocalCopy(project, place);
  const change = isRefusal(loaded) ? null : loaded;
  const findings = await doubtsAbout(project, loaded, local);
  if (change && !findings.length) return pickUp(context, change, local, choose, circumstances);

  const text = readFile(project.root, place.statePath);
  const companion = readCompanion(project, place);
  const about = { question: QUESTION, subject: digest([place.statePath, text, companion]) };
  const commit = async (state: ChangeState, event: string) => {
    const writes =
      text === null ? [] : [{ path: `${RUNTIME}/replaced/${place.name}-${about.subject.slice(0, 12)}.yaml`, text }];
    return {
      change: await commitChange(
        project,
        { ...place, text, companion, state: local?.state ?? change?.state },
        { state, events: [event], writes },
      ),
      chosen: true,
    };
  };
  if (correctsItself(place, loaded)) {
    const facts = circumstances.facts ?? gatherer(context, place);
    const rebuilt = async () => (await import('./rebuild-state.ts')).stateFromDocuments(context, place, facts);
    return { ...(await commit(local?.state ?? (await rebuilt()), 'state-corrected')), chosen: false };
  }
  // Going back to Comet's own record claims nothing, so it needs nobody's word.
  if (choose === 'restore' && local) return commit(local.state, 'state-restored');
  if (choose === 'adopt' && change) {
    const approval = approvalOf(context, about, choose);
    const state = change.origin === 'sealed' ? change.state : withoutClaims(change.state, local);
    if (approval) return commit(withApproval(state, approval), 'state-adopted');
    findings.push(message('approval-needs-turn'));
  }

  const options = [...(local ? ['restore'] : []), ...(change ? ['adopt'] : [])];
  if (change) noteAsked(context, about);
  const known = local && reportOn(project, place, { ...local.state, status: 'blocked' });
  return {
    ...known,
    summary: message('at-doubted', { name: place.name }),
    refused: 'gate',
    findings: options.length
      ? findings
      : [
          ...findings,
          message('state-unrecoverable', {
            path: place.statePath,
            name: place.name,
            workflow: kindOf(project.root, place),
          }),
        ],
    continuation: options.length ? ask(QUESTION, [], options, ['next', place.name]) : undefined,
  };
}

/** What to give `new` for the same kind of change. A state that cannot be read may still name its preset. */
function kindOf(root: string, { workflow, folder, statePath }: Place): string {
  const named = readFile(root, statePath)?.match(/^workflow: ['"]?(\w+)/m)?.[1];
  return workflow.startedBy?.(folder) ?? workflow.presets.find((preset) => preset === named) ?? workflow.id;
}

/** A hand-edited state keeps its place, but no confirmation, receipt or verdict that Comet cannot vouch for. */
function withoutClaims(edited: ChangeState, local: LocalCopy | null): ChangeState {
  const { name, language, phase, created_at, state_version, spec_bases, history, fields } = edited;
  const fresh = { ...initialState({ name, language, phase, created_at }), state_version, spec_bases, history, fields };
  const known = local?.state ?? withWorkspace(fresh, { base: edited.workspace.base });
  return withoutQuestion({ ...edited, ...known, language, phase });
}
