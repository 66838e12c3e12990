import fs from 'node:fs';
import { contentPath } from '../../content/index.ts';
import { isRefusal, type Refusal, refuse } from '../engine/finding.ts';
import type { UserPlugin } from '../hosts/platform.ts';
import type { Write } from '../store/transaction.ts';
import { compareVersions } from './compare-versions.ts';
import { entriesOf, type InstalledPlugin, MARKS, readUserPlugin } from './read-user-plugin.ts';
import { withRuleBlock } from './rule-block.ts';

/** How the loader that is installed compares with the one that was there. */
export interface BridgeMove {
  change: 'first-install' | 'upgrade' | 'downgrade' | 'same';
  from: string | null;
  to: string;
}

/** The files in a host's own folder that would change, by absolute path. The plugin comes before the list that names it. */
export function planUserPlugin(plugin: UserPlugin): { writes: Write[]; move: BridgeMove } | Refusal {
  const installed = readUserPlugin(plugin);
  if (isRefusal(installed)) return installed;
  const { loader, list, entry, stamp } = installed;
  const mounted = withEntry(list.path, list.text ?? '', entry);
  if (isRefusal(mounted)) return mounted;
  const text = fs.readFileSync(contentPath('hosts', plugin.content), 'utf8').replace('<version>', COMET_VERSION);
  return {
    writes: [
      ...(text === loader.text ? [] : [{ path: loader.path, text }]),
      ...(mounted === list.text ? [] : [{ path: list.path, text: mounted }]),
    ],
    move: { change: changeFrom(installed), from: stamp, to: COMET_VERSION },
  };
}

function changeFrom({ loader, stamp }: InstalledPlugin): BridgeMove['change'] {
  if (loader.text === null) return 'first-install';
  const order = compareVersions(stamp ?? '0', COMET_VERSION);
  return order < 0 ? 'upgrade' : order > 0 ? 'downgrade' : 'same';
}

/** A YAML list with the entry in a marked block. A file that is not a list afterwards would stop the host from starting. */
function withEntry(file: string, saved: string, entry: object): string | Refusal {
  const others = saved.replace(/^(\ufeff?)\[\s*\][ \t]*(?:\r?\n)?/m, '$1');
  const indent = others.match(/^\ufeff?( *)-\s/m)?.[1] ?? '';
  const text = withRuleBlock(others, `${indent}- ${JSON.stringify(entry)}\n`, MARKS);
  return entriesOf(text) ? text : refuse('gate', { id: 'not-a-block-list', path: file });
}
