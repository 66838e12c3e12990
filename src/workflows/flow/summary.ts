import { type MessageId, say } from '../../../content/index.ts';
import { tickTasks } from '../../documents/flow/task-blocks.ts';
import { codeSpan, literal } from '../../documents/literal.ts';
import { findBlock } from '../../documents/marked-block.ts';
import { type Message, message } from '../../engine/finding.ts';
import type { FileText } from '../../engine/workflow.ts';
import { readDocument, readText } from '../../store/documents.ts';
import type { Account, Site } from '../definition.ts';
import { flowArtifacts, summaryPath } from './files.ts';
import { withOwnBlock } from './own-block.ts';

/** A task's summary. The worker's words are its own; the files, the output and the boundary are what Comet saw. */
export function summarise({ project, folder, state }: Site, account: Account): FileText[] {
  const { task, paths, output, notes, commit } = account;
  const path = summaryPath(folder, task.id);
  const before = readDocument(project.root, path);
  if (before !== null && typeof before !== 'string') return [];
  // The worker's own words are in the summary that its return left.
  if (!notes && findBlock(before ?? '')) return [];
  const text = (id: MessageId, params?: Message['params']): string => say(state.language, message(id, params));
  const section = (id: MessageId, body: string | undefined): string[] => (body ? [`## ${text(id)}`, body] : []);
  const log = task.check && [`$ ${task.check.run}`, ...output].join('\n').replace(/^/gm, '    ');
  const ran = text(commit ? (account.wasRed ? 'flow-ran-red' : 'flow-ran') : 'flow-ran-again', {
    commit: commit?.slice(0, 12) ?? '',
  });
  const parts = [
    `- **Change ID**: ${state.name}\n- **Task ID**: ${task.id}\n${text('flow-summary-fields', { at: new Date().toISOString() })}`,
    ...section('flow-summary-work', notes && literal(notes.summary)),
    ...section('flow-summary-files', paths.map((file) => `- ${codeSpan(file)}`).join('\n') || text('flow-none')),
    ...section('flow-summary-output', log ? `${ran}\n\n${log}` : text('flow-not-run')),
    ...section('flow-summary-self-check', notes && literal(notes.selfCheck)),
    ...section(
      'flow-summary-boundary',
      text(commit ? 'flow-within' : 'flow-within-unknown', {
        count: paths.length,
        paths: task.writes?.map(codeSpan).join(', ') || '-',
      }),
    ),
    ...section('flow-summary-method', notes && literal(notes.method ?? text('flow-method'))),
  ];
  return [{ path, text: withOwnBlock(before, `SUMMARY: ${task.id}`, parts.join('\n\n')) }];
}

export function tasksDone({ project, folder }: Site, tasks: string[]): FileText[] {
  const { tasksPath: path } = flowArtifacts(folder);
  const text = readText(project.root, path);
  return text === null ? [] : [{ path, text: tickTasks(text, tasks) }];
}
