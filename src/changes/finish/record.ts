import fs from 'node:fs';
import path from 'node:path';
import { isName } from '../../documents/names.ts';
import { type Message, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { confined, exists, listFolder, readRuntime, writeRuntime } from '../../store/files.ts';
import { RUNTIME, WORKTREES } from '../../store/paths.ts';
import type { Project } from '../../store/project.ts';
import { readSelection } from '../../store/selection.ts';
import { worktreeOf } from '../place.ts';

const FOLDER = `${RUNTIME}/finishing`;

export const WAYS = ['merge', 'push', 'pull-request', 'keep'] as const;
export type Way = (typeof WAYS)[number];

export interface FinishRequest {
  way: Way;
  commitMessage?: string | undefined;
  mergeMessage?: string | undefined;
}

/** Where a change's work can go from here. */
export interface Route {
  ways: Way[];
  branch: string | null;
  target: string | null;
  remote: string | null;
  /** The project's own command for a pull request, as the user is shown it. */
  command: string | null;
}

/** A finish on this machine. The state file cannot hold it, being part of the commit that the finish makes. */
export interface Finishing extends Route {
  name: string;
  /** Which archiving this is about: a reopened change is finished anew. */
  of: string;
  /** The change's runtime folder, which exists only while the change is active. */
  runtime: string;
  /** The user's answer, and the hash of what they were shown. */
  chosen?: FinishRequest & { subject: string };
  /** The commit that is being merged, from before git is touched until the merge is made or undone. */
  merging?: string;
  /** What was done. Until it is there, the finish is open. */
  outcome?: Message[];
}

export function isIsolated({ workspace: { isolation, change_branch, target_branch } }: ChangeState): boolean {
  return isolation !== 'current' && change_branch !== null && change_branch !== target_branch;
}

export const archivingOf = ({ created_at, state_version }: ChangeState): string => `${created_at} ${state_version}`;

function readFinishing(root: string, name: string): Finishing | null {
  const record = isName(name) ? readRuntime<Finishing>(root, `${FOLDER}/${name}.json`) : null;
  return record?.name === name && Array.isArray(record.ways) ? record : null;
}

export function writeFinishing(root: string, record: Finishing): Finishing {
  writeRuntime(root, `${FOLDER}/${record.name}.json`, record);
  return record;
}

export function finishOf(root: string, state: ChangeState): Finishing | null {
  const record = state.status === 'done' && !state.cancelled ? readFinishing(root, state.name) : null;
  return record?.of === archivingOf(state) ? record : null;
}

/** A change that was reopened with its finish open may have been cancelled since, or archived without its branch. */
export function dropOutdatedFinish(root: string, state: ChangeState): void {
  if ((state.cancelled || !isIsolated(state)) && readFinishing(root, state.name) && !finishOf(root, state))
    fs.rmSync(confined(root, `${FOLDER}/${state.name}.json`), { force: true });
}

export function interruptedMerge(root: string, name = readSelection(root)?.change): Finishing | null {
  const record = name ? readFinishing(root, name) : null;
  return record?.merging ? record : null;
}

export function finishCommand(name: string, { way, commitMessage, mergeMessage }: FinishRequest): string[] {
  return [
    ...['archive', name, '--finish', way],
    ...(commitMessage ? ['--commit-message', commitMessage] : []),
    ...(mergeMessage ? ['--merge-message', mergeMessage] : []),
  ];
}

/** The archived change whose work lies unfinished on a branch. */
export function unfinishedOn(root: string, branch: string | null): string | undefined {
  return listFolder(root, FOLDER)
    .map((file) => openFinishing(root, path.basename(file.name, '.json')))
    .find((record) => record?.branch === branch)?.name;
}

function openFinishing(root: string, name: string): Finishing | null {
  const record = readFinishing(root, name);
  return record && !record.outcome && !exists(root, record.runtime) ? record : null;
}

/** Points to the archived changes whose finish is open, here and in the worktrees that Comet made. */
export function finishPointers({ root }: Project, only?: string): Message[] {
  const here = listFolder(root, FOLDER).map((file) => ({ name: path.basename(file.name, '.json'), folder: '.' }));
  const there = listFolder(root, WORKTREES).map(({ name }) => ({ name, folder: worktreeOf(root, name) }));
  return [...here, ...there].flatMap(({ name, folder }) => {
    const record = (only ?? name) === name && openFinishing(path.join(root, folder), name);
    if (!record) return [];
    return message(folder === '.' ? 'finish-open' : 'finish-open-in', { name, folder, branch: record.branch ?? '' });
  });
}
