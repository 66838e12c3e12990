import { type Language, say } from '../../content/index.ts';
import type { Report } from '../changes/report.ts';
import { type Message, message } from '../engine/finding.ts';
import { type Acted, act } from './act.ts';
import { setStage } from './stage.ts';
import { story } from './story.ts';

interface Played {
  id: string;
  story: string;
  actions: Acted[];
}

/** Plays the story on the real command and hook, and stops at the first outcome that differs from it. */
export async function runDemo(language: Language): Promise<Report> {
  const stage = await setStage(language);
  const folder = stage.root;
  const scenes: Played[] = [];
  const told = (ending: Message[], data = {}): Report => ({
    summary: message('demo-intro'),
    language,
    details: [...transcript(scenes), ...ending],
    data: { scripted: ['agent', 'user', 'verifier'], folder, ...data, scenes },
  });
  try {
    let changeDir: string | undefined;
    for (const { id, actions } of story(language)) {
      const scene: Played = { id, story: say(language, { id }), actions: [] };
      scenes.push(scene);
      for (const action of actions) {
        const acted = await act(stage, action);
        scene.actions.push(acted);
        changeDir = acted.changeDir ?? changeDir;
        if (acted.outcome === action.expect) continue;
        const params = { action: acted.action, expected: action.expect, actual: acted.outcome, folder };
        return { ...told([]), refused: 'gate', findings: [message('demo-strayed', params)] };
      }
    }
    const report = `${changeDir}/verification.md`;
    return told([message('demo-result', { folder }), message('demo-report', { report }), message('demo-next')], {
      report,
    });
  } finally {
    stage.close();
  }
}

function transcript(scenes: Played[]): Message[] {
  const gap = message('demo-gap');
  const lines = ({ action, output }: Acted): string[] => [
    action,
    ...output.flatMap((text) => text.trim().split('\n')).map((line) => `  ${line}`),
  ];
  return [
    gap,
    ...scenes.flatMap(({ story, actions }, index) => [
      message('demo-scene', { number: index + 1, story }),
      ...actions.flatMap(lines).map((text) => message('demo-line', { text })),
      gap,
    ]),
  ];
}
