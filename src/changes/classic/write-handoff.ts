import { message, type Refusal, refuse } from '../../engine/finding.ts';
import { withFields, withoutQuestion } from '../../engine/transitions.ts';
import { exists, readFile } from '../../store/files.ts';
import { RUNTIME } from '../../store/paths.ts';
import type { Project } from '../../store/project.ts';
import { classicArtifacts } from '../../workflows/classic/files.ts';
import { handoffHash, handoffSources, otherPackages } from '../../workflows/classic/handoff.ts';
import { prepareHandoff } from '../../workflows/classic/own-facts.ts';
import type { Target } from '../amend-change.ts';
import type { Context } from '../context.ts';
import type { Change } from '../load-change.ts';
import type { Report } from '../report.ts';
import { amendClassic } from './amend.ts';
import { bareReport, classicChange } from './inspect.ts';

function missingSources({ root }: Project, { folder, state }: Pick<Change, 'folder' | 'state'>): Refusal | null {
  const { proposalPath, tasksPath } = classicArtifacts(folder, state);
  const missing = [proposalPath, tasksPath].filter((path) => !exists(root, path));
  return missing.length ? refuse('gate', ...missing.map((path) => ({ ...message('brief-missing'), path }))) : null;
}

export async function printHandoffHash(project: Project, name: string | undefined): Promise<Report | Refusal> {
  const change = await classicChange(project, name);
  if ('summary' in change) return change;
  const hash = handoffHash(handoffSources(project.root, change.folder));
  return missingSources(project, change) ?? bareReport(change, hash, { hash });
}

/** Writes the package, its hash and the design document's front matter as one transaction. */
export async function writeHandoff(context: Context, target: Target): Promise<Report> {
  const { project } = context;
  const { report, state: written } = await amendClassic(context, target, async ({ folder, state }) => {
    if (state.phase !== 'design' && state.phase !== 'build')
      return refuse('gate', message('handoff-misplaced', { phase: state.phase }));
    const missing = missingSources(project, { folder, state });
    if (missing) return missing;
    const { designDocPath } = classicArtifacts(folder, state);
    const expects = new Map([[designDocPath, readFile(project.root, designDocPath)]]);
    const { fields, writes } = prepareHandoff({ project, folder, state });
    const isOutdated = state.phase === 'design' && fields.handoff_hash !== state.fields.handoff_hash;
    const noted = withFields(isOutdated ? withoutQuestion(state) : state, fields);
    const aside = `${RUNTIME}/replaced/${state.name}-${Date.now()}`;
    const setsAside = otherPackages(folder, String(fields.handoff_context)).flatMap((path) =>
      exists(project.root, path) ? { from: path, to: `${aside}/${path}` } : [],
    );
    return { commit: { state: noted, writes, setsAside, expects, events: ['handoff-written'] } };
  });
  if (!written) return report;
  const { handoff_hash: hash, handoff_context: path } = written.fields;
  return {
    ...report,
    details: [message('handoff-refreshed', { path: String(path), hash: String(hash) })],
    data: { hash, context: path },
  };
}
