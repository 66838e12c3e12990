import { rootsInUse } from '../../changes/root/find-roots.ts';
import { type Finding, isRefusal, message } from '../../engine/finding.ts';
import { arrange } from '../../hosts/arrange.ts';
import { homeFolder } from '../../hosts/home.ts';
import type { Scope } from '../../hosts/platform.ts';
import { platformsNamed } from '../../hosts/platforms.ts';
import { errorCode, realPath } from '../../store/files.ts';
import { CONFIG } from '../../store/paths.ts';
import { openProject, type Project, projectWithDefaults, readConfig } from '../../store/project.ts';
import { readOwned } from '../owned.ts';
import type { Host, Site } from './result.ts';

const READ_ONLY = true;

export async function openSite(where: Pick<Site, 'scope' | 'root' | 'name' | 'language'>): Promise<Site> {
  const { scope, root } = where;
  const configFaults = await faultsOfConfig(root);
  const [own, inherited] = [hostsIn(root, scope), hostsIn(realPath(homeFolder()), 'global')];
  return {
    ...where,
    configFaults,
    project: scope === 'global' ? null : await projectAt(root, configFaults.length > 0),
    hosts: [...own, ...inherited.filter(({ platform }) => !own.some((host) => host.platform.id === platform.id))],
  };
}

function hostsIn(root: string, scope: Scope): Host[] {
  return arrange(platformsNamed(readOwned(root).platforms), scope).map((platform) => ({ platform, scope, root }));
}

async function faultsOfConfig(root: string): Promise<Finding[]> {
  try {
    const config = await readConfig(root);
    return isRefusal(config) ? config.findings : [];
  } catch (error) {
    if (!errorCode(error)) throw error;
    return [{ ...message('doctor-stopped', { reason: (error as Error).message }), path: CONFIG }];
  }
}

/** A config that cannot be read no longer says where the changes are, so they are looked for. */
async function projectAt(root: string, isBroken: boolean): Promise<Project> {
  const opened = isBroken ? null : await openProject(root, READ_ONLY);
  if (opened && !isRefusal(opened)) return opened;
  const project = await projectWithDefaults(root);
  const { native } = project.config;
  const inUse = rootsInUse(root);
  const artifact_root = inUse.includes(native.artifact_root)
    ? native.artifact_root
    : (inUse[0] ?? native.artifact_root);
  return { ...project, config: { ...project.config, native: { ...native, artifact_root } }, isReadOnly: READ_ONLY };
}
