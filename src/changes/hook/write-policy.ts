import { type MessageId, readContent, say } from '../../../content/index.ts';
import { readWorker, WORKER, type Worker } from '../../delegation/places.ts';
import { isCoordinating } from '../../delegation/records.ts';
import { abridge, type Message, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { sourceRuleOf, writeRulesOf } from '../../engine/workflow.ts';
import { VERIFIER_AGENT } from '../../guard/events.ts';
import { SCRATCH } from '../../guard/neutral.ts';
import { POLICY_FORMAT, type Policy, type Rule } from '../../guard/policy.ts';
import { installedFiles, installedPlatforms } from '../../hosts/installed.ts';
import { exists, signature, writeRuntime } from '../../store/files.ts';
import { literalGlob, withContents } from '../../store/globs.ts';
import { optional } from '../../store/optional.ts';
import { CONFIG, OWNED, POLICY, RUNTIME, SELECTION, WORKTREES } from '../../store/paths.ts';
import { type Project, readConfig } from '../../store/project.ts';
import { taskPacket } from '../../workflows/delegation-step.ts';
import { WORKFLOWS } from '../../workflows/registry.ts';
import { specSources } from '../../workflows/spec-files.ts';
import { believedState } from '../load-change.ts';
import { activePlaces, governingPlace, localFiles, type Place, TASK_PACKETS } from '../place.ts';
import { closedSource, freeRules, ownRules, patternOf, sourceRules } from './policy-rules.ts';

/** Boils the active changes down to path rules, which is all that the hook reads. */
export async function writePolicy(project: Project): Promise<Policy> {
  const { root, config } = project;
  // Each signature is taken before its file is read, so a write in between makes the policy stale and never wrong.
  const sources: Policy['sources'] = { [CONFIG]: project.configSignature };
  const watch = (files: string[]): void => {
    for (const file of files) sources[file] = signature(root, file);
  };
  watch([SELECTION, OWNED, ...WORKFLOWS.map((workflow) => workflow.layout(config).changes)]);
  const worker = readWorker(root);
  // Elsewhere the file never appears, and the hook is spared a look at it.
  if (worker || root.includes(WORKTREES)) watch([WORKER]);
  const active = worker ? [] : activePlaces(project);
  const place = governingPlace(project, active);
  watch((place ? [place] : active).flatMap(({ statePath, companionPath }) => [statePath, companionPath ?? statePath]));

  const policy: Policy = { format: POLICY_FORMAT, sources, rules: [], change: null };
  if (worker) Object.assign(policy, working(project, worker));
  else if (place) Object.assign(policy, await governed(project, place, watch));
  else if (active.length) {
    const names = abridge(active.map(({ name }) => name));
    const unselected = say(project.language, message('deny-unselected', { names }));
    policy.rules = [...ownRules(project, () => unselected), ...freeRules(project), closedSource(unselected)];
  }
  optional(() => writeRuntime(root, POLICY, policy));
  // Only a cache for later commands, which a read-only sandbox goes without.
  await readConfig(root, true).catch(() => null);
  return policy;
}

async function governed(project: Project, place: Place, watch: (files: string[]) => void): Promise<Partial<Policy>> {
  const { name, workflow } = place;
  const { state, doubt } = await believedState(project, place);
  const phase = state?.phase ?? '?';
  const text = (id: MessageId, params?: Message['params']): string =>
    say(state?.language ?? project.language, message(id, { name, phase, folder: place.folder, ...params }));
  const deny = (globs: string[], id: MessageId): Rule => ({
    pattern: patternOf(globs),
    effect: 'deny',
    reason: text(id),
  });
  const folder = literalGlob(place.folder);
  const records = deny(
    [...[...workflow.stateFiles, ...workflow.generated].map((file) => `${folder}/${file}`), ...withContents([RUNTIME])],
    'deny-record',
  );
  if (state?.paused || state?.status === 'done') return { rules: [records] };

  const source = state && sourceRuleOf(workflow, state);
  const writes = (state ? writeRulesOf(workflow, state) : []).filter((rule) => rule !== source);
  const documents = writes.map(({ target }) => (target.startsWith('/') ? target.slice(1) : `${folder}/${target}`));
  let objection: MessageId | null = doubt ? 'deny-state-doubted' : source ? null : 'deny-phase';
  const isSomeOpen = source?.only?.length !== 0;
  if (state && !objection && isSomeOpen && (await hasDrifted(project, place, state, watch))) objection = 'deny-drifted';
  // A worktree that a host made for a worker may hold a copy of the change, which was never driven from there.
  if (state && !objection && isCoordinating(state) && exists(project.root, localFiles(place).state))
    objection = 'deny-coordinator';

  const { packet, answers, hookSeen } = localFiles(place);
  const isOpen = !objection && !source?.reopens && !source?.only;
  const reviews = (state?.delegation?.tasks ?? []).flatMap(({ id, review }) =>
    review === 'awaited' ? taskPacket(place.runtime, id) : [],
  );
  const dispatched = reviews.length ? TASK_PACKETS : state?.loop.dispatched;
  const prompts = reviews.length ? reviews : [packet];
  return {
    change: {
      name,
      seen: hookSeen,
      auditIfChanged: isOpen ? guardedSignatures(project) : null,
      refusals: {
        verifier: text('deny-verifier'),
        hookCall: text('deny-hook-call'),
        tooComplex: text('deny-too-complex'),
      },
      resume: project.config.ambient_resume ? text('resume') : null,
      dispatch:
        state && dispatched
          ? {
              packet: dispatched,
              prompts,
              answers,
              instructions: readContent(state.language, 'verifier-agent.md'),
              refusal: text('deny-verifier-prompt', { agent: VERIFIER_AGENT, packet: prompts.join(', ') }),
            }
          : null,
    },
    rules: [
      // With no copy to restore from, the file must be repairable. Its checksum still shows any edit.
      ...(state ? [] : [{ pattern: patternOf([literalGlob(place.statePath)]), effect: 'allow' } satisfies Rule]),
      records,
      { pattern: patternOf(documents), effect: 'allow' },
      {
        ...deny(
          withContents([folder, ...mistakenFor(folder), ...workflow.layout(project.config).shared]),
          'deny-stray',
        ),
        reason: text('deny-stray', {
          documents:
            writes
              .map(({ target }) => target.replace('/**/', '/*/').replace('/*/', '/<capability>/').replace(/^\//, ''))
              .join(', ') || '-',
        }),
      },
      ...ownRules(project, text),
      ...freeRules(project, workflow.guardsDocuments),
      ...(objection ? [closedSource(text(objection))] : sourceRules(source, text)),
    ],
  };
}

/** Where agents put a change's documents when they guess its folder. Refused as strays, they are told the right one. */
function mistakenFor(folder: string): string[] {
  const tail = folder.match(/(?:^|\/)((?:comet|openspec)\/changes\/[^/]+)$/)?.[1];
  return tail ? [tail, `docs/${tail}`, `.comet/${tail}`, `.${tail}`].filter((guess) => guess !== folder) : [];
}

/** A task's worktree is open to its write set, and to nothing of Comet's. */
function working(
  project: Project,
  { change: name, task, language, writes, shared, coordinator }: Worker,
): Partial<Policy> {
  const text = (id: MessageId): string => say(language, message(id, { name, task, paths: writes?.join(', ') || '-' }));
  const closed = (): string => text('deny-worker-own');
  return {
    worker: {
      coordinator,
      refusals: {
        coordinator: text('deny-coordinator'),
        otherWorker: text('deny-other-worker'),
        verifier: text('deny-verifier'),
      },
    },
    rules: [
      ...ownRules(project, closed),
      { pattern: patternOf(withContents(shared)), effect: 'deny', reason: closed() },
      {
        pattern: patternOf(
          withContents([...(writes ?? ['.']).flatMap((glob) => [glob, literalGlob(glob)]), ...SCRATCH]),
        ),
        effect: 'allow',
      },
      closedSource(text('deny-outside-set')),
    ],
  };
}

function guardedSignatures({ root, config }: Project): Record<string, string> {
  const specs = WORKFLOWS.flatMap((workflow) => specSources(root, workflow.layout(config).specs));
  const files = [...installedFiles(installedPlatforms(root)).filter((file) => exists(root, file)), ...specs];
  return Object.fromEntries(files.map((file) => [file, signature(root, file)]));
}

async function hasDrifted(
  project: Project,
  place: Place,
  state: ChangeState,
  watch: (files: string[]) => void,
): Promise<boolean> {
  const site = { project, folder: place.folder, state };
  watch(place.workflow.requirementSources(site));
  const { hash } = await place.workflow.readRequirements(site, { remember: true });
  return hash !== state.confirmed?.hash;
}
