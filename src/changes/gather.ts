import { parseJson } from '../documents/json.ts';
import { isRefusal, message, refuse } from '../engine/finding.ts';
import { type Assurance, type ChangeState, judgedItems } from '../engine/state.ts';
import type { Input } from '../engine/workflow.ts';
import { parseAnswer } from '../evidence/answer.ts';
import { indexSignature, newSight } from '../evidence/sight.ts';
import type { Snapshot } from '../evidence/snapshot.ts';
import type { CapturedAnswer } from '../guard/events.ts';
import { consentOf } from '../hosts/caller.ts';
import { exists, readFile, readRuntime } from '../store/files.ts';
import type { Facts, OwnFacts, Requirements } from '../workflows/facts.ts';
import { packetId } from '../workflows/gates/verdict.ts';
import type { Context } from './context.ts';
import { believedState } from './load-change.ts';
import { activePlaces, localFiles, type Place } from './place.ts';

/** One at a command's start, and one after its last slow work. */
const MOST_WALKS = 2;

/** Marks checks or a Verifier as under way. One that a later command finds was left by an interruption. */
export interface WorkMark {
  fingerprint: string | undefined;
  starts: number;
}

/** Reads the facts of one change. What is costly is read once. */
export interface Gatherer {
  fact<Name extends keyof Facts>(name: Name, state: ChangeState, input?: Input): Promise<Facts[Name]>;
  snapshot(state: ChangeState): Promise<Snapshot>;
  /** Has the documents read again. */
  forget(): void;
  /** Has the files that already differ read again, and these files and folders. That is no walk. */
  reread(paths: readonly string[]): void;
  /** Time has passed. The facts stay as they are, and may serve for more slow work, but not for ending a command. */
  doubt(): void;
  isDoubted(): boolean;
  /** Whether a walk is left, with which to confirm the facts after more slow work. */
  canConfirm(): boolean;
  /** Ends the doubt by having the whole tree walked, if a walk is left. Nothing else leads to a second one. */
  confirm(): void;
  /** Hands over what a Verifier that Comet itself started has said. It never passes through a file. */
  hear(
    packet: string,
    content: NonNullable<Exclude<Facts['answer'], 'awaited'>>['content'],
    assurance?: Assurance,
  ): void;
  tend(outcome: Facts['tended']): void;
  /** The files that the facts rest on, for the commit to check. */
  reads: Map<string, string | null>;
}

