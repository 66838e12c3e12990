import { isCoordinating } from '../../delegation/records.ts';
import { message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import type { Project } from '../../store/project.ts';
import type { Step } from '../definition.ts';
import { buildStep, investigationAids } from '../steps.ts';
import { contextGuidance, contextSources } from './context.ts';

export function openStep({ fields, confirmed, state_version }: ChangeState, project: Project): Step {
  const sources = confirmed ? null : contextSources(fields);
  const guidance = state_version
    ? [
        ...contextGuidance(project, sources && Object.keys(sources)),
        message('guide-flow-open'),
        ...investigationAids(project.root),
      ]
    : [message('guide-flow-found')];
  return { action: 'write-requirements', guidance, reminder: [], args: [] };
}

export function designStep(): Step {
  const guidance = [message('guide-flow-design'), message('guide-flow-plan'), message('guide-flow-together')];
  return { action: 'write-design', guidance, reminder: [], args: [] };
}

export function planStep(): Step {
  return { action: 'write-plan', guidance: [message('guide-flow-plan')], reminder: [], args: [] };
}

export function executeStep(state: ChangeState, project: Project): Step {
  const step = buildStep(state, project);
  if (step.action !== 'builder-handoff') return step;
  return isCoordinating(state)
    ? { action: 'write-summaries', guidance: [message('guide-flow-summaries')], reminder: [], args: [] }
    : { ...step, guidance: [message('guide-flow-amend')] };
}

export function reviewStep({ builder_handoff, approvals }: ChangeState): Step {
  const args = ['--summary', '<what was built>'];
  const fixing = [message('guide-flow-fix')];
  if (approvals.at(-1)?.choice === 'fix-findings')
    return { action: 'plan-fixes', guidance: fixing, reminder: [], args };
  const guidance = [...(builder_handoff ? [] : [message('guide-flow-review')]), ...fixing];
  return { action: 'write-review', guidance, reminder: [], args };
}
