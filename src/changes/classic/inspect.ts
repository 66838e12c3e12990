import { say } from '../../../content/index.ts';
import { isRefusal, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import type { Project } from '../../store/project.ts';
import { isPreset } from '../../workflows/classic/settings.ts';
import { believedState } from '../load-change.ts';
import { findPlace, type Place } from '../place.ts';
import { proceed, type Report, refusalReport } from '../report.ts';
import { reportOn, standingOf } from '../report-on.ts';
import { changeStatus } from '../status.ts';

/** A Classic change whose state file is valid and can be believed. It only reads. */
export async function classicChange(
  project: Project,
  name: string | undefined,
): Promise<(Place & { state: ChangeState }) | Report> {
  const place = findPlace(project, name);
  if (isRefusal(place)) return refusalReport(place);
  const continuation = proceed('continue', ['next', place.name]);
  if (place.workflow.id !== 'classic') {
    const findings = [message('not-classic', { name: place.name, workflow: place.workflow.id })];
    return { ...refusalReport({ refused: 'usage', findings }), continuation };
  }
  const { state, doubt } = await believedState(project, place);
  if (state && !doubt) return { ...place, state };
  return { summary: message('at-doubted', { name: place.name }), ...doubt, continuation };
}

/** A report whose text is only the given answer, for a script to capture. */
export function bareReport(change: Place & { state: ChangeState }, text: string, data: Report['data']): Report {
  const { state } = change;
  return { summary: message('bare', { text }), language: state.language, change: standingOf(change, state), data };
}

export async function validateChange(project: Project, name: string | undefined): Promise<Report> {
  const change = await classicChange(project, name);
  if ('summary' in change) return change;
  return {
    ...bareReport(change, '', { valid: true }),
    summary: message('state-valid', { path: change.statePath }),
  };
}

export async function checkChange(
  project: Project,
  name: string,
  phase: string | undefined,
  details: boolean,
): Promise<Report> {
  const change = await classicChange(project, name);
  if ('summary' in change) return change;
  const { state } = change;
  if (phase === undefined || phase === state.phase) return changeStatus(project, name, details);
  const findings = [message('phase-differs', { name, phase: state.phase, asked: phase })];
  return reportOn(project, change, state, { refused: 'gate', findings });
}

/** Which skill goes on from here, and whether it may start without the user. */
export async function nextSkill(project: Project, name: string | undefined): Promise<Report> {
  const change = await classicChange(project, name);
  if ('summary' in change) return change;
  const { state, workflow } = change;
  const told = (text: string, data: Report['data']): Report => ({ ...bareReport(change, text, data), tellsNext: true });
  if (state.status === 'done') return told('NEXT: done', { next: 'done', skill: null, hint: null });
  const skill = `comet-${isPreset(state) && state.phase === 'open' ? state.fields.workflow : state.phase}`;
  const wait = state.paused ? 'paused' : state.question ? 'question' : workflow.isManual?.(state, project) && 'manual';
  const next = wait ? 'manual' : 'auto';
  const hint = say(state.language, message(`hint-${wait || 'auto'}`, { name: change.name, skill }));
  return told(`NEXT: ${next}\nSKILL: ${skill}\nHINT: ${hint}`, { next, skill, hint });
}
