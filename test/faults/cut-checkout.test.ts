import path from 'node:path';
import { expect, test } from 'vitest';
import { flowProject, NOTES, WORK } from '../flow/support.ts';
import { rewindable } from '../store/kills.ts';
import { archivedIn } from '../support/finish.ts';
import { project } from '../support/project.ts';
import { canMount, onSmallDisk } from './small-disk.ts';

const long = (word) => `// ${word.repeat(10_000)}\n`;
const BEFORE = { 'src/large.js': long('old '), 'src/notes.txt': long('notes ') };
const AFTER = { 'src/large.js': long('new '), 'src/made.js': long('made ') };
const EDIT = { 'src/notes.txt': long('not committed ') };
const FINISH = ['archive', 'greeting', '--finish', 'merge'];
/** More than Comet asks for before it lets git begin. */
const FREE_KB = 40_000;

const COMMANDS = {
  'starting a branch from another'() {
    const p = project({ files: AFTER });
    p.git('branch', 'release');
    p.remove('src/made.js');
    p.write(BEFORE).commit();
    return [p, ['new', 'greeting', '--isolation', 'branch', '--target-branch', 'release']];
  },
  'merging a branch': () => [archivedIn('branch', project({ files: BEFORE }), AFTER).p, FINISH],
  "making a merge commit beside the user's edit"() {
    const { p } = archivedIn('worktree', project({ files: BEFORE }), AFTER);
    p.write({ 'src/other.js': long('other ') }).commit();
    return [p.write(EDIT), [...FINISH, '--project-root', '.worktrees/greeting']];
  },
  'landing a task'() {
    const p = flowProject({ files: { 'src/greet.js': long('old ') } }).executing();
    p.work('T01', { 'src/greet.js': WORK.T01['src/greet.js'] + long('new ') });
    p.giveBack('T01', ...NOTES);
    return [p, ['next']];
  },
};

/** Stands for another program, which takes all but 16 KB of the small disk just as git writes its Nth file in the project. */
function fillingAt(p) {
  const [script, left] = ['fill.sh', 'left'].map((name) => path.join(p.box, name));
  p.write({
    '.git/info/attributes': 'src/* filter=fill\n',
    [script]: `PATH='${process.env.PATH}'
if [ "$TMPDIR" = '${p.box}/disk/tmp' ] && [ "$(pwd -P)" = '${p.root}' ]; then
  n=$(($(cat '${left}') - 1)); echo $n > '${left}'
  if [ $n = 0 ]; then cat /dev/zero > "$TMPDIR/filler" 2> /dev/null; truncate -s -16K "$TMPDIR/filler"; fi
fi
exec cat
`,
  }).git('config', 'filter.fill.smudge', `sh '${script}'`);
  return (count) => p.write({ [left]: String(count) });
}

const source = (p) => Object.entries(p.contents()).filter(([file]) => /(?:^|\/)src\//.test(file));
const outcome = (p) => ({
  source: Object.fromEntries(source(p).map(([file, text]) => [file, `${text.slice(-20)} ${text.length}`])),
  git: [p.git('status', '--porcelain', '--branch'), p.git('log', '--topo-order', '--format=%s')],
});

test.runIf(canMount).for(Object.keys(COMMANDS))(
  'files that git cut short while %s are put right by the repeat',
  { timeout: 900_000 },
  async (name) => {
    const [p, args] = COMMANDS[name]();
    const fillAt = fillingAt(p);
    const { reset } = rewindable(p);
    reset();
    const { summary } = p.ok(...args);
    const end = outcome(p);
    let cuts = 0;
    for (let count = 1; ; count++) {
      reset();
      fillAt(count);
      const { status, stdout } = onSmallDisk(p, FREE_KB, [...args, '--json']);
      if (!status) break;
      expect.soft([status, JSON.parse(stdout).error.code], `file ${count}: ${stdout}`).toEqual([70, 'disk-full']);
      cuts += source(p).filter(([, text]) => text.length % 4096 === 0).length;
      const again = p.run(...args);
      expect.soft(again.summary, `file ${count}: ${again.error?.message}`).toBe(summary);
      expect.soft(outcome(p), `file ${count}`).toEqual(end);
      await new Promise(setImmediate);
    }
    expect(outcome(p)).toEqual(end);
    expect(cuts).toBeGreaterThan(0);
  },
);

test.runIf(canMount)('an edit that the user has made since is not taken for a cut file', () => {
  const [p, args] = COMMANDS["making a merge commit beside the user's edit"]();
  fillingAt(p)(2);
  expect(onSmallDisk(p, FREE_KB, args).status).toBe(70);
  const mine = { 'src/large.js': 'x'.repeat(4096), 'src/made.js': AFTER['src/made.js'].slice(0, 100) };
  expect(p.write(mine).run(...args).codes).toEqual(['finish-target-dirty']);
  expect(p.contents()).toMatchObject({ ...mine, ...EDIT });
});
