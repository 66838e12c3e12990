import { type Language, readContent, say } from '../../content/index.ts';
import { message } from '../engine/finding.ts';
import { withFrontMatter } from '../hosts/platform.ts';
import { SKILLS, type Skill, skillFile } from '../hosts/skills.ts';
import type { Write } from '../store/transaction.ts';

/** The skills of the enabled workflows. */
export function skillFiles(folder: string, language: Language, workflows: string[]): Write[] {
  return Object.entries<Skill>(SKILLS)
    .filter(([, { workflow }]) => workflow === null || workflows.includes(workflow))
    .map(([name, { starts, text }]) => ({
      path: skillFile(folder, name),
      text: withFrontMatter(
        { name, description: say(language, { id: `describe-${name as keyof typeof SKILLS}` }) },
        [
          ...(starts === undefined ? [] : [loop(language, starts, name === 'comet' && workflows.join() === 'classic')]),
          ...(text ? [readContent(language, text)] : []),
        ].join('\n'),
      ),
    }));
}

/** Every workflow is driven by the same loop, with its own first step. Where Classic is the only one, that picks the preset. */
function loop(language: Language, starts: string | null, routes: boolean): string {
  const first = starts === null ? message('skill-resume') : message('skill-start', { workflow: starts });
  const step = [first, ...(routes ? [message('skill-presets')] : [])].map((each) => say(language, each));
  return readContent(language, 'skill.md').replace('{first}', step.join(' '));
}
