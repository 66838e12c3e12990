import fs from 'node:fs';
import { contentPath } from '../../content/index.ts';
import { withMarkedBlock, withoutMarkedBlock } from '../documents/marked-block.ts';
import { isRefusal, type Refusal, refuse } from '../engine/finding.ts';
import type { UserPlugin } from '../hosts/platform.ts';
import { exists, realPath } from '../store/files.ts';
import { OWNED, OWNED_LOCALLY } from '../store/paths.ts';
import { compareVersions } from './compare-versions.ts';
import { type Draft, draftOf } from './draft.ts';
import { dropLocal, type Ledger, openLedger, saveLocal } from './owned.ts';
import { entriesOf, type InstalledPlugin, MARKS, readUserPlugin } from './read-user-plugin.ts';

/** An empty list cannot have entries below it, so it waits in a comment. */
const SET_ASIDE = '# comet:was ';

/** How the loader that is installed compares with the one that was there. */
export interface BridgeMove {
  change: 'first-install' | 'upgrade' | 'downgrade' | 'same';
  from: string | null;
  to: string;
}

/** A machine has one plugin, for every installation that `users` names and that still exists. */
function ledgerWithout(plugin: UserPlugin, user: string): Ledger {
  const ledger = openLedger(draftOf(realPath(plugin.folder()), false));
  ledger.local.users = ledger.local.users.filter((root) => root !== user && exists(root, OWNED));
  return ledger;
}

/** The host's own folder with the plugin, which is written before the list that names it. */
export function planUserPlugin(plugin: UserPlugin, user: string): { draft: Draft; move: BridgeMove } | Refusal {
  const installed = readUserPlugin(plugin);
  if (isRefusal(installed)) return installed;
  const { list, entry, stamp } = installed;
  const mounted = withEntry(list.path, list.text ?? '', entry);
  if (isRefusal(mounted)) return mounted;
  const ledger = ledgerWithout(plugin, user);
  const { draft, local } = ledger;
  const loader = fs.readFileSync(contentPath('hosts', plugin.content), 'utf8');
  draft.revise(plugin.path, () => loader.replace('<version>', COMET_VERSION));
  draft.revise(plugin.list, () => mounted);
  if (list.text === '') local.edits[plugin.list] = { existed: true };
  local.users = [...local.users, user].sort();
  saveLocal(ledger);
  return { draft, move: { change: changeFrom(installed), from: stamp, to: COMET_VERSION } };
}

/** The same folder once this installation is gone. The plugin goes with the last one. */
export function releaseUserPlugin(plugin: UserPlugin, user: string): Draft {
  const ledger = ledgerWithout(plugin, user);
  const { draft, local } = ledger;
  if (local.users.length) {
    draft.findings.push({ id: 'plugin-shared', params: { users: local.users.join(', ') } });
    saveLocal(ledger);
    return draft;
  }
  draft.revise(plugin.list, (current) => {
    const rest = withoutMarkedBlock(current ?? '', MARKS);
    if (rest === current) return current;
    const text = entriesOf(rest) ? rest : rest.replaceAll(SET_ASIDE, '');
    return text || (local.edits[plugin.list] ? '' : null);
  });
  draft.remove(plugin.path);
  if (exists(draft.root, OWNED_LOCALLY)) draft.released.add(plugin.path);
  dropLocal(ledger);
  return draft;
}

function changeFrom({ loader, stamp }: InstalledPlugin): BridgeMove['change'] {
  if (loader.text === null) return 'first-install';
  const order = compareVersions(stamp ?? '0', COMET_VERSION);
  return order < 0 ? 'upgrade' : order > 0 ? 'downgrade' : 'same';
}

/** A YAML list with the entry in a marked block. A file that is not a list afterwards would stop the host from starting. */
function withEntry(file: string, saved: string, entry: object): string | Refusal {
  const others = saved.replace(
    /^(\ufeff?)(\[\s*\])/m,
    (_all, mark: string, list: string) => mark + SET_ASIDE + list.replaceAll('\n', `\n${SET_ASIDE}`),
  );
  const indent = others.match(/^\ufeff?( *)-\s/m)?.[1] ?? '';
  const text = withMarkedBlock(others, `${indent}- ${JSON.stringify(entry)}\n`, MARKS);
  return entriesOf(text) ? text : refuse('gate', { id: 'not-a-block-list', path: file });
}
