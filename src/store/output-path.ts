import fs from 'node:fs';
import path from 'node:path';
import { type Refusal, refuse } from '../engine/finding.ts';
import { ifPresent } from './files.ts';

/** Why a file that the user named cannot be written there. Ask before doing the work that it is to hold. */
export function obstacleTo(output: string): Refusal | null {
  const file = path.resolve(output);
  for (let at = file; at !== path.dirname(at); at = path.dirname(at)) {
    const stat = ifPresent(() => fs.statSync(at));
    if (!stat) continue;
    if (stat.isDirectory() === (at !== file)) return null;
    return refuse('conflict', { id: at === file ? 'output-is-folder' : 'output-under-file', path: at });
  }
  return null;
}
