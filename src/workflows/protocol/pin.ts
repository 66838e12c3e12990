import path from 'node:path';
import * as v from 'valibot';
import { parseJson } from '../../documents/json.ts';
import { protocolSchema } from '../../documents/protocol.ts';
import { PINNED } from '../../documents/protocol-faults.ts';
import { type Route, routeOf } from '../../documents/protocol-route.ts';
import { digest } from '../../engine/digest.ts';
import { isRefusal } from '../../engine/finding.ts';
import type { FileText } from '../../engine/workflow.ts';
import { readText } from '../../store/documents.ts';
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
interface LostPin {
  phase: string;
}

const localPath = (folder: string): string => `${RUNTIME}/flow/changes/${path.posix.basename(folder)}/${PINNED}`;

export const pinOf = (route: Route): Pin => ({ hash: digest(route), route });

export function copyOf(folder: string, { route }: Pin): FileText {
  return { path: `${folder}/${PINNED}`, text: `${JSON.stringify(route, null, 2)}\n` };
}

/** The folder's copy, if it has this hash or none is known. Formatting does not count. */
function readCopy(root: string, folder: string, wanted?: string): Pin | null {
  const parsed = parseJson(readText(root, `${folder}/${PINNED}`) ?? '');
  if (isRefusal(parsed) || !v.is(protocolSchema(), parsed.data)) return null;
  const hash = digest(parsed.data);
  return hash === (wanted ?? hash) ? { hash, route: routeOf(parsed.data) } : null;
}

/** Null for a change that follows no protocol. The state file is searched as text, to do without the YAML parser. */
export function readPin(root: string, folder: string): Pin | LostPin | null {
  const state = readText(root, `${folder}/${STATE_FILE}`);
  const hash = state?.match(/^ {2}protocol_hash: ['"]?([0-9a-f]{64})/m)?.[1];
  const local = readRuntime<Pin>(root, localPath(folder));
  if (hash) {
    const found = local?.hash === hash ? local : (readCopy(root, folder, hash) ?? local);
    return found ?? { phase: state?.match(/^phase: ['"]?([\w-]+)/m)?.[1] ?? '' };
  }
  // A damaged state file must not turn the change into one of Flow's, which would rebuild it without a word.
  const isFlows = state !== null && /^seal: /m.test(state) && !/^ {2}protocol: /m.test(state);
  if (isFlows) return null;
  return state === null ? (exists(root, `${folder}/${PINNED}`) ? local : null) : (local ?? readCopy(root, folder));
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
  const text = readText(root, copy.path);
  if (text === copy.text || readCopy(root, folder, pin.hash)) return [];
  return [
    copy,
    ...(text ? [{ path: `${RUNTIME}/replaced/${state.name}-${state.state_version}-${PINNED}`, text }] : []),
  ];
}
