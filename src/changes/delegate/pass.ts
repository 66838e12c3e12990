import { say } from '../../../content/index.ts';
import type { Task } from '../../delegation/graph.ts';
import { recordOf, sentBack } from '../../delegation/records.ts';
import { type Finding, message } from '../../engine/finding.ts';
import type { ChangeState, TaskRecord } from '../../engine/state.ts';
import type { Check } from '../../store/config.ts';
import type { Effect } from '../../workflows/facts.ts';
import type { Work } from '../effects/work.ts';
import type { Change } from '../load-change.ts';
import type { amend } from './amend.ts';

export type Request = Extract<Effect, { kind: 'delegate' }>;

/** One pass over a change's tasks. Each step looks at the state, so repeating a pass that was killed finishes it. */
export interface Pass extends Work {
  change: Change;
  tasks: Task[];
  general: Check[];
  /** Commits an update, and keeps `change` current. */
  update(
    event: string,
    next: (state: ChangeState) => ChangeState | null,
    writes?: Parameters<typeof amend>[4],
  ): Promise<void>;
}

export const recordsOf = ({ change }: Pass): TaskRecord[] => change.state.delegation?.tasks ?? [];

/** Applies an update to a task, unless it has moved on since it was read. */
export const whileAt =
  ({ id, commit }: TaskRecord, next: (state: ChangeState) => ChangeState) =>
  (state: ChangeState) =>
    recordOf(state, id)?.commit === commit ? next(state) : null;

export async function sendBack(pass: Pass, record: TaskRecord, findings: Finding[]): Promise<void> {
  const { state } = pass.change;
  const redact = await pass.facts.fact('redact', state);
  const note = redact(findings.map((finding) => say(state.language, finding)).join('\n'));
  pass.remark(message('task-came-back', { task: record.id, reason: note.split('\n', 1).join().slice(0, 300) }));
  await pass.update(
    'task-sent-back',
    whileAt(record, (now) => sentBack(now, record.id, note)),
  );
}
