import fs from 'node:fs';
import { contentPath, type Language, say } from '../../content/index.ts';
import { message } from '../engine/finding.ts';
import { CLASSIC_LAUNCHERS } from '../guard/launchers.ts';
import { FLOW_FILES, launcherFile } from '../hosts/skills.ts';
import type { Write } from '../store/transaction.ts';

const FLOW_COMMANDS = ['status', 'next', 'bridge-check'];

/** The other words of flow-comet's script, with what does their work here. */
const REPLACED = {
  init: message('launcher-use', { command: 'comet new <name> --workflow flow' }),
  select: message('launcher-use', { command: 'comet next <name>' }),
  config: message('launcher-config'),
  ...Object.fromEntries(
    ['record', 'advance', 'skill-load', 'execution-mode', 'verify-fail'].map((word) => [
      word,
      message('launcher-next'),
    ]),
  ),
};

/** The scripts of the enabled workflows. Each hands its arguments to the Comet on PATH. */
export function launcherFiles(folder: string, language: Language, workflows: string[]): Write[] {
  const classic = Object.entries(CLASSIC_LAUNCHERS).map(([name, words]) => ({
    path: launcherFile(folder, name),
    text: launcher(words),
  }));
  return [
    ...(workflows.includes('classic') ? classic : []),
    ...(workflows.includes('flow') ? [{ path: `${folder}/${FLOW_FILES.launcher}`, text: flowLauncher(language) }] : []),
  ];
}

function launcher(words: string[]): string {
  return script('launcher.mjs.txt', { words: words.map((word) => `'${word}', `).join('') });
}

function flowLauncher(language: Language): string {
  const advice = Object.entries(REPLACED).map(([word, instead]) => [word, say(language, instead)]);
  return script('workflow-state.mjs.txt', {
    commands: JSON.stringify(FLOW_COMMANDS),
    advice: JSON.stringify(advice),
    refusal: JSON.stringify(say(language, message('launcher-only', { commands: FLOW_COMMANDS.join(', ') }))),
    otherwise: JSON.stringify(say(language, message('launcher-help'))),
    launcher: launcher([]).trimEnd(),
  });
}

function script(name: string, values: Record<string, string>): string {
  const template = fs.readFileSync(contentPath('hosts', name), 'utf8');
  return template.replace(/<(\w+)>/g, (placeholder, key: string) => values[key] ?? placeholder);
}
