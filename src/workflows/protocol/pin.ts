import path from 'node:path';
import * as v from 'valibot';
import { parseJson } from '../../documents/json.ts';
import { protocolSchema } from '../../documents/protocol.ts';
import { PINNED } from '../../documents/protocol-faults.ts';
import { type Route, routeOf } from '../../documents/protocol-route.ts';
import { digest } from '../../engine/digest.ts';
import { isRefusal } from '../../engine/finding.ts';
import type { FileText } from '../../engine/workflow.ts';
import { readDocument } from '../../store/documents.ts';
import { exists, readRuntime } from '../../store/files.ts';
import { RUNTIME } from '../../store/paths.ts';
import type { Site } from '../definition.ts';
import { STATE_FILE } from '../file-names.ts';

// A change's protocol is kept twice: in its folder, which travels, and in the runtime data, which spares `status`
// hashing it and restores the first when that is edited. The state holds the hash.

export interface Pin {
  hash: string;
  route: Route;
}

/** The state names a protocol that is nowhere to be found. */
export interface LostPin {
  phase: string;
}

const localPath = (folder: string): string => `${RUNTIME}/flow/changes/${path.posix.basename(folder)}/${PINNED}`;

export const pinOf = (route: Route): Pin => ({ hash: digest(route), route });

export function copyOf(folder: string, { route }: Pin): FileText {
  return { path: `${folder}/${PINNED}`, text: `${JSON.stringify(route, null, 2)}\n` };
}

function textOf(root: string, file: string): string | null {
  const text = readDocument(root, file);
  return isRefusal(text) ? null : text;
}

/** The folder's copy, if it has this hash. Formatting does not count. */
function readCopy(root: string, folder: string, hash: string): Pin | null {
  const parsed = parseJson(textOf(root, `${folder}/${PINNED}`) ?? '');
  if (isRefusal(parsed) || digest(parsed.data) !== hash || !v.is(protocolSchema(), parsed.data)) return null;
  return { hash, route: routeOf(parsed.data) };
}

/** Null for a change that follows no protocol. The state file is searched as text, to do without the YAML parser. */
export function readPin(root: string, folder: string): Pin | LostPin | null {
  const state = textOf(root, `${folder}/${STATE_FILE}`);
  const hash = state?.match(/^ {2}protocol_hash: ['"]?([0-9a-f]{64})/m)?.[1];
  const local = readRuntime<Pin>(root, localPath(folder));
  // The state file may be damaged, and must then be restored under the protocol that it was written for.
  if (!hash) return local && exists(root, `${folder}/${PINNED}`) ? local : null;
  if (local?.hash === hash) return local;
  return readCopy(root, folder, hash) ?? local ?? { phase: state?.match(/^phase: ['"]?([\w-]+)/m)?.[1] ?? '' };
}

export function localPinWrites({ project, folder, state }: Site, pin: Pin): FileText[] {
  const file = localPath(folder);
  const isDue = state.status !== 'done' && state.fields.protocol_hash === pin.hash;
  return isDue && readRuntime<Pin>(project.root, file)?.hash !== pin.hash
    ? [{ path: file, text: JSON.stringify(pin) }]
    : [];
}

/** What puts an edited copy back, keeping the edit. */
export function restoringWrites({ project: { root }, folder, state }: Site, pin: Pin): FileText[] {
  const copy = copyOf(folder, pin);
  const text = textOf(root, copy.path);
  if (text === copy.text || readCopy(root, folder, pin.hash)) return [];
  return [
    copy,
    ...(text ? [{ path: `${RUNTIME}/replaced/${state.name}-${state.state_version}-${PINNED}`, text }] : []),
  ];
}
