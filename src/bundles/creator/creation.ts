import { believedState } from '../../changes/load-change.ts';
import { findPlace, type Place } from '../../changes/place.ts';
import { isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import type { Project } from '../../store/project.ts';

/** The name in content/<language>/creator/protocol.yaml. */
const PROTOCOL = 'comet-any';

/** A change that creates the skill of its name. */
export interface Creation {
  place: Place;
  state: ChangeState;
}

/** No host loads skills from here, so a draft cannot steer the agent that writes it. */
export const skillFolder = (name: string): string => `skills/${name}`;

export async function creationAt(project: Project, place: Place): Promise<Creation | null> {
  const { state } = await believedState(project, place);
  return state?.fields.protocol === PROTOCOL ? { place, state } : null;
}

export async function findCreation(project: Project, name: string | undefined): Promise<Creation | Refusal> {
  const place = findPlace(project, name);
  if (isRefusal(place)) return place;
  return (await creationAt(project, place)) ?? refuse('usage', message('creator-not-a-skill', { name: place.name }));
}
