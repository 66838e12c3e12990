import fs from 'node:fs';
import { expect, test } from 'vitest';
import { ageLocks, killedAt } from '../store/kills.ts';
import { BRIEF, CHANGE, project } from '../support/project.ts';
import { useCase } from '../support/use-case.ts';

const creating = (mode) => (p, env) => !p.text('new', 'greeting', '--isolation', mode, { env }).signal;
const underWay = () => project().confirmed().write({ 'docs/design.md': 'Design\n' });

test.for([
  ['a new branch', project, creating('branch'), '.', {}],
  ['a new worktree', project, creating('worktree'), '.worktrees/greeting', {}],
  [
    'a move to a worktree',
    underWay,
    (p, env) => useCase(p, ['worktree', 'docs/design.md'], { env }),
    '.worktrees/greeting',
    { [`${CHANGE}/brief.md`]: BRIEF, 'docs/design.md': 'Design\n' },
  ],
])('%s is finished by repeating it after a kill at any write', { timeout: 900_000 }, async (row, { annotate }) => {
  const [, arrange, run, folder, documents] = row;
  const p = arrange();
  const there = p.at(p.file(folder));
  fs.cpSync(p.root, p.file('../start'), { recursive: true });
  let count = 1;
  for (; !run(p, killedAt(p, { count })); count++) {
    for (const each of [p, there]) ageLocks(each);
    run(p, {});
    expect(there.ok('status', 'greeting').change.status, `killed before ${count}`).toBe('active');
    expect(there.state().workspace).toMatchObject({ change_branch: 'comet/greeting', target_branch: 'main' });
    expect(there.contents()).toMatchObject(documents);
    expect(p.exists(CHANGE)).toBe(folder === '.');
    p.remove('.');
    fs.cpSync(p.file('../start'), p.root, { recursive: true });
    await new Promise(setImmediate);
  }
  expect(count).toBeGreaterThan(10);
  await annotate(`${count - 1} kill points`);
});
