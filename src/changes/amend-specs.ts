import { isName } from '../documents/names.ts';
import { isGenerated } from '../documents/native-delta.ts';
import { abridge, isRefusal, message, refuse } from '../engine/finding.ts';
import { withoutQuestion } from '../engine/transitions.ts';
import { exists, readFile } from '../store/files.ts';
import { RUNTIME } from '../store/paths.ts';
import { ASSOCIATION, deltaPath, targetPath } from '../workflows/native/files.ts';
import { rebased, reshaping } from '../workflows/native/gates.ts';
import { native } from '../workflows/native/workflow.ts';
import { listSpecs } from '../workflows/spec-files.ts';
import { advance } from './advance.ts';
import { type Amended, type Amendment, amendChange, objectionToEditing, type Target } from './amend-change.ts';
import type { Context } from './context.ts';
import { gatherer } from './gather.ts';
import type { Change } from './load-change.ts';
import { findPlace } from './place.ts';
import { proceed, type Report } from './report.ts';

/** Edits an active Native change. What follows from the edit is for the gates to say. */
function amendSpecs(context: Context, target: Target, amend: (change: Change) => Promise<Amendment>): Promise<Amended> {
  return amendChange(context, target, async (change) => {
    if (change.workflow !== native) return refuse('gate', message('spec-native-only'));
    const amendment: Amendment = objectionToEditing(change, target) ?? (await amend(change));
    return amendment.commit ? { ...amendment, continuation: proceed('continue', ['next', change.name]) } : amendment;
  });
}

/** Has archiving retire a capability, or no longer do so. The gates see that the requirements have changed. */
export async function removeSpec(context: Context, target: Target, capability: string, undo: boolean): Promise<Report> {
  const { root, config } = context.project;
  const { report } = await amendSpecs(context, target, async ({ state, folder, name }) => {
    const findings = [message(undo ? 'spec-removal-undone' : 'spec-removal-noted', { capability, name })];
    const isRemoved = state.spec_removals.includes(capability);
    const known = listSpecs(root, native.layout(config).specs).capabilities.filter(isName);
    if (!isRemoved && !known.includes(capability))
      return refuse('usage', message('capability-unknown', { capability, known: abridge(known) || '-' }));
    if (isRemoved !== undo) return { findings };
    const path = targetPath(folder, capability);
    if (!undo && exists(root, path))
      return refuse('gate', { id: 'spec-removed-and-written', params: { capability, name }, path });
    const others = state.spec_removals.filter((each) => each !== capability);
    const spec_removals = undo ? others : [...others, capability].sort();
    const events = [undo ? 'spec-removal-undone' : 'spec-removed'];
    return { commit: { state: { ...withoutQuestion(state), spec_removals }, events }, findings };
  });
  return report;
}

/** Sets aside the association and the deltas that Comet wrote for it. Whatever else is in the change stays. */
export async function disassociate(context: Context, target: Target): Promise<Report> {
  const { root } = context.project;
  const { report } = await amendSpecs(context, target, async ({ state, folder, name }) => {
    const association = `${folder}/${ASSOCIATION}`;
    if (!exists(root, association)) return refuse('gate', message('association-absent'));
    const deltas = listSpecs(root, `${folder}/specs`)
      .capabilities.map((capability) => deltaPath(folder, capability))
      .filter((path) => isGenerated(readFile(root, path) ?? ''));
    const aside = `${RUNTIME}/moved/${name}-${Date.now()}`;
    return {
      commit: {
        state: reshaping(state),
        events: ['capability-disassociated'],
        setsAside: [association, ...deltas].map((path) => ({ from: path, to: `${aside}/${path}` })),
      },
      findings: [message('association-removed', { folder })],
    };
  });
  return report;
}

/** Rebases, and goes on to the confirmation that this calls for. Classic's rebase is a choice at its gate. */
export async function rebaseSpecs(context: Context, target: Target, summary: string | undefined): Promise<Report> {
  const place = findPlace(context.project, target.name);
  if (!isRefusal(place) && place.workflow !== native)
    return advance(context, { ...target, input: { choose: 'rebase' } });
  const { report, state } = await amendSpecs(context, target, async (change) => {
    const { fact } = gatherer(context, change);
    const { documents, findings } = await fact('requirements', change.state);
    if (findings.length) return refuse('gate', ...findings);
    const redact = await fact('redact', change.state);
    const rebase = rebased(change.state, await fact('targets', change.state), summary ? redact(summary) : null);
    if (!rebase) return { findings: [message('spec-unmoved')] };
    const expects = new Map(documents.map(({ path, text }) => [path, text]));
    return {
      commit: { state: rebase.state, writes: rebase.writes, events: ['spec-rebased'], expects },
      findings: rebase.findings,
    };
  });
  if (!state) return report;
  const next = await advance(context, { name: target.name, input: {} });
  const findings = [next.findings ?? [], report.findings ?? []];
  return { ...next, findings: (next.refused ? findings : findings.reverse()).flat() };
}
