import { type Language, type MessageId, say } from '../../../content/index.ts';
import { codeSpan, literal } from '../../documents/literal.ts';
import { abridge, type Finding, type Message, message } from '../../engine/finding.ts';
import { caveatsOfAll } from '../../workflows/check-notes.ts';
import { judgedByUser } from '../../workflows/gates/judgement.ts';
import type { Report } from '../report.ts';
import { type Voucher, vouches } from './branch-changes.ts';
import type { Exemption } from './exemptions.ts';
import type { Judgement } from './judge-branch.ts';
import type { JudgedFile } from './judge-files.ts';
import type { Rerun } from './rerun-checks.ts';

const MOST_FINDINGS = 20;
const MOST_ROWS = 50;

function headline({ failures, files, exemptions, range }: Judgement): Message {
  const params = { ref: range.ref, head: range.head.slice(0, 7) };
  return failures.length
    ? message('ci-failed', { ...params, count: failures.length })
    : message('ci-passed', { ...params, count: pathsOf(files, 'verified').length, exempt: exemptions.length });
}

function pathsOf(files: JudgedFile[], status: JudgedFile['status']): string[] {
  return files.flatMap((file) => (file.status === status ? file.path : []));
}

/** What the Verifier, the Builder and Comet each warned of, in the change's own language. */
function risksOf({ language, verification, checks, acceptance, builder_handoff: handoff }: Voucher['state']): string[] {
  const limits = handoff?.known_limits.map((limit) => message('report-limit', { limit })) ?? [];
  const warnings = [
    ...limits,
    ...(handoff?.flags ?? []),
    ...(handoff?.waived ?? []),
    ...caveatsOfAll(checks),
    ...judgedByUser(acceptance),
  ];
  return [...(verification?.risks ?? []), ...warnings.map((warning) => say(language, warning))];
}

/** Each rule that was used, with all that it let off. */
function byRule(exemptions: Exemption[]): (Omit<Exemption, 'path'> & { paths: string[] })[] {
  const groups = new Map<string, Omit<Exemption, 'path'> & { paths: string[] }>();
  for (const { path, by, rule } of exemptions) {
    const group = groups.get(`${by} ${rule}`) ?? { by, rule, paths: [] };
    group.paths.push(path);
    groups.set(`${by} ${rule}`, group);
  }
  return [...groups.values()];
}

/** One remedy serves every file that no change has seen. */
function remedies({ failures, changes, range }: Judgement): Message[] {
  if (!failures.some(({ id }) => id === 'ci-file-unverified')) return [];
  const name = changes.findLast(({ standing }) => standing === 'archived')?.name;
  const commit = range.mergeBase.slice(0, 12);
  return [...(name ? [message('ci-remedy-reopen', { name, commit })] : []), message('ci-remedy-new', { commit })];
}

/** With `whole`, no list is abridged. */
export function branchReport(judgement: Judgement, markdown: string, whole: boolean): Report {
  const { range, policy, changes, files, exemptions, reruns, failures, notes } = judgement;
  const few = (findings: Finding[]): Finding[] =>
    whole || findings.length <= MOST_FINDINGS
      ? findings
      : [...findings.slice(0, MOST_FINDINGS), message('ci-more', { count: findings.length - MOST_FINDINGS })];
  const setUp = pathsOf(files, 'set-up');
  const exempt = new Set(exemptions.map(({ path }) => path));
  return {
    summary: headline(judgement),
    refused: failures.length ? 'gate' : undefined,
    findings: [...few(failures), ...few(notes)],
    details: [
      ...changes
        .filter(vouches)
        .map(({ name, verification: { assurance } }) => message('ci-vouches', { name, assurance })),
      ...(reruns ?? []).map(({ id, status }) => message('ci-rerun', { id, status })),
      ...byRule(exemptions).map(({ by, rule, paths }) => message(`ci-exempt-${by}`, { rule, paths: abridge(paths) })),
      ...(setUp.length ? [message('ci-set-up', { paths: abridge(setUp) })] : []),
      ...remedies(judgement),
    ],
    data: {
      base: { ref: range.ref, commit: range.tip, mergeBase: range.mergeBase },
      head: range.head,
      policy,
      changes: changes.map((change) => ({
        name: change.name,
        workflow: change.workflow.id,
        folder: change.folder,
        standing: change.standing,
        ...(vouches(change) && {
          assurance: change.verification.assurance,
          acceptance: change.state.acceptance,
          checks: change.state.checks,
          risks: risksOf(change.state),
        }),
      })),
      files: files.map(({ path, status, change }) => ({ path, status: exempt.has(path) ? 'exempt' : status, change })),
      exemptions,
      reruns: reruns ?? undefined,
      markdown,
    },
  };
}

