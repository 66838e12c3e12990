import { type MessageId, say } from '../../content/index.ts';
import { literal } from '../documents/literal.ts';
import { abridge, type Message } from '../engine/finding.ts';
import { type ChangeState, holds, type Receipt } from '../engine/state.ts';
import { artifactsOf, caveatsOfAll, proofOf } from './check-notes.ts';

export const IMAGE = /\.(?:png|jpe?g|gif|webp)$/i;

function resultOf({
  verification,
  checks,
  phase,
}: ChangeState): 'pass' | 'fail' | 'blocked' | 'pending' | 'unverified' {
  if (!verification) return checks.every(holds) ? 'pending' : 'fail';
  if (verification.verdict !== 'pass') return verification.verdict;
  // The final checks have yet to hold.
  if (phase === 'verify' && verification.accepted) return 'pending';
  return verification.assurance === 'user-confirmed-degraded' ? 'unverified' : 'pass';
}

/** verification.md. It is made from the state alone, so editing it changes nothing. `toChange` leads from it to the change's folder. */
export function renderReport(state: ChangeState, overview: Message[] = [], toChange = ''): string {
  const { verification, builder_handoff: handoff } = state;
  const text = (id: MessageId, params?: Message['params']): string => say(state.language, { id, params });
  const list = (entries: string[]): string =>
    (entries.length ? entries : [text('report-none')]).map((entry) => `- ${literal(entry)}`).join('\n');
  const table = (header: MessageId, rows: (string | number | null)[][], empty: MessageId = 'report-none'): string => {
    if (!rows.length) return text(empty);
    const titles = text(header).split('|');
    return [titles, titles.map(() => '---'), ...rows.map((row) => row.map(literal))]
      .map((cells) => `| ${cells.join(' | ')} |`)
      .join('\n');
  };
  const notes = new Map(handoff?.acceptance_review.map(({ id, note }) => [id, note]));
  const outputs = Object.keys(state.workspace.check_outputs);
  const noChecks = state.confirmed && handoff && !state.checks.length;
  const earlier =
    verification && state.history.at(-1)?.completed_at === verification.completed_at
      ? state.history.slice(0, -1)
      : state.history;
  const result = resultOf(state);
  const rejection =
    result === 'fail' && verification && state.history.at(-1)?.unresolved.find(({ id }) => id === 'user');
  const rejected = rejection ? [text('pass-rejected', rejection)] : [];

  const isOverruled = rejection || state.acceptance.some(({ by, result: its }) => by && its === 'failed');

  const statusOf = (status: Receipt['status'], flaky: Receipt['flaky']): string =>
    (status === 'already-failing' || status === 'unaffected' ? text(`report-${status}`) : status) +
    (flaky ? text('report-flaky') : '');
  const proofs = state.checks.flatMap(proofOf).map((proof) => say(state.language, proof));
  const artifacts = state.checks.flatMap(artifactsOf).map((file) => {
    const target = encodeURI(toChange + file).replace(/[()]/g, '\\$&');
    return `${IMAGE.test(file) ? '!' : ''}[${literal(file)}](${target})`;
  });

  // A repair that was never handed out was planned for a failure that proved old or flaky.
  const rows = state.delegation?.tasks
    .filter(({ repairs, base }) => base || !repairs)
    .map(({ id, status, commit, review, failures }) => [id, status, commit?.slice(0, 12) ?? '', review, failures]);
  const tasks: [MessageId, string][] = rows ? [['report-tasks', table('report-tasks-columns', rows)]] : [];

  const sections: [MessageId, string][] = [
    [
      'report-current',
      list([
        text('report-result', { result: text(`report-${result}`), name: state.name, version: state.state_version }),
        ...(verification
          ? [
              text(`assurance-${verification.assurance}`),
              text('report-bound', { files: verification.fingerprint, requirements: verification.requirements }),
            ]
          : []),
        ...(handoff ? [text('report-handoff', { summary: handoff.summary })] : []),
        ...overview.map((line) => say(state.language, line)),
      ]),
    ],
    [
      'report-acceptance',
      table(
        'report-acceptance-columns',
        state.acceptance.map(({ id, text: item, source, result: its, reason, by }) => [
          id,
          item,
          source,
          by ? text('report-by-user', { result: its }) : its,
          reason,
          notes.get(id) ?? '',
        ]),
      ),
    ],
    [
      'report-checks',
      table(
        'report-checks-columns',
        state.checks.map(({ id, run, status, flaky, exit_code, duration_ms }) => [
          id,
          run,
          statusOf(status, flaky),
          exit_code,
          (duration_ms / 1000).toFixed(1),
        ]),
        noChecks ? (state.phase === 'archive' ? 'no-checks' : 'none-ran') : 'report-none',
      ) +
        (proofs.length ? `\n\n${list(proofs)}` : '') +
        artifacts.map((line) => `\n\n${line}`).join(''),
    ],
    ...tasks,
    [
      'report-scope',
      list([
        ...(handoff?.scope.map(({ path, blob }) => (blob ? path : text('report-deleted', { path }))) ?? []),
        ...Object.keys(handoff?.documents ?? {}).map((path) => text('report-document', { path })),
      ]),
    ],
    [
      'report-blockers',
      list([
        ...rejected,
        ...state.acceptance.flatMap(({ id, result: its, reason }) =>
          its === 'blocked' ? `${id}: ${reason ?? text('report-awaits-user')}` : [],
        ),
      ]),
    ],
    [
      'report-risks',
      list([
        ...(verification?.risks ?? []),
        ...state.acceptance.flatMap(({ id, result: its }) => (its === 'waived' ? text('report-waived', { id }) : [])),
        ...caveatsOfAll(state.checks).map((caveat) => say(state.language, caveat)),
        ...(handoff?.known_limits.map((limit) => text('report-limit', { limit })) ?? []),
        ...[...(handoff?.flags ?? []), ...(handoff?.waived ?? [])].map((flag) => say(state.language, flag)),
        ...(handoff?.rewritten_by_checks.map((path) => text('check-rewrote-source', { paths: path })) ?? []),
        ...(handoff?.requested_checks.flatMap(({ id, decision }) =>
          decision === 'skip' ? text('report-skipped', { id }) : [],
        ) ?? []),
        ...(outputs.length ? [text('report-outputs', { paths: abridge(outputs) })] : []),
        ...Object.keys(state.workspace.left_out).map((path) => text('report-left-out', { path })),
      ]),
    ],
    [
      'report-rounds',
      table(
        'report-rounds-columns',
        earlier.map(({ iteration, outcome, refunded, unresolved, summary, completed_at }) => [
          iteration,
          refunded ? text('report-refunded') : outcome,
          unresolved.map(({ id, reason }) => (reason ? `${id}: ${reason}` : id)).join('; '),
          summary,
          completed_at,
        ]),
      ),
    ],
    [
      'report-approvals',
      table(
        'report-approvals-columns',
        state.approvals.map(({ question, choice, provenance, subject, at }) => [
          question,
          choice,
          provenance,
          subject.slice(0, 12),
          at,
        ]),
      ),
    ],
    ['report-conclusion', literal((!isOverruled && verification?.summary) || text(`report-${result}`))],
  ];
  return `${[`# ${text('report-title')}`, text('report-generated'), ...sections.map(([title, body]) => `## ${text(title)}\n\n${body}`)].join('\n\n')}\n`;
}
