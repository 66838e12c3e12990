import { say } from '../../content/index.ts';
import { type Message, message } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import type { Project } from '../store/project.ts';
import type { believedState } from './load-change.ts';
import type { Place } from './place.ts';

// One change among those that `status` lists.

export type Standing = Awaited<ReturnType<typeof believedState>>;

/** Only its documents say that it exists: Comet has yet to write it a state. */
export function isUnrecorded({ workflow, retired }: Place, state: ChangeState | undefined): boolean {
  return workflow.fromDocuments !== undefined && !retired && state?.state_version === 0;
}

export function listedChange(
  { language }: Project,
  { place, state, doubt }: Standing & { place: Place },
  isSelected: boolean,
) {
  const problem = doubt?.findings[0];
  return {
    workflow: place.workflow.id,
    name: place.name,
    phase: state?.phase ?? null,
    status: problem ? 'blocked' : (state?.status ?? 'blocked'),
    archived: (place.retired || Boolean(state?.archived)) && !state?.cancelled,
    ...(state?.cancelled && { cancelled: true }),
    ...(state?.paused && { paused: true }),
    ...(isUnrecorded(place, state) && { unrecorded: true }),
    ...(isSelected && { selected: true }),
    ...(problem && { error: `${problem.path}${problem.line ? `:${problem.line}` : ''}: ${say(language, problem)}` }),
  };
}

type Listed = ReturnType<typeof listedChange>;

export function listedLine(project: Project, listed: Listed): Message {
  const { name, workflow, phase } = listed;
  return message('status-row', { name, workflow, phase: phase ?? '?', status: statusText(project, listed) });
}

function statusText({ language }: Project, { name, status, paused, cancelled, unrecorded, error }: Listed): string {
  if (error) return error;
  if (unrecorded) return say(language, message('flow-unrecorded', { name }));
  if (cancelled) return 'cancelled';
  return paused ? 'paused' : status;
}
