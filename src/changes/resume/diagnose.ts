import { textHash } from '../../engine/digest.ts';
import { abridge, type Finding, message } from '../../engine/finding.ts';
import { renderPacket } from '../../evidence/packet.ts';
import { storedPolicy } from '../../guard/policy.ts';
import { readDocument } from '../../store/documents.ts';
import { exists, readFile } from '../../store/files.ts';
import { JOURNAL, POLICY, RUNTIME, SELECTION } from '../../store/paths.ts';
import { settleJournal } from '../../store/project.ts';
import { readSelection, selectionWrite } from '../../store/selection.ts';
import { type Transaction, transact } from '../../store/transaction.ts';
import { nativeLayout } from '../../workflows/native/files.ts';
import { isSelected } from '../commit-change.ts';
import type { Context } from '../context.ts';
import { withDryGatherer } from '../dry-run.ts';
import { preparePacket } from '../effects/run-verifier.ts';
import { gatherer } from '../gather.ts';
import { writePolicy } from '../hook/write-policy.ts';
import { type Change, readLocalCopy } from '../load-change.ts';
import { activePlaces, localFiles } from '../place.ts';
import { changesUnder, rootsInUse } from '../root/find-roots.ts';
import type { Examined } from './examine.ts';
import { keepLocalCopy } from './pick-up.ts';

/** Something that is wrong, with the way to rebuild it or else the command that deals with it. */
export interface Ailment {
  finding: Finding;
  repair?(): Promise<unknown>;
  remedy?: string[];
}

/** Looks for one kind of trouble. It writes nothing, and runs no command of the project's. */
export type Diagnosis = (context: Context, examined: Examined[]) => Ailment[] | Promise<Ailment[]>;

/** While this finds anything, files are half-way between two states and no other diagnosis holds. */
export function unfinishedJournal(root: string): Ailment[] {
  const finding: Finding = { id: 'journal-unfinished', path: JOURNAL };
  return exists(root, JOURNAL) ? [{ finding, repair: () => settleJournal(root) }] : [];
}

export const doubtedStates: Diagnosis = (_context, examined) =>
  examined.flatMap(({ place, findings = [] }) =>
    findings.map((finding) => ({
      finding: { path: place.statePath, ...finding },
      remedy: place.retired ? undefined : ['next', place.name],
    })),
  );

/** A diagnosis of each change that `next` would take without a question. Nothing is rebuilt from any other. */
function ofSoundChanges(diagnose: (context: Context, change: Change, isOwn: boolean) => Promise<Ailment[]>): Diagnosis {
  return async (context, examined) => {
    const found: Ailment[] = [];
    for (const { trust, change } of examined) {
      if (trust === 'own' || trust === 'arrived') found.push(...(await diagnose(context, change, trust === 'own')));
    }
    return found;
  };
}

function rebuild({ project }: Context, change: Change, transaction: Transaction): Promise<boolean> {
  return transact(project.root, { ...transaction, expects: new Map([[change.statePath, change.text]]) });
}

const localCopies = ofSoundChanges(async ({ project }, change, isOwn) => {
  const finding: Finding = { id: 'runtime-state-lost', path: localFiles(change).state };
  // A copy would take up a teammate's change, which would then stand in the way of the selected one.
  const isAnothers = change.state.confirmed && readSelection(project.root) && !isSelected(project, change);
  return isOwn || isAnothers || change.retired ? [] : [{ finding, repair: () => keepLocalCopy(project, change) }];
});

const reports = ofSoundChanges(async (context, change, isOwn) => {
  const { project } = context;
  // Settings that were edited by hand reach the report with the next commit.
  const state = (isOwn && readLocalCopy(project, change)?.state) || change.state;
  const { generated } = await change.workflow.save({ project, folder: change.folder, state }, null, []);
  return generated.flatMap((write): Ailment[] => {
    const { path } = write;
    const found = readDocument(project.root, path);
    if (typeof found === 'string' && textHash(found) === textHash(write.text)) return [];
    const kept = `${RUNTIME}/replaced/${change.name}-report-${Date.now()}.md`;
    const repair = async (): Promise<void> => {
      if (found !== null) await rebuild(context, change, { moves: [{ from: path, to: kept }] });
      await rebuild(context, change, { writes: [write] });
    };
    return [{ finding: { id: found === null ? 'report-missing' : 'report-outdated', path }, repair }];
  });
});

const packets = ofSoundChanges(async (context, change) => {
  const { state } = change;
  const id = state.loop.dispatched;
  const path = localFiles(change).packet;
  if (!id || change.retired || readFile(context.project.root, path)?.includes(id)) return [];
  const finding: Finding = { id: 'runtime-packet-lost', path };
  const isAsHandedOff = await withDryGatherer(context, change, async (facts) => {
    const [tree, requirements] = [await facts.fact('tree', state), await facts.fact('requirements', state)];
    return tree.fingerprint === state.builder_handoff?.fingerprint && requirements.hash === state.confirmed?.hash;
  });
  const repair = async (): Promise<void> => {
    const { packet } = await preparePacket({ context, facts: gatherer(context, change) }, change, id);
    await rebuild(context, change, { writes: [{ path, text: renderPacket(packet) }] });
    await writePolicy(context.project);
  };
  return [isAsHandedOff ? { finding, repair } : { finding, remedy: ['next', change.name] }];
});

const selection: Diagnosis = ({ project }) => {
  const { root } = project;
  const [only, second] = activePlaces(project);
  if (!only || readSelection(root)) return [];
  if (second) return [{ finding: { id: 'selection-needed', path: SELECTION }, remedy: ['select', '<name>'] }];
  const repair = async () =>
    transact(root, { writes: [await selectionWrite(root, { workflow: only.workflow.id, change: only.name })] });
  return [{ finding: { id: 'runtime-selection-lost', path: SELECTION }, repair }];
};

/** One that is merely out of date is no trouble, since the hook notices that. */
const policy: Diagnosis = ({ project }) =>
  !activePlaces(project).length || Array.isArray(storedPolicy(project.root)?.rules)
    ? []
    : [{ finding: { id: 'runtime-policy-lost', path: POLICY }, repair: () => writePolicy(project) }];

export const strandedChanges: Diagnosis = ({ project: { root, config } }) => {
  const current = config.native.artifact_root;
  return rootsInUse(root).flatMap((other) => {
    const names = other === current ? '' : abridge(changesUnder(root, other));
    const finding = message('changes-stranded', { names, root: other, current });
    const isEmptyHere = !nativeLayout(config).owned.some((folder) => exists(root, folder));
    return names ? { finding, remedy: isEmptyHere ? ['root', 'move', other] : undefined } : [];
  });
};

/** In the order in which they are repaired: the policy is made from the rest. */
export const CHANGE_DIAGNOSES: Diagnosis[] = [doubtedStates, localCopies, reports, packets, selection, policy];

export async function diagnose(context: Context, diagnoses: Diagnosis[], examined: Examined[]): Promise<Ailment[]> {
  const found: Ailment[] = [];
  for (const diagnosis of diagnoses) found.push(...(await diagnosis(context, examined)));
  return found;
}
