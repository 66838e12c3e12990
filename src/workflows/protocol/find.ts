import type { Refusal } from '../../engine/finding.ts';
import type { Project } from '../../store/project.ts';
import type { Definition } from '../definition.ts';

/** The protocol that the change in this folder began with, if it began with one. */
export function pinnedProtocol(_project: Project, _folder: string): Definition | null {
  return null;
}

/** The protocol that `new --workflow` names, or null when there is none by that name. */
export async function protocolNamed(_project: Project, _name: string): Promise<Definition | Refusal | null> {
  return null;
}
