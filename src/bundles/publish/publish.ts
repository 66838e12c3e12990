import { forgetAsked } from '../../changes/approval.ts';
import type { Context } from '../../changes/context.ts';
import type { Report } from '../../changes/report.ts';
import { digest } from '../../engine/digest.ts';
import { abridge, isRefusal, message, type Refusal } from '../../engine/finding.ts';
import { alone } from '../alone.ts';
import { contentOf, labelOf } from '../bundle.ts';
import { consentTo, executableLines, executablesOf } from '../consent.ts';
import { readSource, type Source } from '../source/read-source.ts';
import { archiveFile } from '../store.ts';
import { evaluationsOf } from './evaluations.ts';
import type { Target } from './target.ts';
import { gitTarget } from './to-git.ts';
import { npmTarget } from './to-npm.ts';
import { planStore } from './to-store.ts';

const QUESTION = 'confirm-publish';

export type Destination =
  { to: 'store' } | { to: 'git'; repo: string; push: boolean } | { to: 'npm'; out: string | undefined };

interface Request {
  folder: string;
  destination: Destination;
  dryRun: boolean;
  choose: string | undefined;
  /** The command line, without an answer. */
  command: string[];
}

export function publish(context: Context, request: Request): Promise<Report | Refusal> {
  return alone(context.project.root, request.dryRun, () => publishAlone(context, request));
}

async function publishAlone(context: Context, request: Request): Promise<Report | Refusal> {
  const { root } = context.project;
  const source = readSource(request.folder);
  if (isRefusal(source)) return source;
  const keep = await planStore(root, source);
  if (isRefusal(keep)) return keep;
  const evaluations = evaluationsOf(root, source);
  if (isRefusal(evaluations)) return evaluations;
  const target = await targetOf(source, request.destination);
  if (isRefusal(target)) return target;

  const { index } = source;
  const content = contentOf(index);
  const params = { bundle: labelOf(index), place: target.place };
  const { name, version } = index;
  const data = { name, version, content, archive: archiveFile(index), evaluations, executables: executablesOf(source) };
  const report = { findings: target.findings, data };
  const shown = [
    message('bundle-files', { count: source.files.size, files: abridge(Object.keys(index.files), 50) }),
    ...executableLines(source),
    ...evaluations.map((each) => message('publish-evaluated', { ...each })),
    message('publish-content', { content }),
  ];
  if (request.dryRun) return { ...report, summary: message('publish-planned', params), details: shown };

  const about = { question: QUESTION, subject: digest([content, target.place]) };
  const approval = consentTo(context, { ...about, shown, command: request.command }, request.choose);
  if (!('provenance' in approval)) return { ...report, summary: message('publish-waits', params), ...approval };
  // The store comes first, so that nothing is ever out in the world without a record.
  keep({ evaluations, approval });
  const delivered = await target.deliver();
  if (isRefusal(delivered)) return { ...delivered, summary: message('publish-undelivered', params) };
  forgetAsked(context, about);
  return {
    ...report,
    summary: message('publish-done', params),
    details: [message('publish-approved', { provenance: approval.provenance })],
    data: { ...data, approval, ...delivered.data },
  };
}

async function targetOf(source: Source, destination: Destination): Promise<Target | Refusal> {
  if (destination.to === 'git') return gitTarget(source, destination.repo, destination.push);
  if (destination.to === 'npm') return npmTarget(source, destination.out);
  return { place: archiveFile(source.index), findings: [], deliver: async () => ({ data: {} }) };
}
