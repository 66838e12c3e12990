import fs from 'node:fs';
import path from 'node:path';
import { checkoutOf } from '../store/branch.ts';
import { ifPresent, readRuntime, relativeTo } from '../store/files.ts';
import { RUNTIME, WORKTREES } from '../store/paths.ts';

export const INTEGRATION = 'integration';
/** In a task's worktree. It is written last, so it also says that the worktree is ready. */
export const WORKER = `${RUNTIME}/worker.json`;
export const PROMPT = `${RUNTIME}/task.md`;

/** What a worktree that Comet made for a task knows of it. */
export interface Worker {
  change: string;
  task: string;
  language: 'en' | 'zh-CN';
  /** Null for anything that is not Comet's own. */
  writes: readonly string[] | null;
  /** The folders of the change's workflow that lie outside its own. */
  shared: string[];
  /** Conversations whose own agent must leave the work to subagents. */
  coordinator: string[];
  prompt: string;
  commandArgs: string[];
}

export interface TaskPlace {
  branch: string;
  /** The worktree's top, from the project's root. */
  folder: string;
  /** The project's root inside it, absolute. */
  root: string;
}

/** No name of a change has a dot, so two changes cannot lead to one folder. */
export const folderOfTask = (change: string, task: string): string => `${WORKTREES}/${change}.${task}`;

/** The worktrees of a change's tasks that are on disk, whether or not its plan still has them. */
export function foldersOfTasks(root: string, change: string): string[] {
  return (ifPresent(() => fs.readdirSync(path.join(root, WORKTREES))) ?? [])
    .map((name) => `${WORKTREES}/${name}`)
    .filter((folder) => folder.startsWith(folderOfTask(change, '')));
}

const TASK_BRANCHES = 'comet/supervisor/';

export const isTaskBranch = (branch: string): boolean => branch.startsWith(TASK_BRANCHES);

export function placeOfTask(root: string, change: string, task: string): TaskPlace {
  const folder = folderOfTask(change, task);
  const prefix = relativeTo(checkoutOf(root) ?? root, root) ?? '';
  return { branch: `${TASK_BRANCHES}${change}/${task}`, folder, root: path.join(root, folder, prefix) };
}

export const readWorker = (root: string): Worker | null => readRuntime<Worker>(root, WORKER);
