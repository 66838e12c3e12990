import { isName } from '../documents/names.ts';
import { folderRow } from './folder-row.ts';
import type { Platform } from './platform.ts';

export const CUSTOM = 'custom:';

/** Folders that are no agent's. */
const RESERVED = ['git', 'comet', 'specs', 'worktrees'];

/** Platforms are compared by identity. */
const made = new Map<string, Platform>();

/** An agent that the table lacks. Its id says all that there is to know of it, so the record needs nothing more. */
export function customPlatform(id: string): Platform | undefined {
  const name = id.startsWith(CUSTOM) ? id.slice(CUSTOM.length) : '';
  if (!isName(name) || RESERVED.includes(name)) return undefined;
  const rule = { blockIn: 'AGENTS.md' };
  if (!made.has(id)) made.set(id, folderRow({ id, name, folder: `.${name}`, rule, inProject: { rule } }));
  return made.get(id);
}
