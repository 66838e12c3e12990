import path from 'node:path';
import { isTaskBranch, readWorker } from '../../delegation/places.ts';
import { sha256 } from '../../engine/digest.ts';
import { type Finding, isRefusal } from '../../engine/finding.ts';
import { checkoutOf, currentBranch } from '../../store/branch.ts';
import { errorCode, exists, realPath, relativeTo } from '../../store/files.ts';
import { CONFIG } from '../../store/paths.ts';
import { openProject, type Project, projectWithDefaults } from '../../store/project.ts';
import { askGit } from '../../store/refs.ts';
import { leadsOutside } from './confine.ts';
import { failure } from './problems.ts';

/** The project in one of its git worktrees. */
export interface Checkout {
  /** Tells it from the others without naming a path. */
  key: string;
  name: string;
  branch: string | null;
  /** The dashboard was started here. */
  isHome: boolean;
  project: Project;
  /** Why its config was replaced by the defaults. */
  findings: Finding[];
}

async function otherRoots(root: string): Promise<string[]> {
  const top = checkoutOf(root);
  if (!top) return [];
  const listed = await askGit(root, 'worktree', 'list', '--porcelain').catch((error: unknown) => {
    if (errorCode(error) === 'ENOGIT') return null;
    throw error;
  });
  return (listed ?? '').split('\n\n').flatMap((entry) => {
    const folder = entry.match(/^worktree (.+)$/m)?.[1];
    if (!folder || isTaskBranch(entry.match(/^branch refs\/heads\/(.+)$/m)?.[1] ?? '')) return [];
    const there = realPath(path.resolve(folder, relativeTo(top, root) ?? ''));
    return there !== root && exists(there, CONFIG) ? there : [];
  });
}

async function open(root: string, isHome: boolean): Promise<Checkout> {
  const opened = leadsOutside(root, CONFIG)
    ? { refused: 'gate' as const, findings: [{ id: 'view-link-outside' as const, path: CONFIG }] }
    : await openProject(root, true).catch((error: unknown) => ({
        refused: 'gate' as const,
        findings: [failure(error)],
      }));
  return {
    key: isHome ? '' : sha256(root).slice(0, 8),
    name: path.basename(isHome ? root : (checkoutOf(root) ?? root)),
    branch: await currentBranch(root),
    isHome,
    project: isRefusal(opened) ? { ...(await projectWithDefaults(root)), isReadOnly: true } : opened,
    findings: isRefusal(opened) ? opened.findings : [],
  };
}

/** The given one first. The worktrees of tasks hold no change of their own, and are left out. */
export async function checkoutsOf(root: string): Promise<[Checkout, ...Checkout[]]> {
  const others = (await otherRoots(root)).filter((other) => !readWorker(other));
  return [await open(root, true), ...(await Promise.all(others.map((other) => open(other, false))))];
}
