import { isDeepStrictEqual } from 'node:util';
import { findBlock } from '../documents/marked-block.ts';
import { type Finding, isRefusal, message, type Refusal } from '../engine/finding.ts';
import { dsh } from '../hosts/dsh/platform.ts';
import { FLOW_FILES } from '../hosts/skills.ts';
import { readFile } from '../store/files.ts';
import { type Owned, readOwned } from './owned.ts';
import { entriesOf, type InstalledPlugin, MARKS, readUserPlugin } from './read-user-plugin.ts';

type Fault = 'file-missing' | 'not-mounted' | 'version-skew' | 'duplicate-registration';

export interface BridgeHealth {
  /** The first fault, if there is any. */
  state: Fault | 'healthy' | 'not-applicable';
  /** Every fault, each with its remedy. */
  faults: Finding[];
  warnings: Finding[];
  /** The arguments of the command that mends the first fault, if one does. */
  remedy?: string[];
  versions?: { loader: string | null; project: string };
}

const REINSTALL = ['init', '--platform', 'dsh'];

/** Whether dsh will load the guard for this project. It only reads, and never runs the loader. */
export function checkBridge(root: string): BridgeHealth | Refusal {
  const owned = readOwned(root);
  if (!owned.platforms.includes(dsh.id)) return { state: 'not-applicable', faults: [], warnings: [] };
  const installed = readUserPlugin(dsh.userPlugin);
  if (isRefusal(installed)) return installed;
  const { loader, list, stamp } = installed;
  const project = projectVersion(root, owned);
  const { isMounted, isRepeated, isReadable } = readList(installed);
  const conditions: [Fault, boolean, string][] = [
    ['file-missing', loader.text === null, loader.path],
    ['not-mounted', !isMounted, list.path],
    ['version-skew', loader.text !== null && stamp !== project, loader.path],
    ['duplicate-registration', isRepeated, list.path],
  ];
  const found = conditions.filter(([, holds]) => holds);
  const state = found[0]?.[0] ?? 'healthy';
  return {
    state,
    faults: found.map(([fault, , path]) => ({
      ...message(`bridge-${fault}`, { loader: stamp ?? '?', project }),
      path,
    })),
    warnings: isReadable ? [] : [{ id: 'bridge-list-unread', path: list.path }],
    // A second entry is the user's own, and so is theirs to remove.
    remedy: state === 'healthy' || state === 'duplicate-registration' ? undefined : REINSTALL,
    versions: { loader: stamp, project },
  };
}

/** The version that installed Flow here. Other workflows leave no stamp, so this copy of Comet stands for them. */
function projectVersion(root: string, owned: Owned): string {
  const file = `${dsh.skills}/${FLOW_FILES.stamp}`;
  return (file in owned.files && readFile(root, file)?.trim()) || COMET_VERSION;
}

function readList({ list, entry }: InstalledPlugin): Record<'isMounted' | 'isRepeated' | 'isReadable', boolean> {
  const text = list.text ?? '';
  const block = findBlock(text, MARKS);
  const others = entriesOf(block ? block.before + block.after : text);
  return {
    isMounted: block !== null && isDeepStrictEqual(entriesOf(block.inside), [entry]),
    isRepeated: others?.some(dsh.userPlugin.isAbout) ?? false,
    isReadable: !/^\s*[^\s#]/m.test(text) || entriesOf(text) !== null,
  };
}
