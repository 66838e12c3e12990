/** Each skill: the workflow that brings it, and what it adds to `comet new`, or null if it only resumes a change. */
export const SKILLS = {
  comet: { workflow: null, starts: '' },
  'comet-native': { workflow: 'native', starts: ' --workflow native' },
  'comet-classic': { workflow: 'classic', starts: ' --workflow classic' },
  'comet-open': { workflow: 'classic', starts: ' --workflow classic' },
  'comet-hotfix': { workflow: 'classic', starts: ' --workflow hotfix' },
  'comet-tweak': { workflow: 'classic', starts: ' --workflow tweak' },
  'comet-design': { workflow: 'classic', starts: null },
  'comet-build': { workflow: 'classic', starts: null },
  'comet-verify': { workflow: 'classic', starts: null },
  'comet-archive': { workflow: 'classic', starts: null },
} as const;

export const skillFile = (folder: string, name: string): string => `${folder}/${name}/SKILL.md`;
export const launcherFile = (folder: string, name: string): string => `${folder}/comet/scripts/${name}`;
