import { abridge, type Finding, isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { checkoutOf, currentBranch } from '../../store/branch.ts';
import { needRoomToMove } from '../../store/checkout-room.ts';
import { exists } from '../../store/files.ts';
import { acquire } from '../../store/lock.ts';
import {
  askGit,
  checkoutOfBranch,
  commitOf,
  differences,
  isAncestor,
  prefixOf,
  sinceParting,
  uncommittedFiles,
  unmergedFiles,
} from '../../store/refs.ts';
import { whileMerging } from '../../store/way-back.ts';
import { gitUnwritable } from '../../store/workspace.ts';
import type { Place } from '../place.ts';
import type { OwnFiles } from './files.ts';
import { type Finishing, interruptedMerge, writeFinishing } from './record.ts';
import { runAsUser } from './run.ts';

const targetRef = ({ target }: Finishing): string => `refs/heads/${target}`;

const makesCommit = async (root: string, record: Finishing): Promise<boolean> =>
  Boolean(record.chosen?.mergeMessage) || !(await isAncestor(root, targetRef(record), 'HEAD'));

/** Where the merge is made: in the target's checkout, or for want of one, here. */
async function siteOf(root: string, { target }: Finishing): Promise<{ folder: string; switches: boolean }> {
  const folder = await checkoutOfBranch(root, target ?? '');
  return folder ? { folder, switches: false } : { folder: checkoutOf(root) ?? root, switches: true };
}

/** Whether the target has this very archive, however it got there. */
export async function hasLanded(
  root: string,
  record: Finishing,
  { statePath, companionPath }: Place,
): Promise<boolean> {
  const isThere = async (file: string): Promise<boolean | null> => {
    const there = await askGit(root, 'rev-parse', '--verify', '-q', `${targetRef(record)}:./${file}`);
    const hashed = [[], ['--no-filters']].map((how) => askGit(root, 'hash-object', ...how, '--', file));
    const here = await Promise.all(hashed);
    return there ? here.includes(there) : null;
  };
  // A second state file may be ignored by git. Where it is not, it may be all that a reopening altered.
  return (await isThere(statePath)) === true && (!companionPath || (await isThere(companionPath)) !== false);
}

/** What stands in the way of a merge, as far as can be told without making it, and the edits that it must leave alone. */
export async function mergeObstacles(
  root: string,
  record: Finishing,
  files: OwnFiles,
): Promise<{ findings: Finding[]; edited?: string[] }> {
  const { name, branch, target } = record;
  const { folder, switches } = await siteOf(root, record);
  const finding = (id: Finding['id'], paths: string[]): Finding[] =>
    paths.length
      ? [message(id, { name, folder, branch: branch ?? '', target: target ?? '', paths: abridge(paths) })]
      : [];
  if (!exists(folder, '.git')) return { findings: finding('finish-target-gone', [folder]) };
  if (await commitOf(folder, 'MERGE_HEAD')) return { findings: finding('finish-target-merging', [folder]) };

  const top = checkoutOf(root) ?? root;
  const prefix = await prefixOf(root);
  const theirs = (await sinceParting(top, targetRef(record), 'HEAD')) ?? [];
  const ours = new Map((await sinceParting(top, 'HEAD', targetRef(record)))?.map(({ path, to }) => [path, to]));
  const pending = new Set(files.pending.map((file) => prefix + file));
  const verified = new Map([...files.verified].map(([file, version]) => [prefix + file, version]));
  const moved = theirs.filter(
    ({ path, to }) => verified.has(path) && verified.get(path) !== to && (pending.has(path) || ours.get(path) !== to),
  );

  const touched = new Set([...ours.keys(), ...pending, ...(switches ? theirs.map(({ path }) => path) : [])]);
  // Git makes a merge commit only from a clean index.
  const commits = await makesCommit(root, record);
  const uncommitted = await uncommittedFiles(folder);
  const dirty = uncommitted.filter(
    ({ path, status }) =>
      !(switches && pending.has(path)) &&
      status !== ' D' &&
      (touched.has(path) || (commits && /^[MADTU][^D]/.test(status))),
  );
  const findings = [
    ...finding(
      'finish-target-moved',
      moved.map(({ path }) => path.slice(prefix.length)),
    ),
    ...finding(
      'finish-target-dirty',
      dirty.map(({ path }) => path),
    ),
  ];
  return { findings, edited: uncommitted.map(({ path }) => path).filter((path) => !touched.has(path)) };
}

/** Merges HEAD into the target. On failure both are as they were. `stays` keeps this checkout on its branch. */
export async function merge(
  root: string,
  record: Finishing,
  state: ChangeState,
  { stays, edited }: { stays: boolean; edited: string[] },
): Promise<Refusal | null> {
  const { name, branch, target, chosen } = record;
  const params = { name, branch: branch ?? '', target: target ?? '' };
  const release = await acquire(root, 'merge');
  try {
    const tip = (await commitOf(root, 'HEAD')) ?? '';
    const { folder, switches } = await siteOf(root, record);
    const unwritable = await gitUnwritable(folder);
    if (unwritable) return unwritable;
    await needRoomToMove(folder, tip, targetRef(record));
    const begun = writeFinishing(root, { ...record, merging: tip });
    const commits = await makesCommit(root, record);
    const tips: [string, string] = [(await commitOf(root, targetRef(record))) ?? tip, tip];
    return await whileMerging(root, { folder, tips, edited, commits }, async (repair) => {
      const switched = switches ? await switchTo(folder, params.target) : null;
      const text = chosen?.mergeMessage ? ['--no-ff', '-m', chosen.mergeMessage] : ['-m', `Merge branch '${branch}'`];
      const fixed = ['--commit', '--no-squash', '--no-edit', '--no-autostash', '--no-overwrite-ignore'];
      const merged = switched ?? (await runAsUser(folder, ['git', 'merge', '-q', ...fixed, ...text, tip]));
      if (isRefusal(merged)) {
        const paths = abridge(await unmergedFiles(folder));
        const failure = paths ? refuse('conflict', message('finish-conflict', { ...params, paths })) : merged;
        await repair();
        const stuck = await undo(root, begun);
        if (stuck) await repair();
        return { ...failure, findings: [...failure.findings, ...(stuck?.findings ?? [])] };
      }
      const stuck = switches && stays ? await switchTo(folder, params.branch) : null;
      if (stuck) await repair();
      return (await alteredByMerge(root, begun, state)) ?? stuck;
    });
  } finally {
    release();
  }
}

/** A hook, or a rename that git followed, can leave the target with other bytes than it was given. */
export async function alteredByMerge(root: string, record: Finishing, state: ChangeState): Promise<Refusal | null> {
  if (!record.merging) return null;
  const scope = new Set(state.builder_handoff?.scope.map(({ path }) => path));
  const altered = (await differences(root, record.merging, targetRef(record))).filter(({ path }) => scope.has(path));
  const params = { name: record.name, target: record.target ?? '', paths: abridge(altered.map(({ path }) => path)) };
  return altered.length ? refuse('gate', message('finish-merge-altered', params)) : null;
}

/** A killed merge may have left this checkout on the target, where the archived change is not to be found. */
export async function recoverMerge(root: string, { name }: Finishing): Promise<Refusal | null> {
  const release = await acquire(root, 'merge');
  try {
    const record = interruptedMerge(root, name);
    if (!record?.merging || (await isAncestor(root, record.merging, targetRef(record)))) return null;
    return (await gitUnwritable(root)) ?? (await undo(root, record));
  } finally {
    release();
  }
}

async function undo(root: string, { merging, ...record }: Finishing): Promise<Refusal | null> {
  const { folder } = await siteOf(root, record);
  if (exists(folder, '.git') && (await commitOf(folder, 'MERGE_HEAD')) === merging) {
    const aborted = await runAsUser(folder, ['git', 'merge', '--abort']);
    if (isRefusal(aborted)) return aborted;
  }
  const stuck = (await currentBranch(root)) === record.target ? await switchTo(root, record.branch ?? '') : null;
  if (!stuck) writeFinishing(root, record);
  return stuck;
}

async function switchTo(folder: string, branch: string): Promise<Refusal | null> {
  const switched = await runAsUser(folder, [
    'git',
    'switch',
    '-q',
    '--no-guess',
    '--no-overwrite-ignore',
    '--',
    branch,
  ]);
  return isRefusal(switched) ? switched : null;
}
