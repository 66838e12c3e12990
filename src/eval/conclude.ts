import path from 'node:path';
import type { Report } from '../changes/report.ts';
import { type Finding, isRefusal, message } from '../engine/finding.ts';
import { belowThreshold, experimentFolder, isComplete, readResults, recordPath } from './layout.ts';
import type { Cell, Experiment } from './records.ts';
import type { SendResults } from './report/langsmith.ts';
import { writeReports } from './report/write-reports.ts';
import type { EvalRequest } from './request.ts';

const MOST_ERRORS = 3;

/** `unwell`: some runs have no grade, or the upload failed, which says nothing for or against what was evaluated. */
export type Conclusion = Report & { unwell?: boolean };

/** Reports on all that an experiment holds. `owed` are the runs that this command answers for. */
export async function conclude(
  experiment: Experiment,
  { owed, limit, send }: { owed: Cell[]; limit: Finding | null; send: SendResults | null },
  request: EvalRequest,
): Promise<Conclusion> {
  const { id, name, threshold } = experiment;
  const { root, language, html = false } = request;
  const folder = experimentFolder(id);
  const results = readResults(path.join(root, folder)) ?? { experiment, runs: [] };
  const { runs } = results;
  const graded = new Set(runs.filter(({ outcome }) => outcome !== 'error').map((run) => recordPath(id, run)));
  const missing = owed.filter((cell) => !graded.has(recordPath(id, cell))).length;
  const complete = isComplete(results);
  const below = complete && threshold !== null ? belowThreshold(results, threshold) : [];
  const { summary, files } = writeReports(root, results, { language, html });
  const sent = await send?.(root, results);
  const errors = new Set(
    runs.flatMap(({ outcome, attribution }) => (outcome === 'error' && attribution?.detail) || []),
  );
  const unjudged = runs.filter(({ judge }) => judge?.error);
  const findings = [
    ...below.map((treatment) =>
      message('eval-below-threshold', { treatment, percent: +((threshold ?? 0) * 100).toFixed(2) }),
    ),
    ...(isRefusal(sent) ? sent.findings : []),
    ...(limit ? [limit] : []),
    ...(missing ? [message(request.merge ? 'eval-merge-incomplete' : 'eval-incomplete', { missing })] : []),
    ...[...errors].slice(0, MOST_ERRORS).map((detail) => message('eval-error', { detail: detail.slice(0, 600) })),
    ...unjudged
      .slice(0, 1)
      .map(({ judge }) => message('eval-unjudged', { count: unjudged.length, detail: judge?.error ?? '' })),
  ];
  return {
    summary: message('eval-done', {
      name,
      graded: graded.size,
      total: summary.runs.planned,
    }),
    refused: below.length ? 'gate' : undefined,
    unwell: missing > 0 || isRefusal(sent),
    findings,
    details: [
      ...summary.treatments.map(({ name, passed, runs, errors }) =>
        message('eval-tally', { name, passed, failed: runs - passed, errors }),
      ),
      ...(complete || missing ? [] : [message('eval-shard-done')]),
      message('eval-report-at', { file: files.html ?? files.markdown }),
      ...(sent && !isRefusal(sent) ? [sent] : []),
    ],
    artifacts: { experimentDir: folder, ...files },
    data: { experiment: results.experiment, complete, report: summary },
  };
}
