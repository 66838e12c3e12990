import { message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import type { Project } from '../../store/project.ts';
import type { Step } from '../definition.ts';
import { investigationAids } from '../steps.ts';

export function shapeStep(_state: ChangeState, { root, config }: Project): Step {
  return {
    action: 'prepare-shape-confirmation',
    guidance: [
      message('guide-shape'),
      ...investigationAids(root),
      message(`guide-clarify-${config.native.clarification_mode}`),
      message('guide-sources'),
      message('guide-children'),
    ],
    reminder: [],
    args: [],
  };
}
