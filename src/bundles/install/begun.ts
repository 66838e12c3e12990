import fs from 'node:fs';
import * as v from 'valibot';
import { textHash } from '../../engine/digest.ts';
import { confined, readRuntime, writeRuntime } from '../../store/files.ts';
import { RUNTIME } from '../../store/paths.ts';
import { disownStrays } from './disown-strays.ts';
import type { Plan } from './plan.ts';
import { hashOnDisk } from './plan-files.ts';
import { type Installed, installedSchema } from './record.ts';

// The record changes last. Until then, a note of what it will say tells the bundle's new files from the user's.

const noteOf = (name: string): string => `${RUNTIME}/installing/${name}.json`;

export function noteBegun(root: string, name: string, installed: Installed): void {
  writeRuntime(root, noteOf(name), installed);
}

export function forgetBegun(root: string, name: string): void {
  fs.rmSync(confined(root, noteOf(name)), { force: true });
}

/** The record, with whatever an installation that was cut short has put in place. */
export function withBegun(plan: Plan, name: string, recorded: Installed | undefined): Installed | undefined {
  const begun = readRuntime(plan.draft.root, noteOf(name));
  if (!v.is(installedSchema, begun)) return recorded;
  disownStrays(plan.draft, name, begun, plan.draft.isProject ? 'project' : 'global');
  const placed = (hashes: Record<string, string>, hashOf: (file: string) => string | null) =>
    Object.fromEntries(Object.entries(hashes).filter(([file, hash]) => hashOf(file) === hash));
  const hashOfText = (file: string): string | null => {
    const text = plan.draft.read(file);
    return text === null ? null : textHash(text);
  };
  return {
    ...begun,
    files: { ...recorded?.files, ...placed(begun.files, hashOfText) },
    binaries: { ...recorded?.binaries, ...placed(begun.binaries, (file) => hashOnDisk(plan, file)) },
    blocks: { ...recorded?.blocks, ...begun.blocks },
    settings: { ...recorded?.settings, ...begun.settings },
  };
}
