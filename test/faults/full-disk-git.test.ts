import { expect, test } from 'vitest';
import { flowProject, NOTES, WORK } from '../flow/support.ts';
import { rewindable } from '../store/kills.ts';
import { archivedIn } from '../support/finish.ts';
import { project } from '../support/project.ts';
import { canMount, onSmallDisk } from './small-disk.ts';

// Git fails in another way for every two pages or so that it gets, at times without a word.
const STEP_KB = Number(process.env.COMET_STEP_KB ?? 8);
const LARGE = { 'src/large.js': `// ${'x'.repeat(20_000)}\n` };

const COMMANDS = {
  'making a branch': () => [project(), ['new', 'greeting', '--isolation', 'branch']],
  'making a worktree': () => [project({ files: LARGE }), ['new', 'greeting', '--isolation', 'worktree']],
  'merging a branch': () => [archivedIn('branch', project(), LARGE).p, ['archive', 'greeting', '--finish', 'merge']],
  'merging a worktree': () => [
    archivedIn('worktree', project(), LARGE).p,
    ['archive', 'greeting', '--finish', 'merge', '--project-root', '.worktrees/greeting'],
  ],
  'handing out a task': () => [flowProject({ files: LARGE }).planning().document('TASK.md'), ['next']],
  'merging a task'() {
    const p = flowProject().executing();
    p.work('T01', { 'src/greet.js': WORK.T01['src/greet.js'] + LARGE['src/large.js'] });
    p.giveBack('T01', ...NOTES);
    return [p, ['next']];
  },
};

test.runIf(canMount).for(Object.keys(COMMANDS))(
  'a disk that fills while %s loses nothing',
  { timeout: 900_000 },
  async (name) => {
    const [p, args] = COMMANDS[name]();
    const { reset } = rewindable(p);
    const outcome = () => ({
      source: Object.entries(p.contents())
        .filter(([file]) => /(?:^|\/)src\//.test(file))
        .map(([file, text]) => [file, text.length])
        .sort(),
      git: [p.git('status', '--porcelain', '--branch'), p.git('log', '--format=%s')],
    });
    reset();
    const { summary } = p.ok(...args);
    const end = outcome();

    for (let free = STEP_KB / 2; ; free += free < 256 ? STEP_KB : 40_000) {
      reset();
      const { status, stdout, stderr } = onSmallDisk(p, free, [...args, '--json']);
      const { error } = JSON.parse(stdout);
      const where = `${free} KB free: ${error?.message}`;
      if (status) {
        expect([status, stderr, error.code], where).toEqual([70, '', 'disk-full']);
        const again = p.run(...args);
        expect(again.summary, `${where} ${again.error?.message}`).toBe(summary);
      }
      expect(outcome(), where).toEqual(end);
      if (!status) break;
      await new Promise(setImmediate);
    }
  },
);
