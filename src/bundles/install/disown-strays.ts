import path from 'node:path';
import { arrange } from '../../hosts/arrange.ts';
import type { Scope } from '../../hosts/platform.ts';
import { platformsNamed } from '../../hosts/platforms.ts';
import type { Draft } from '../../install/draft.ts';
import { isUnder } from '../../store/paths.ts';
import { PROTOCOLS } from '../../workflows/protocol/names.ts';
import { scriptsFolder } from '../compile.ts';
import type { Installed } from './record.ts';

/** A record can come with a clone, so what it names outside the places that a bundle is installed in is struck from it. */
export function disownStrays(draft: Draft, name: string, installed: Installed, scope: Scope): void {
  const places = arrange(platformsNamed(installed.platforms), scope).flatMap(({ skills, rule, hookSettings }) => [
    skills,
    ...(rule ? ['file' in rule ? path.dirname(rule.file) : rule.blockIn] : []),
    ...hookSettings.map((settings) => settings.path),
  ]);
  const named = [...places, PROTOCOLS, scriptsFolder(name)].map(draft.nameOf);
  for (const table of [installed.files, installed.binaries, installed.blocks, installed.settings])
    for (const file of Object.keys(table)) {
      if (!file.split(/[/\\]/).includes('..') && named.some((place) => isUnder(file, place))) continue;
      delete table[file];
      draft.findings.push({ id: 'file-foreign', path: file });
    }
}