/** The summary for a pull request. */
export function renderSummary(judgement: Judgement, language: Language): string {
  const { policy, changes, files, exemptions, reruns, failures, notes } = judgement;
  const text = (id: MessageId, params?: Message['params']): string => say(language, { id, params });
  const sentence = (each: Message): string => literal(say(language, each).trim());
  const list = (lines: string[]): string =>
    [
      ...lines.slice(0, MOST_ROWS),
      ...(lines.length > MOST_ROWS ? [text('ci-more', { count: lines.length - MOST_ROWS })] : []),
    ]
      .map((line) => `- ${line}`)
      .join('\n');
  const section = (level: string, title: MessageId, lines: string[]): string[] =>
    lines.length ? [`${level} ${text(title)}`, list(lines)] : [];
  // A log's excerpt stays out of a page that more people can read than the job's output.
  const finding = ({ path, id, params }: Finding): string =>
    (path ? `${codeSpan(path)}: ` : '') + sentence({ id, params: { ...params, excerpt: '' } });
  const check = ({ id, run, status }: Rerun): string => `**${status}** ${literal(id)}: ${codeSpan(run)}`;
  const change = ({ name, workflow, standing, state, verification }: Voucher): string[] => [
    `### ${literal(name)}`,
    list([
      text(`ci-standing-${standing}`, { workflow: workflow.id }),
      text(`assurance-${verification.assurance}`),
      ...(verification.summary ? [literal(verification.summary)] : []),
    ]),
    ...section(
      '####',
      'report-acceptance',
      state.acceptance.map(({ id, result, text: item }) => `**${result}** ${literal(id)}: ${literal(item)}`),
    ),
    ...section('####', 'report-checks', state.checks.map(check)),
    ...section('####', 'report-risks', risksOf(state).map(literal)),
    ...section(
      '####',
      'ci-title-verified',
      files.flatMap((file) => (file.status === 'verified' && file.change === name ? codeSpan(file.path) : [])),
    ),
  ];

  const blocks = [
    `## ${text(failures.length ? 'ci-title-failed' : 'ci-title-passed')}`,
    sentence(headline(judgement)),
    ...(policy.minAssurance ? [text('ci-minimum', { minimum: policy.minAssurance })] : []),
    ...section('###', 'ci-title-failures', failures.map(finding)),
    ...remedies(judgement).map(sentence),
    ...section('###', 'ci-title-notes', notes.map(finding)),
    ...section(
      '###',
      'ci-title-exemptions',
      byRule(exemptions).map(({ by, rule, paths }) =>
        text(`ci-exempt-${by}`, { rule: codeSpan(rule), paths: abridge(paths.map(codeSpan), MOST_ROWS) }),
      ),
    ),
    ...section('###', 'ci-title-set-up', pathsOf(files, 'set-up').map(codeSpan)),
    ...section('###', 'ci-title-documents', pathsOf(files, 'document').map(codeSpan)),
    ...section('###', 'ci-title-reruns', (reruns ?? []).map(check)),
    ...changes.filter(vouches).flatMap(change),
    text('ci-caveat'),
  ];
  return `${blocks.join('\n\n')}\n`;
}
