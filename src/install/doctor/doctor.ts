import path from 'node:path';
import type { Language } from '../../../content/index.ts';
import { isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import { homeFolder } from '../../hosts/home.ts';
import { errorCode, realPath } from '../../store/files.ts';
import { findRoot } from '../../store/find-root.ts';
import { bridge } from './bridge.ts';
import { changes, protocols, refusalOfName } from './changes.ts';
import { config } from './config.ts';
import { files } from './files.ts';
import { guard } from './guard.ts';
import { journal, locks } from './interruptions.ts';
import { openSite } from './open-site.ts';
import { programs } from './programs.ts';
import { type Check, fail, type Result, type Site } from './result.ts';
import { rivals } from './rivals.ts';
import { trust } from './trust.ts';
import { comet, git, node } from './versions.ts';

const CHECKS = {
  node,
  git,
  comet,
  path: programs,
  config,
  files,
  bridge,
  guard,
  trust,
  rivals,
  locks,
  journal,
  changes,
  protocols,
};
/** In the order of repair. Each looks afresh, since the one before may have uncovered something. */
const REPAIRING = { locks, journal, files, bridge, changes };

export interface DoctorOptions {
  name: string | undefined;
  /** Without one: the project, if the folder is in one. */
  scope: Site['scope'] | undefined;
  repairs: boolean;
  language: Language;
}

export interface Checkup {
  site: Site;
  results: (Result & { check: string })[];
  /** What was wrong and no longer is. */
  repaired: Result[];
}

export async function doctor(folder: string, options: DoctorOptions): Promise<Checkup | Refusal> {
  const { name, language } = options;
  const found = findRoot(realPath(path.resolve(folder)));
  const scope = options.scope ?? (name !== undefined || found ? 'project' : 'global');
  if (scope === 'global' && name !== undefined) return refuse('usage', message('doctor-name-global'));
  const root = scope === 'global' ? realPath(homeFolder()) : found;
  if (!root) return refuse('usage', message('no-project', { folder: path.resolve(folder) }));
  const open = (): Promise<Site> => openSite({ scope, root, name, language });

  let site = await open();
  const unknown = await refusalOfName(site);
  if (isRefusal(unknown)) return unknown;

  const attempted: Result[] = [];
  const results: Checkup['results'] = [];
  for (const [check, look] of options.repairs ? Object.entries(REPAIRING) : []) {
    const due = (await surviving(look, site)).filter(({ repair }) => repair);
    const faults = await surviving(() => repairAll(due), site);
    results.push(...faults.map((fault) => ({ check, ...fault })));
    attempted.push(...due);
    if (due.length) site = await open();
  }
  for (const [check, look] of Object.entries(CHECKS))
    results.push(...(await surviving(look, site)).map((result) => ({ check, ...result })));
  const remains = ({ finding: { id, path: file } }: Result): boolean =>
    results.some(({ finding }) => finding.id === id && finding.path === file);
  return { site, results, repaired: attempted.filter((result) => !remains(result)) };
}

/** Results that share a repair get it once. */
async function repairAll(due: Result[]): Promise<Result[]> {
  for (const repair of new Set(due.map((result) => result.repair))) await repair?.();
  return [];
}

/** A failed system call is that check's result, and hides no other. */
async function surviving(check: Check, site: Site): Promise<Result[]> {
  try {
    return await check(site);
  } catch (error) {
    if (!errorCode(error)) throw error;
    const reason = (error as Error).message;
    return [fail(errorCode(error) === 'ENOGIT' ? message('doctor-needs-git') : message('doctor-stopped', { reason }))];
  }
}
