import fs from 'node:fs';
import path from 'node:path';
import { say } from '../../../content/index.ts';
import type { Task } from '../../delegation/graph.ts';
import { PROMPT, placeOfTask, WORKER, type Worker } from '../../delegation/places.ts';
import { commandLine } from '../../documents/command-line.ts';
import { type Message, message } from '../../engine/finding.ts';
import type { TaskRecord } from '../../engine/state.ts';
import { exists, runtimeFolder, writeRuntime } from '../../store/files.ts';
import { RUNTIME } from '../../store/paths.ts';
import type { Context } from '../context.ts';
import type { Change } from '../load-change.ts';
import type { Place } from '../place.ts';

const forward = (file: string): string => file.replaceAll(path.sep, '/');

const NOTES = ['--summary', '<what you did>', '--self-check', '<what your self-check found>'];

export function returnArgs(root: string, { name, workflow }: Place, task: string): string[] {
  return ['comet', 'return', name, task, ...(workflow.summarise ? NOTES : []), '--project-root', forward(root)];
}

/** Puts the task's prompt and write set in its worktree, where the worker and the hook find them. */
export function briefWorker(
  { project, caller }: Context,
  change: Change,
  task: Task,
  record: Pick<TaskRecord, 'base' | 'note'>,
): void {
  const { root, config } = project;
  const { name, state, workflow } = change;
  const { language } = state;
  const place = placeOfTask(root, name, task.id);
  const commandArgs = returnArgs(root, change, task.id);
  const { planPath, designDocPath, contextPath, lessonsPath } = workflow.artifacts(change.folder, state);
  const documents = [
    change.folder,
    designDocPath,
    planPath,
    ...(lessonsPath ? [contextPath, lessonsPath] : []),
  ].flatMap((file) => (file && exists(root, file) ? forward(path.join(root, file)) : []));
  const { check } = task;
  const lines: Message[] = [
    message('prompt-task', { task: task.id, name, text: task.text }),
    ...task.review.flatMap(({ id, text }) => (id.startsWith('A') ? message('item', { id, text }) : [])),
    ...(record.note ? [message('prompt-again', { note: record.note })] : []),
    message('prompt-place', {
      folder: forward(place.root),
      documents: documents.join(', '),
      base: record.note ? place.branch : (record.base ?? ''),
    }),
    ...(task.writes ? [message('prompt-writes', { paths: task.writes.join(', ') || '-' })] : []),
    ...(check ? [message(task.mustFailFirst ? 'prompt-test-first' : 'prompt-check', { run: check.run })] : []),
    message('prompt-return', { command: commandLine(commandArgs) }),
  ];
  const prompt = lines.map((line) => say(language, line)).join('\n');
  runtimeFolder(place.root, RUNTIME);
  fs.writeFileSync(path.join(place.root, PROMPT), `${prompt}\n`);
  writeRuntime(place.root, WORKER, {
    change: name,
    task: task.id,
    language,
    writes: task.writes,
    shared: workflow.layout(config).shared,
    coordinator: caller.platform?.namesSubagents && !state.delegation?.direct ? caller.sessions : [],
    prompt,
    commandArgs,
  } satisfies Worker);
}
