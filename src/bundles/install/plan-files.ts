import fs from 'node:fs';
import path from 'node:path';
import { sha256, textHash } from '../../engine/digest.ts';
import { type Finding, message } from '../../engine/finding.ts';
import { isRestored, ownFile, releaseFile, tidyBackups } from '../../install/own-files.ts';
import { type Ledger, readOwned } from '../../install/owned.ts';
import { ifPresent } from '../../store/files.ts';
import type { Files } from '../bundle.ts';
import { isScript, textOf } from '../file-kinds.ts';
import type { Plan } from './plan.ts';
import type { Installed, InstalledBundles } from './record.ts';

/** The installer's way of owning, backing up and releasing files, over a bundle's record in place of Comet's. */
function ledgerOf({ draft }: Plan, { files }: Installed): Ledger {
  return { draft, owned: { ...readOwned(draft.root), files }, local: { edits: {}, found: [], users: [] } };
}

export function hashOnDisk({ draft }: Plan, file: string): string | null {
  const absolute = path.resolve(draft.root, file);
  const stat = ifPresent(() => fs.statSync(absolute));
  return stat && (stat.isFile() ? sha256(fs.readFileSync(absolute)) : '');
}

/** The files that are Comet's or another bundle's, and the folders of their skills, which no flag lets a bundle write. */
export function claimedPlaces(plan: Plan, wanted: Files, others: InstalledBundles): Finding[] {
  const owners: [string, string[]][] = [
    ['Comet', Object.keys(readOwned(plan.draft.root).files)],
    ...[...others].map(([name, each]): [string, string[]] => [name, Object.keys({ ...each.files, ...each.binaries })]),
  ];
  return owners.flatMap(([owner, files]) => {
    const taken = new Set(files.map((file) => file.toLowerCase()));
    const clashes = [...wanted.keys()].filter((file) => taken.has(file.toLowerCase()));
    return clashes.map((file) => ({ ...message('bundle-file-claimed', { owner }), path: file }));
  });
}

/** Plans the files that are wholly the bundle's. One of the user's that is already the same stays the user's. */
export function placeFiles(plan: Plan, installed: Installed, wanted: Files, overwrite: boolean): void {
  const { draft } = plan;
  const ledger = ledgerOf(plan, installed);
  for (const [file, bytes] of wanted) {
    const text = textOf(bytes);
    if (text === null) {
      placeBinary(plan, installed, file, bytes);
      continue;
    }
    const current = draft.read(file);
    if (current !== null && !(file in installed.files) && textHash(current) === textHash(text)) continue;
    ownFile(ledger, { path: file, text }, { existing: overwrite ? 'overwrite' : undefined });
    if (isScript(bytes)) plan.scripts.add(file);
  }
  for (const { id, path: file } of draft.findings)
    if (id === 'file-kept') draft.problems.push({ id: 'bundle-file-taken', path: file });
}

function placeBinary(plan: Plan, { binaries }: Installed, file: string, bytes: Buffer): void {
  const [current, hash] = [hashOnDisk(plan, file), sha256(bytes)];
  if (current === hash) {
    if (file in binaries) binaries[file] = hash;
  } else if (current === null || current === binaries[file]) {
    plan.binaries.set(file, bytes);
    binaries[file] = hash;
  } else plan.draft.problems.push({ id: 'bundle-binary-taken', path: file });
}

/** Takes away the recorded files that are not needed. One that the user has edited stays. */
export function releaseFiles(plan: Plan, installed: Installed, needed: Files): void {
  const ledger = ledgerOf(plan, installed);
  const leftOver = (table: object): string[] => Object.keys(table).filter((file) => !needed.has(file));
  const keep = (file: string): unknown => plan.draft.findings.push({ id: 'bundle-file-left', path: file });
  for (const file of leftOver(installed.files)) {
    const current = plan.draft.read(file);
    if (current === null || textHash(current) === installed.files[file] || isRestored(ledger, file, current))
      releaseFile(ledger, file, false);
    else keep(file);
    delete installed.files[file];
  }
  for (const file of leftOver(installed.binaries)) {
    const current = hashOnDisk(plan, file);
    if (current && current === installed.binaries[file]) plan.binaries.set(plan.draft.nameOf(file), null);
    else if (current !== null) keep(file);
    plan.draft.released.add(plan.draft.nameOf(file));
    delete installed.binaries[file];
  }
  tidyBackups(ledger);
}
