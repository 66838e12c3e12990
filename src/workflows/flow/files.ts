import type { Config } from '../../store/config.ts';
import { readRuntime } from '../../store/files.ts';
import type { Layout } from '../definition.ts';
import { REPORT } from '../file-names.ts';

export const SPECS = '.specs';

const usesFlow = ({ workflows, default_workflow }: Config): boolean =>
  default_workflow === 'flow' || (workflows?.includes('flow') ?? false);

/** Flow and protocols share it. In a project that has not enabled Flow, the folder may be somebody else's. */
export function flowLayout(config: Config): Layout {
  const isOurs = usesFlow(config);
  return {
    changes: SPECS,
    archive: `${SPECS}/archive`,
    cancelled: `${SPECS}/cancelled`,
    specs: null,
    owned: isOurs ? [SPECS] : [],
    shared: isOurs ? [] : [SPECS],
  };
}

export const NODES = ['open', 'design', 'plan', 'execute', 'subagent-execute', 'review', 'verify', 'archive'] as const;
export type Node = (typeof NODES)[number];

export const SKILL_LOADS = '.skill-loads';
export const CONTEXT = `${SPECS}/CONTEXT.md`;

export const summaryPath = (folder: string, task: string): string => `${folder}/${task}-SUMMARY.md`;

export function flowArtifacts(folder: string) {
  return {
    changePath: `${folder}/CHANGE.md`,
    requirementPath: `${folder}/REQUIREMENT.md`,
    designPath: `${folder}/DESIGN.md`,
    tasksPath: `${folder}/TASK.md`,
    reviewPath: `${folder}/REVIEW.md`,
    testPath: `${folder}/TEST.md`,
    uatPath: `${folder}/UAT.md`,
    knownIssuesPath: `${folder}/KNOWN-ISSUES.md`,
    reportPath: `${folder}/${REPORT}`,
    contextPath: CONTEXT,
    lessonsPath: `${SPECS}/LESSONS.md`,
    changelogPath: `${SPECS}/CHANGELOG.md`,
    adrDir: `${SPECS}/adr`,
  };
}

/** The documents that may stand beside DESIGN.md, or in its place. */
export const otherDesigns = (folder: string) => ({ lite: `${folder}/DESIGN-lite.md`, ui: `${folder}/UI-DESIGN.md` });

/** The files that the requirements and the check plan are read from. */
export function plannedIn(folder: string): string[] {
  const { changePath, requirementPath, designPath, tasksPath, testPath } = flowArtifacts(folder);
  return [changePath, requirementPath, designPath, ...Object.values(otherDesigns(folder)), tasksPath, testPath];
}

/** What flow-comet has recorded of this project, under either of the names that it has used. */
export function flowCometState(root: string): { activeChange?: unknown; status?: unknown; ai_context_doc?: unknown } {
  const at = (folder: string) => readRuntime<object>(root, `${folder}/flow-comet-state.json`);
  return at('.flow-comet') ?? at('.comet') ?? {};
}