/** `scratch` is a folder outside the project for what a dry run's snapshot must write. */
export function gatherer(
  { project, caller, sight = newSight() }: Pick<Context, 'project' | 'caller' | 'sight'>,
  place: Place,
  scratch?: string,
): Gatherer {
  const { root, config } = project;
  const files = localFiles(place);
  const reads = new Map<string, string | null>();
  const heard = new Map<string, Facts['answer']>();
  const requirements = new Map<string, Requirements>();
  let taken: Snapshot | undefined;
  let indexTaken = '';
  let areDocumentsDoubted = false;
  let tended: Facts['tended'] = null;
  const forget = (): void => {
    requirements.clear();
    reads.clear();
    areDocumentsDoubted = false;
  };
  const canConfirm = (): boolean => sight.walks < MOST_WALKS;

  const snapshot = async ({ workspace: { base, base_pins }, reopened_from }: ChangeState): Promise<Snapshot> => {
    const { takeSnapshot } = await import('../evidence/snapshot.ts');
    const { acrossRootMove } = await import('./root/across-root-move.ts');
    const folders = [place.folder, ...(reopened_from ? [reopened_from] : [])];
    if (taken) return taken;
    taken = acrossRootMove(
      config,
      await takeSnapshot(root, base ? { id: base, pins: base_pins } : null, folders, { scratch, sight }),
    );
    indexTaken = indexSignature(taken.repository);
    return taken;
  };

  const readers: {
    [Name in Exclude<keyof Facts, keyof OwnFacts>]: (
      state: ChangeState,
      input?: Input,
    ) => Facts[Name] | Promise<Facts[Name]>;
  } = {
    config: () => config,
    tended: () => tended,
    consent: (state) => consentOf(root, caller, state.question?.asked_at),
    settings: async () => (await import('./settings.ts')).strictSettings(project),
    async redact() {
      return (await import('../evidence/redact.ts')).redactor(root);
    },
    async requirements(state) {
      // A workflow with no settings of its own reads the same requirements in every phase.
      const key = Object.keys(state.fields).length ? JSON.stringify([state.fields, state.phase]) : '';
      const read =
        requirements.get(key) ?? (await place.workflow.readRequirements({ project, folder: place.folder, state }));
      requirements.set(key, read);
      return read;
    },
    async tree(state) {
      const { treeOf } = await import('./tree.ts');
      const [files, wanted] = [await snapshot(state), await readers.requirements(state)];
      if (!files.starts && wanted.checks.some(({ inputs }) => inputs)) {
        const [{ idsInBase }, { inputRoots }] = [
          await import('../evidence/base.ts'),
          await import('../evidence/implementation.ts'),
        ];
        const roots = wanted.checks.flatMap(inputRoots).filter((folder) => folder && folder !== '.');
        files.starts = roots.length ? await idsInBase(files.repository, files.base, [...new Set(roots)]) : {};
      }
      return treeOf(project, place.workflow, state, files, wanted);
    },
    async scopeGaps(state) {
      const { scopeGaps } = await import('../evidence/scope-gaps.ts');
      return scopeGaps(await snapshot(state), (await readers.requirements(state)).structure);
    },
    async building() {
      const building: string[] = [];
      for (const other of activePlaces(project).filter(({ folder }) => folder !== place.folder)) {
        reads.set(other.statePath, readFile(root, other.statePath));
        const { state } = await believedState(project, other);
        if (!state?.confirmed || state.paused) continue;
        const { hasOnlyArrived } = await import('./resume/doubt-state.ts');
        if (!(await hasOnlyArrived(project, other))) building.push(other.name);
      }
      return building;
    },
    branch: async () => (await import('../store/branch.ts')).currentBranch(root),
    async logOf() {
      const { excerptOf } = await import('../evidence/excerpt.ts');
      return (check, only) => ({ path: files.log(check), excerpt: excerptOf(root, files.log(check), only) });
    },
    interruptions(state) {
      const mark = readRuntime<WorkMark>(root, files.work);
      return mark && mark.fingerprint === state.builder_handoff?.fingerprint ? mark.starts : 0;
    },
    async answer(state, input) {
      const packet = packetId(state);
      const redact = await readers.redact(state);
      const read = (text: string, assurance: Assurance): Exclude<Facts['answer'], 'awaited' | null> => {
        const content = parseAnswer(
          text,
          judgedItems(state).map(({ id }) => id),
          redact,
        );
        const named = isRefusal(content) ? packet : content.packet;
        if (named && named !== packet) return { assurance, content: refuse('gate', message('verdict-other-packet')) };
        // Only the packet's file holds its id, so an answer without it may not have come from reading that file.
        return { assurance: named ? assurance : 'skill-coordinated', content };
      };
      const captured = state.loop.dispatched === packet ? capturedAnswers(root, files.answers, packet) : [];
      const answers = captured.map((text) => read(text, 'host-attested'));
      // The first usable answer stands. Neither a second subagent nor a typed verdict replaces it.
      const first = answers.find(({ content }) => !isRefusal(content));
      if (first) return first;
      if (input?.verdict !== undefined) return read(input.verdict, 'skill-coordinated');
      const awaited = state.loop.dispatched === packet && exists(root, files.packet);
      return heard.get(packet) ?? answers.at(-1) ?? (awaited ? 'awaited' : null);
    },
  };

  const fact: Gatherer['fact'] = async (name, state, input) => {
    const site = { project, folder: place.folder, state };
    const value =
      name in readers
        ? readers[name as keyof typeof readers](state, input)
        : place.workflow.readOwnFact?.(name as keyof OwnFacts, site, (other) => fact(other, state));
    return (await value) as Facts[typeof name];
  };

  return {
    reads,
    snapshot,
    fact,
    hear: (packet, content, assurance = 'runtime-launched') => heard.set(packet, { assurance, content }),
    forget,
    tend(outcome) {
      tended = outcome;
    },
    reread(paths) {
      // The walk left what was staged to the index, and somebody may have unstaged it since.
      const staged =
        taken && indexSignature(taken.repository) !== indexTaken ? taken.changes.map(({ path }) => path) : [];
      for (const path of [...paths, ...staged]) sight.named.add(path);
      taken = undefined;
    },
    doubt() {
      areDocumentsDoubted = true;
      sight.isDoubted = sight.found.size > 0;
    },
    isDoubted: () => sight.isDoubted,
    canConfirm,
    confirm() {
      if (areDocumentsDoubted) forget();
      if (!canConfirm()) return;
      sight.found.clear();
      sight.named.clear();
      sight.isDoubted = false;
      taken = undefined;
    },
  };
}

/** The project's files that are not as HEAD has them. Unlike `git status`, it shares the command's walk. */
export async function uncommittedPaths({ project, sight }: Context): Promise<string[]> {
  const { takeSnapshot } = await import('../evidence/snapshot.ts');
  return (await takeSnapshot(project.root, null, [], { sight })).changes.map(({ path }) => path);
}

export function capturedAnswers(root: string, file: string, packet: string): string[] {
  return (readFile(root, file) ?? '').split('\n').flatMap((line) => {
    const parsed = parseJson(line);
    const captured = isRefusal(parsed) ? null : (parsed.data as CapturedAnswer);
    return captured?.packet === packet ? captured.answer : [];
  });
}
