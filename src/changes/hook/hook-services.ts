import { say } from '../../../content/index.ts';
import { isRefusal, message } from '../../engine/finding.ts';
import { returnTo } from '../../engine/transitions.ts';
import { sourceRuleOf } from '../../engine/workflow.ts';
import { type Policy, storedPolicy } from '../../guard/policy.ts';
import type { Changes } from '../../guard/services.ts';
import { errorCode } from '../../store/files.ts';
import { CONFIG } from '../../store/paths.ts';
import { openProject, type Project, projectWithDefaults } from '../../store/project.ts';
import { loadChange } from '../load-change.ts';
import { activePlaces, governingPlace, type Place } from '../place.ts';
import { patternOf } from './policy-rules.ts';
import { writePolicy } from './write-policy.ts';

async function readableProject(root: string): Promise<Project | null> {
  try {
    const project = await openProject(root);
    return isRefusal(project) ? null : project;
  } catch (error) {
    if (errorCode(error)) return null;
    throw error;
  }
}

async function governed(root: string): Promise<{ project: Project; place: Place } | null> {
  const project = await readableProject(root);
  const place = project && governingPlace(project, activePlaces(project));
  return project && place ? { project, place } : null;
}

/** When the changes cannot be read at all, the last rules stand and source is closed. With no change then, nothing is. */
function closedPolicy({ root, language }: Project, error: unknown): Policy {
  const last = storedPolicy(root);
  if (!last) throw error;
  const reason = say(language, message('deny-unreadable', { reason: String(error) }));
  return { ...last, rules: last.rules.map((rule) => (rule.sourceOnly ? { ...rule, effect: 'deny', reason } : rule)) };
}

export const hookServices: Changes = {
  async rebuildPolicy(root) {
    const project = await readableProject(root);
    if (project) return writePolicy(project).catch((error: unknown) => closedPolicy(project, error));
    // A broken config leaves the last rules in force, except that the config itself may be repaired.
    const policy = storedPolicy(root) ?? (await writePolicy(await projectWithDefaults(root)));
    return { ...policy, rules: [{ pattern: patternOf([CONFIG]), effect: 'allow' }, ...policy.rules] };
  },

  async reopen(root) {
    const found = await governed(root);
    const change = found && (await loadChange(found.project, found.place));
    // When this cannot be recorded, the next gate finds the same edit in the tree.
    if (!found || !change || isRefusal(change) || change.origin !== 'local') return;
    const phase = sourceRuleOf(change.workflow, change.state)?.reopens;
    const { commitChange } = await import('../commit-change.ts');
    if (phase)
      await commitChange(found.project, change, { state: returnTo(change.state, phase), events: ['reopened'] });
    await writePolicy(found.project);
  },

  async audit(root) {
    const found = await governed(root);
    if (!found) return null;
    await writePolicy(found.project);
    return (await import('./audit.ts')).auditTree(found.project, found.place);
  },
};
