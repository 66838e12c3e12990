import path from 'node:path';
import { foldersOfTasks, INTEGRATION, PROMPT, placeOfTask, readWorker } from '../delegation/places.ts';
import { abridge, type Message, message } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import { relativeTo } from '../store/files.ts';
import type { Project } from '../store/project.ts';
import type { Step } from './definition.ts';

export const taskPacket = (runtime: string, task: string): string => `${runtime}/tasks/${task}/packet.md`;

/** Git ignores these worktrees, so nothing else would stop them being removed with the folder around them. */
export function leftByTasks({ name, delegation }: ChangeState, root: string): Message[] {
  if (!delegation) return [];
  const folders = foldersOfTasks(root, name);
  const isUnlanded = delegation.tasks.some(({ status, landed }) => status === 'integrated' && !landed);
  return [
    ...(isUnlanded ? [message('tasks-left-merged', { branch: placeOfTask(root, name, INTEGRATION).branch })] : []),
    ...(folders.length ? [message('worktrees-left', { folders: abridge(folders, 40) })] : []),
  ];
}

/** What the coordinator does, given the step that it would have taken alone. */
export function delegationStep(state: ChangeState, { root }: Project, alone: Step): Step {
  const { name, delegation } = state;
  const records = delegation?.tasks ?? [];
  const out = records.flatMap(({ id, status, base }) => {
    const place = placeOfTask(root, name, id);
    const worker = status === 'out' && readWorker(place.root);
    if (!worker) return [];
    const { prompt, commandArgs } = worker;
    const promptPath = relativeTo(root, path.join(place.root, PROMPT)) ?? '';
    return { id, worktree: place.root, branch: place.branch, base, promptPath, prompt, commandArgs };
  });
  const reviews = records.flatMap(({ id, review }) => (review === 'awaited' ? id : []));
  if (out.length + reviews.length) {
    const lines = [
      ...out.map(({ id, promptPath }) => message('task-out', { task: id, path: promptPath })),
      ...(out.length ? [message(delegation?.direct ? 'guide-tasks-direct' : 'guide-tasks-out')] : []),
      ...reviews.map((task) => message('task-to-review', { task })),
      ...(reviews.length ? [message('guide-tasks-review')] : []),
    ];
    return {
      action: out.length ? 'delegate' : 'review-tasks',
      guidance: lines,
      reminder: lines,
      args: [],
      data: { tasks: out, reviews },
    };
  }
  const isIdle =
    records.length > 0 &&
    !delegation?.head &&
    records.every(({ status }) => status === 'integrated' || status === 'done-before');
  if (isIdle) return { ...alone, action: 'builder-handoff', guidance: [message('guide-tasks-done')], reminder: [] };
  const advice = [...(alone.action === 'repair' ? alone.reminder.slice(1) : []), message('guide-tasks-next')];
  const failures = alone.action === 'repair' ? alone.guidance.slice(0, -alone.reminder.length) : [];
  return { action: 'advance-tasks', guidance: [...failures, ...advice], reminder: advice, args: [] };
}
