import { say } from '../../../content/index.ts';
import { activePlaces, localFiles } from '../../changes/place.ts';
import { message } from '../../engine/finding.ts';
import { trustStep } from '../../hosts/platforms.ts';
import { readRuntime } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';
import { lastShellCall } from '../../store/sessions.ts';
import { hookEntries } from './hook-entries.ts';
import { type Check, pass, type Result, warn } from './result.ts';
import { TRUST_RECORDS } from './trust-records.ts';

/** A hook that works may still be skipped by its host. Trust is given folder by folder, so this needs a project. */
export const trust: Check = ({ root, project, hosts, language }) => {
  if (!project) return [];
  const heard = hostsHeard(project);
  return hosts.flatMap((host): Result[] => {
    const { platform } = host;
    const { id, name } = platform;
    if (!hookEntries(host).length) return [];
    const params = { host: name, steps: say(language, trustStep(platform)) };
    const record = TRUST_RECORDS[id]?.(root, platform);
    const judged = (): Result => {
      if (heard.has(id)) return pass(message('doctor-trust-heard', params));
      if (!record) return warn(message('trust-unproven', params));
      const { path, owed } = record;
      return owed
        ? warn(message(`trust-${owed}-owed`, { ...params, path }))
        : pass(message('doctor-trust-recorded', { ...params, path }));
    };
    return [{ ...judged(), host: id }];
  });
};

/** The hook notes the first host that calls it for a change, and the last that it saw run Comet. */
function hostsHeard(project: Project): Set<unknown> {
  const first = activePlaces(project).map((place) => readRuntime(project.root, localFiles(place).hookSeen));
  return new Set([...first, lastShellCall(project.root)?.platform]);
}
