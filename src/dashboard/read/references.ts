import path from 'node:path';
import { isMedia } from '../../evidence/artifact-kinds.ts';
import { RUNTIME } from '../../store/paths.ts';
import { ARTIFACTS } from '../../workflows/check-notes.ts';
import type { FileRef } from '../views.ts';
import type { Checkout } from './checkouts.ts';
import { artifactTest, isPlainFile, realInside } from './confine.ts';

export interface Referenced {
  root: string;
  /** From the root, with links resolved. */
  file: string;
  isLog: boolean;
}

function servable({ project }: Checkout, named: string): Referenced | null {
  const { root } = project;
  const file = realInside(root, named);
  if (!file || !isPlainFile(root, file)) return null;
  if (file.startsWith(`${RUNTIME}/`)) return /\/logs\/[^/]+\.log$/.test(file) ? { root, file, isLog: true } : null;
  const isKept =
    path.posix.basename(path.posix.join(file, '../..')) === ARTIFACTS && (isMedia(file) || file.endsWith('.txt'));
  return isKept && artifactTest(project)(file) ? { root, file, isLog: false } : null;
}

/** Null for a file that is missing or would not be served. */
export function referenceTo(checkout: Checkout, file: string): FileRef | null {
  return servable(checkout, file) && Buffer.from(`${checkout.key}:${file}`).toString('base64url');
}

/** A reference comes from a request, so nothing in it is believed. */
export function referenced(checkouts: Checkout[], ref: FileRef): Referenced | null {
  const [, key, file] =
    Buffer.from(ref, 'base64url')
      .toString()
      .match(/^(\w*):([^\0]+)$/) ?? [];
  const checkout = checkouts.find((each) => each.key === key);
  return checkout && file ? servable(checkout, file) : null;
}
