import { FLOW_LAUNCHER } from '../guard/launchers.ts';

export interface Skill {
  /** The workflow that brings it, or null for any. */
  workflow: string | null;
  /** What its loop adds to `comet new`, or null if it only resumes a change. A skill without this has no loop. */
  starts?: string | null;
  /** A file in content/<language> that follows the loop. */
  text?: string;
}

export const SKILLS = {
  comet: { workflow: null, starts: '' },
  'comet-any': { workflow: null, text: 'creator/skill.md' },
  'comet-native': { workflow: 'native', starts: ' --workflow native' },
  'comet-classic': { workflow: 'classic', starts: ' --workflow classic' },
  'comet-open': { workflow: 'classic', starts: ' --workflow classic' },
  'comet-hotfix': { workflow: 'classic', starts: ' --workflow hotfix' },
  'comet-tweak': { workflow: 'classic', starts: ' --workflow tweak' },
  'comet-design': { workflow: 'classic', starts: null },
  'comet-build': { workflow: 'classic', starts: null },
  'comet-verify': { workflow: 'classic', starts: null },
  'comet-archive': { workflow: 'classic', starts: null },
  'flow-comet': { workflow: 'flow', starts: ' --workflow flow', text: 'flow/rules.md' },
  'flow-comet-compose': { workflow: 'flow', text: 'compose.md' },
} satisfies Record<string, Skill>;

/** What else is in Flow's skill, from the folder of skills. */
export const FLOW_FILES = {
  launcher: `flow-comet/scripts/${FLOW_LAUNCHER}`,
  stamp: 'flow-comet/INSTALLED_VERSION',
};

export const skillFile = (folder: string, name: string): string => `${folder}/${name}/SKILL.md`;
export const launcherFile = (folder: string, name: string): string => `${folder}/comet/scripts/${name}`;
