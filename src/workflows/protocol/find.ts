import { routeFor } from '../../documents/protocol-route.ts';
import { isRefusal, type Refusal } from '../../engine/finding.ts';
import type { Project } from '../../store/project.ts';
import type { Definition } from '../definition.ts';
import { compileProtocol, lostProtocol } from './compile.ts';
import { pinOf, readPin } from './pin.ts';

/** The protocol that the change in this folder began with, if it began with one. */
export function pinnedProtocol({ root }: Project, folder: string): Definition | null {
  const pin = readPin(root, folder);
  return pin && ('route' in pin ? compileProtocol(pin) : lostProtocol(folder, pin.phase));
}

/** The protocol that `new --workflow` names, for a change of this name. Null when there is no such protocol. */
export async function protocolNamed(
  project: Project,
  wanted: string,
  change: string,
): Promise<Definition | Refusal | null> {
  const { protocolFile, readProtocol } = await import('./source.ts');
  const file = protocolFile(project.root, wanted);
  if (typeof file !== 'string') return file;
  const route = readProtocol(project, file);
  return isRefusal(route) ? route : compileProtocol(pinOf(routeFor(route, change)));
}
