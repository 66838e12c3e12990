import fs from 'node:fs';
import path from 'node:path';
import type { Report } from '../../changes/report.ts';
import { message } from '../../engine/finding.ts';
import type { Scope } from '../../hosts/platform.ts';
import { applyDrafts, listChanges, removeEmptied } from '../../install/apply-drafts.ts';
import { type Draft, draftOf } from '../../install/draft.ts';
import { replaceFile } from '../../store/replace-file.ts';

/** The installer's draft, with what it cannot hold: files that are not text, and modes. */
export interface Plan {
  draft: Draft;
  /** Null removes the file. */
  binaries: Map<string, Buffer | null>;
  scripts: Set<string>;
}

export function emptyPlan(root: string, scope: Scope): Plan {
  return { draft: draftOf(root, scope === 'project'), binaries: new Map(), scripts: new Set() };
}

/** False when a file has changed since it was read. Binaries precede the record, so none is forgotten. */
export async function applyPlan({ draft, binaries, scripts }: Plan): Promise<boolean> {
  const absolute = (file: string): string => path.resolve(draft.root, file);
  for (const [file, bytes] of binaries) {
    if (bytes) continue;
    fs.rmSync(absolute(file), { force: true, maxRetries: 3 });
    removeEmptied(draft, path.dirname(absolute(file)));
  }
  for (const [file, bytes] of binaries) if (bytes) replaceFile(absolute(file), bytes, { isAlone: true });
  if (!(await applyDrafts([draft], { isAlone: true }))) return false;
  for (const file of scripts) fs.chmodSync(absolute(file), fs.statSync(absolute(file)).mode | 0o111);
  return true;
}

export function describePlan({ draft, binaries }: Plan): Required<Pick<Report, 'details' | 'data'>> {
  const { files, removed } = listChanges([draft]);
  for (const [file, bytes] of binaries)
    (bytes ? files : removed).push(draft.isProject ? file : path.resolve(draft.root, file));
  return {
    details: [
      ...files.map((file) => message('bundle-file-written', { path: file })),
      ...removed.map((file) => message('file-removed', { path: file })),
    ],
    data: { files, removed },
  };
}
