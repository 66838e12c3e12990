import type { MessageId } from '../../../content/index.ts';
import { isCoordinating } from '../../delegation/records.ts';
import { type Message, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { hasSuperpowers } from '../../hosts/superpowers.ts';
import { exists } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';
import type { Step } from '../definition.ts';
import { buildStep, investigationAids } from '../steps.ts';
import { planPathOf } from './files.ts';
import { isPreset, isRevising } from './settings.ts';

/** Our own few words on a method, or a handover to the Superpowers skill for it where that is installed. */
function method({ root }: Project, name: 'brainstorm' | 'plan' | 'execute' | 'tdd'): Message {
  return message(hasSuperpowers(root) ? `guide-${name}-superpowers` : `guide-${name}`);
}

export function openStep(state: ChangeState, { root }: Project): Step {
  const guidance = [message(`guide-open-${state.fields.workflow}` as MessageId), ...investigationAids(root)];
  if (state.fields.workflow !== 'hotfix') guidance.push(message('guide-delta'));
  if (isPreset(state) && state.fields.review_mode === 'off') guidance.push(message('guide-no-review'));
  return { action: 'write-proposal', guidance, reminder: [], args: [] };
}

export function designStep({ fields }: ChangeState, project: Project): Step {
  const guidance = fields.design_doc
    ? [message('guide-design'), method(project, 'brainstorm')]
    : [message('guide-design-unprepared')];
  return { action: 'write-design', guidance, reminder: [], args: [] };
}

function redSoFar({ reds: { waiting } }: ChangeState): Message {
  if (!waiting) return message('guide-red');
  return waiting.length ? message('red-waiting', { ids: waiting.join(', ') }) : message('guide-red-done');
}

export function classicBuildStep(state: ChangeState, project: Project): Step {
  // Another tool's change arrives in build unconfirmed, and source stays closed until it is.
  if (!state.confirmed)
    return { action: 'confirm-requirements', guidance: [message('guide-unconfirmed')], reminder: [], args: [] };
  if (isRevising(state))
    return { action: 'revise-requirements', guidance: [message('guide-revise')], reminder: [], args: [] };
  const step = buildStep(state, project);
  if (step.action === 'repair') return step;
  const { build_mode: mode = 'executing-plans', tdd_mode, workflow } = state.fields;
  const hasPlan = exists(project.root, planPathOf(state));
  if (isCoordinating(state))
    return hasPlan
      ? step
      : {
          action: 'write-plan',
          guidance: [method(project, 'plan'), message('guide-subagents')],
          reminder: [],
          args: [],
        };
  const guidance = [
    ...(mode === 'direct'
      ? []
      : [hasPlan ? message('guide-plan-written') : method(project, 'plan'), method(project, 'execute')]),
    ...(tdd_mode === 'tdd' ? [method(project, 'tdd'), redSoFar(state)] : []),
    message('guide-tasks'),
    ...(workflow === 'hotfix' ? [message('guide-root-cause')] : []),
    ...(isPreset(state) ? [message('guide-escalate')] : []),
  ];
  return { ...step, guidance, reminder: hasPlan || mode === 'direct' ? step.reminder : [method(project, 'plan')] };
}
