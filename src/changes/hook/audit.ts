import { say } from '../../../content/index.ts';
import { digest } from '../../engine/digest.ts';
import { abridge, type Message, message } from '../../engine/finding.ts';
import { sourceRuleOf } from '../../engine/workflow.ts';
import { NOBODY } from '../../hosts/caller.ts';
import { readRuntime, writeRuntime } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';
import { movedSinceHandoff } from '../../workflows/gates/handoff.ts';
import { strayPaths } from '../../workflows/write-paths.ts';
import { gatherer } from '../gather.ts';
import { believedState } from '../load-change.ts';
import { localFiles, type Place } from '../place.ts';

/**
 * What a command whose writes could not be seen has done to protected files, told once. It only tells: the files may
 * be the user's, and the gate puts the choice to them.
 */
export async function auditTree(project: Project, place: Place): Promise<string | null> {
  const { state, doubt } = await believedState(project, place);
  if (state?.paused) return null;
  const told: Message[] = [];
  const about = { name: place.name, phase: state?.phase ?? '?' };
  if (doubt) told.push(message('audit-state', { ...about, path: place.statePath }));
  else if (state) {
    // The next shell command will ask about the same documents. A read-only sandbox goes without the cache.
    await place.workflow
      .readRequirements({ project, folder: place.folder, state }, { remember: true })
      .catch(() => null);
    const tree = await gatherer({ project, caller: NOBODY }, place).fact('tree', state);
    const source = sourceRuleOf(place.workflow, state);
    const closed = [...(source && !source.only ? [] : strayPaths(source?.only ?? [], state, tree)), ...tree.tampered];
    const stale = source?.reopens ? movedSinceHandoff(state, tree) : [];
    if (closed.length) told.push(message('audit-found', { ...about, paths: abridge(closed, 40) }));
    if (stale.length) told.push(message('audit-stale', { ...about, paths: abridge(stale, 40) }));
  }

  const file = localFiles(place).audited;
  if ((readRuntime<string>(project.root, file) ?? digest([])) === digest(told)) return null;
  writeRuntime(project.root, file, digest(told));
  return told.map((each) => say(state?.language ?? project.language, each)).join('\n') || null;
}
