import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { withValuesUnder } from '../../documents/flat-yaml.ts';
import { digest } from '../../engine/digest.ts';
import { type Finding, isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { Approval, Versions } from '../../engine/state.ts';
import { withApproval, withWorkspace } from '../../engine/transitions.ts';
import { parseConfig } from '../../store/config.ts';
import { projectPath } from '../../store/config-values.ts';
import { exists, listFolder, readFile, realPath, relativeTo } from '../../store/files.ts';
import { acquire, type Release } from '../../store/lock.ts';
import { CONFIG, isUnder, RUNTIME, WORKTREES } from '../../store/paths.ts';
import { openProject, type Project } from '../../store/project.ts';
import { isIgnored } from '../../store/refs.ts';
import { type Transaction, transact } from '../../store/transaction.ts';
import { classicLayout } from '../../workflows/classic/files.ts';
import { nativeLayout } from '../../workflows/native/files.ts';
import { confirmationOf } from '../approval.ts';
import { ATTRIBUTED, readAttributed, versionOf } from '../archive/attribution.ts';
import { planCommit } from '../commit-change.ts';
import type { Context } from '../context.ts';
import { gatherer } from '../gather.ts';
import { writePolicy } from '../hook/write-policy.ts';
import type { Change } from '../load-change.ts';
import { activePlaces, lockOf } from '../place.ts';
import type { Report } from '../report.ts';
import { examineAll } from '../resume/examine.ts';

const QUESTION = 'confirm-root-move';

interface Move {
  /** The project as it will be. */
  after: Project;
  configText: string;
  moves: { from: string; to: string }[];
}

const homeOf = ({ config }: Project): string => path.posix.dirname(nativeLayout(config).changes);

export function showRoot(project: Project): Report {
  const { artifact_root: artifactRoot } = project.config.native;
  const { changes, specs, archive, cancelled } = nativeLayout(project.config);
  return {
    summary: message('bare', { text: artifactRoot }),
    data: {
      projectRoot: project.root,
      artifactRoot,
      nativeRoot: homeOf(project),
      folders: { changes, specs, archive, cancelled },
    },
  };
}

/** Moves Native's folders and points the config at them, in one transaction. */
export async function moveRoot(context: Context, typed: string, choose: string | undefined): Promise<Report | Refusal> {
  const { project } = context;
  const { root } = project;
  const parsed = v.safeParse(projectPath, typed);
  if (!parsed.success) return refuse('usage', message('root-outside', { root: typed }));
  const [from, to] = [project.config.native.artifact_root, parsed.output];
  if (from === to) return { ...showRoot(project), summary: message('root-current', { root: to }) };

  const saved = readFile(root, CONFIG) ?? '';
  const move = await planMove(project, saved, to);
  if (isRefusal(move)) return move;
  const active = activePlaces(project);
  const about = { question: QUESTION, subject: digest([from, to, active.map(({ name }) => name)]) };
  const approval = active.length ? confirmationOf(context, about, { choose, command: ['root', 'move', to] }) : null;
  if (approval && 'continuation' in approval) return { summary: message('root-guarded', { from, to }), ...approval };

  const releases: Release[] = [];
  try {
    for (const place of active) {
      const release = await acquire(root, lockOf(place), () => true);
      if (!release) return refuse('conflict', message('at-running', { name: place.name }));
      releases.push(release);
    }
    const commits: Required<Transaction>[] = [];
    // A state that is in doubt, or another tool's, moves as it is. Writing it would vouch for it.
    for (const { trust, change } of await examineAll(context, active)) {
      if (approval && (trust === 'own' || trust === 'arrived'))
        commits.push(await commitOf(context, change, move, approval));
    }
    const attributed = { path: ATTRIBUTED, text: JSON.stringify(rekeyed(readAttributed(root), move)) };
    const isDone = await transact(root, {
      expects: new Map([[CONFIG, saved], ...commits.flatMap(({ expects }) => [...expects])]),
      moves: move.moves,
      writes: [
        { path: CONFIG, text: move.configText },
        ...commits.flatMap(({ writes }) => writes),
        ...(exists(root, ATTRIBUTED) ? [attributed] : []),
      ],
      events: [
        { at: new Date().toISOString(), event: 'root-moved', from, to },
        ...commits.flatMap(({ events }) => events),
      ],
    });
    if (!isDone) return refuse('conflict', message('root-overtaken'));
  } finally {
    for (const release of releases) release();
  }

  const home = path.join(root, homeOf(project));
  if (move.moves.length && realPath(home) === home && !listFolder(root, home).length) fs.rmdirSync(home);
  const reopened = await openProject(root);
  if (isRefusal(reopened)) return reopened;
  await writePolicy(reopened);
  return { ...showRoot(reopened), summary: message('root-moved', { from, to }) };
}

async function planMove(project: Project, saved: string, to: string): Promise<Move | Refusal> {
  const { root, config } = project;
  const after = { ...project, config: { ...config, native: { ...config.native, artifact_root: to } } };
  const targets = nativeLayout(after.config).owned;
  const moves = nativeLayout(config).owned.flatMap((from, index) =>
    exists(root, from) ? { from, to: targets[index] ?? from } : [],
  );
  const unfit = await unfitness(project, homeOf(after), to);
  if (unfit) return refuse('usage', unfit);
  // With nothing to move, folders that are there already are the project's own, which the config had lost sight of.
  const taken = moves.length ? targets.filter((folder) => exists(root, folder)) : [];
  const way = homeOf(after)
    .split('/')
    .map((_, index, parts) => parts.slice(0, index + 1).join('/'));
  const files = way.filter((each) => exists(root, each) && !fs.statSync(path.join(root, each)).isDirectory());
  const [obstacle] = [...files, ...taken];
  if (obstacle) return refuse('conflict', { id: 'root-taken', path: obstacle });

  const configText = withValuesUnder(saved, 'native', { artifact_root: to });
  const [was, edited] = [parseConfig(saved), parseConfig(configText)];
  const isExact =
    !isRefusal(was) &&
    !isRefusal(edited) &&
    digest(edited.value) === digest({ ...was.value, native: { ...was.value.native, artifact_root: to } });
  return isExact ? { after, configText, moves } : refuse('gate', { id: 'root-config-unusual', path: CONFIG });
}

async function unfitness(project: Project, home: string, to: string): Promise<Finding | null> {
  const { root, config } = project;
  const reserved = [homeOf(project), ...classicLayout(config).owned, RUNTIME, WORKTREES];
  const folder = /(?:^|\/)\.git\//i.test(home) ? '.git' : reserved.find((each) => isUnder(home, each));
  if (folder) return message('root-inside', { root: to, folder });
  if (relativeTo(root, realPath(path.join(root, home))) !== home) return message('root-outside', { root: to });
  const [was, will] = [await isIgnored(root, `${homeOf(project)}/changes`), await isIgnored(root, `${home}/changes`)];
  return will && !was ? message('root-ignored', { root: to }) : null;
}

function relocated(file: string, { moves }: Move): string {
  const move = moves.find(({ from }) => isUnder(file, from));
  return move ? move.to + file.slice(move.from.length) : file;
}

function rekeyed(versions: Versions, move: Move): Versions {
  return Object.fromEntries(Object.entries(versions).map(([file, version]) => [relocated(file, move), version]));
}

/** The user has approved this edit of the config, and no other: one that they had yet to see is still put to them. */
async function commitOf(context: Context, change: Change, move: Move, approval: Approval) {
  const { state } = change;
  const guarded = state.workspace.guarded && rekeyed(state.workspace.guarded, move);
  const { changes, repository } = await gatherer(context, change).snapshot(state);
  const edit = changes.find(({ path }) => path === CONFIG);
  const isSeen = guarded && guarded[CONFIG] === edit?.to;
  if (isSeen && (repository.isPrivate || !(await isIgnored(context.project.root, CONFIG)))) {
    guarded[CONFIG] = versionOf(move.configText);
    if (guarded[CONFIG] === edit?.from) delete guarded[CONFIG];
  }
  const { transaction } = await planCommit(move.after, change, {
    state: withWorkspace(withApproval(state, approval), { guarded }),
    events: ['root-moved'],
    movesTo: relocated(change.folder, move),
  });
  return transaction;
}
