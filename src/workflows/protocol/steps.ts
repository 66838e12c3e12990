import { projectPathsOf, type Route, type RouteNode } from '../../documents/protocol-route.ts';
import { type Message, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import type { Step } from '../definition.ts';
import { SPECS } from '../flow/files.ts';
import { lastRound } from '../gates/repair.ts';
import { repairsOf } from '../gates/verdict.ts';
import { verifyStep } from '../steps.ts';
import { globsOf } from './artifacts.ts';
import { failingCodes } from './check-gates.ts';
import { progressOf, trailOf } from './progress.ts';

/** A step with nothing to do but run `next`. */
export function plainStep({ name }: Route, action: string, ...guidance: Message[]): Step {
  return { action, guidance, reminder: [], args: [], data: { protocol: { name } } };
}

export function evidenceStep(route: Route, state: ChangeState): Step {
  return { ...plainStep(route, 'verify'), ...(state.loop.dispatched && verifyStep(state)) };
}

function briefing(node: RouteNode, { name }: ChangeState): Message[] {
  const { id, title, instructions, skills, artifacts } = node;
  const paths = projectPathsOf(node).join(', ');
  return [
    ...(title || instructions
      ? [message('protocol-node', { title: title ?? id, instructions: instructions?.trim() ?? '' })]
      : []),
    ...(skills.length ? [message('protocol-load', { skills: skills.join(', ') })] : []),
    ...artifacts.map((artifact) =>
      message(artifact.sections.length ? 'protocol-write-sections' : 'protocol-write', {
        path: globsOf(artifact, `${SPECS}/${name}`).join(' | '),
        sections: artifact.sections.map(([section]) => section).join('; '),
      }),
    ),
    paths ? message('protocol-open', { paths }) : message('protocol-closed'),
  ];
}

function waysBack(node: RouteNode, state: ChangeState): Message[] {
  const { name } = state;
  const earlier = trailOf(state).filter((id) => id !== node.on_failure);
  return [
    ...(node.on_failure === node.id ? [] : [message('protocol-may-fail', { name, node: node.on_failure })]),
    ...(earlier.length ? [message('protocol-may-return', { name, nodes: earlier.join(', ') })] : []),
  ];
}

/** Why the work is back here. A failure is told until the next handoff. */
function failures(state: ChangeState): Message[] {
  const round = lastRound(state);
  return round?.outcome.endsWith('fail') && round.iteration === state.loop.iteration ? repairsOf(round) : [];
}

export function nodeStep(route: Route, node: RouteNode, state: ChangeState, isAutomatic: boolean): Step {
  const { submitted, note } = progressOf(state);
  if (submitted || isAutomatic) return plainStep(route, 'run-checks');
  const failed = failures(state);
  const codes = failingCodes(route);
  const mayBeOld =
    failed.some(({ id, params }) => id === 'check-to-repair' && !codes.has(String(params?.id))) && !state.old_failures;
  const work = [
    ...briefing(node, state),
    ...waysBack(node, state),
    ...(mayBeOld ? [message('protocol-may-compare', { name: state.name })] : []),
  ];
  return {
    action: `work-${node.id}`,
    guidance: [...failed, ...(note ? [message('protocol-user-said', { note })] : []), ...work],
    // A failure may have led here from another node.
    reminder: failed.length ? work : [],
    args: ['--summary', '<what you did>'],
    data: { protocol: { name: route.name, node } },
  };
}
