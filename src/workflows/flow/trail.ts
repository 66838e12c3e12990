import { readContent } from '../../../content/index.ts';
import { contextFindings } from '../../documents/flow/context.ts';
import { sectionsOf } from '../../documents/flow/outline.ts';
import { parseReview } from '../../documents/flow/review.ts';
import { summaryFindings } from '../../documents/flow/summary.ts';
import { COMMANDS, failuresIn } from '../../documents/flow/testing.ts';
import { inLineEndsOf } from '../../documents/line-ends.ts';
import { parseMarkdown } from '../../documents/markdown.ts';
import { type Finding, isRefusal } from '../../engine/finding.ts';
import type { FileText } from '../../engine/workflow.ts';
import { exists, readFile } from '../../store/files.ts';
import { readMarkdown } from '../../store/read-markdown.ts';
import type { ReadFact, Site } from '../definition.ts';
import type { Closing, Requirements, Trail } from '../facts.ts';
import { contextOf, contextSources } from './context.ts';
import { flowArtifacts, otherDesigns, summaryPath } from './files.ts';
import { readOrExplain, type readRequirements } from './requirements.ts';
import { tasksDone } from './summary.ts';
import { scaffoldOf } from './templates.ts';

type FlowRequirements = Awaited<ReturnType<typeof readRequirements>>;

/** How the documents that come before the work stand. */
export async function readTrail(site: Site, fact: ReadFact): Promise<Trail> {
  const { project, folder } = site;
  const requirements = (await fact('requirements')) as FlowRequirements;
  const { title, findings } = requirements.trail;
  const { designPath, tasksPath, reviewPath, testPath } = flowArtifacts(folder);
  const lacks = (path: string): boolean => !exists(project.root, path);
  const scaffold = (path: string): FileText[] => (lacks(path) ? [scaffoldOf(site, path)] : []);
  return {
    title,
    findings: { ...findings, open: [...findings.open, ...contextUnwritten(site)] },
    ticked: (tasks) => tasksDone(site, tasks),
    isPlanBlank: () => readFile(project.root, tasksPath) === scaffoldOf(site, tasksPath).text,
    scaffolds: () => ({
      // With the plan written beside the design, the user sees its commands in the question about the stack.
      design: lacks(otherDesigns(folder).lite) && lacks(designPath) ? [designPath, tasksPath].flatMap(scaffold) : [],
      plan: scaffold(tasksPath),
      review: [...scaffold(reviewPath), ...scaffold(testPath).map((file) => withCommands(site, file, requirements))],
    }),
  };
}

function contextUnwritten({ project, folder, state }: Site): Finding[] {
  const sources = state.confirmed || contextOf(project).isNamed ? null : contextSources(state.fields);
  if (!sources) return [];
  const { root } = project;
  const context = readOrExplain(root, flowArtifacts(folder).contextPath);
  if (Array.isArray(context)) return context;
  const lengths = Object.keys(sources).flatMap((file) => {
    const text = readFile(root, file);
    return text ? [[file, text.split('\n').length] as const] : [];
  });
  return contextFindings(context, Object.fromEntries(lengths));
}

/** TEST.md starts with the commands that the user has seen. flow-kit's own template has no section for them. */
function withCommands({ state }: Site, { path, text }: FileText, { checks }: Requirements): FileText {
  const hasSection = sectionsOf(parseMarkdown(text), { commands: COMMANDS }).size > 0;
  const commands = checks.flatMap(({ run, cwd }) => (cwd || /\n|```|^cd /.test(run) ? [] : run)).join('\n');
  const section = readContent(state.language, 'flow/commands.md').replace('<commands>', () => commands);
  return { path, text: hasSection ? text : text.trimEnd() + inLineEndsOf(text, `\n\n${section}`) };
}

/** How the documents that come after the work stand. */
export async function readClosing({ project: { root }, folder, state }: Site, fact: ReadFact): Promise<Closing> {
  const { delegated = [], trail } = (await fact('requirements')) as FlowRequirements;
  const { reviewPath, uatPath, knownIssuesPath, lessonsPath, changelogPath } = flowArtifacts(folder);
  const source = readOrExplain(root, reviewPath);
  const review = Array.isArray(source)
    ? { findings: source, remarks: [], lessons: [] }
    : parseReview(source, state.name);
  // Archiving adds to these, and could not without garbling one that is not text.
  const logs = [uatPath, knownIssuesPath, lessonsPath, changelogPath].map((path) => readMarkdown(root, path));
  const [uat] = logs;
  return {
    summaries: delegated.flatMap(({ id }) => {
      const summary = readOrExplain(root, summaryPath(folder, id));
      return Array.isArray(summary) ? summary : summaryFindings(summary);
    }),
    review: [
      ...review.findings,
      ...trail.findings.test,
      ...logs.flatMap((log) => (isRefusal(log) ? log.findings : [])),
    ],
    remarks: review.remarks,
    lessons: review.lessons,
    failures: typeof uat === 'string' ? failuresIn(uat) : [],
  };
}
