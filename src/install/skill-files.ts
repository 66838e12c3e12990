import fs from 'node:fs';
import { contentPath, type Language, readContent, say } from '../../content/index.ts';
import { message } from '../engine/finding.ts';
import { LAUNCHERS } from '../guard/launchers.ts';
import { withFrontMatter } from '../hosts/platform.ts';
import { launcherFile, SKILLS, skillFile } from '../hosts/skills.ts';
import type { Write } from '../store/transaction.ts';

/** The skills and launchers of the enabled workflows. Every skill is the same loop with its own first step. */
export function skillFiles(folder: string, language: Language, workflows: string[]): Write[] {
  const body = readContent(language, 'skill.md');
  const skills = Object.entries(SKILLS)
    .filter(([, { workflow }]) => workflow === null || workflows.includes(workflow))
    .map(([name, { starts }]) => ({
      path: skillFile(folder, name),
      text: withFrontMatter(
        { name, description: say(language, { id: `describe-${name as keyof typeof SKILLS}` }) },
        body.replace(
          '{first}',
          say(language, starts === null ? message('skill-resume') : message('skill-start', { workflow: starts })),
        ),
      ),
    }));
  const script = fs.readFileSync(contentPath('hosts', 'launcher.mjs.txt'), 'utf8');
  const launchers = Object.entries(workflows.includes('classic') ? LAUNCHERS : {}).map(([name, words]) => ({
    path: launcherFile(folder, name),
    text: script.replace('<words>', words.map((word) => `'${word}'`).join(', ')),
  }));
  return [...skills, ...launchers];
}
