import fs from 'node:fs';
import { expect, test } from 'vitest';
import { ageLocks, killedAt } from '../store/kills.ts';
import { archivedIn, BRANCH, builtIn, withGh, withRemote } from '../support/finish.ts';
import { GOOD_SOURCE, project } from '../support/project.ts';

function passedIn(mode) {
  const built = builtIn(mode, project({ config: { native: { archive_confirmation: 'required' } } }));
  built.w.handOff();
  return built;
}

test.for([
  ['archiving and merging a branch', () => passedIn('branch'), 'merge'],
  ['merging a worktree', () => archivedIn('worktree'), 'merge'],
  ['a pull request', () => archivedIn('branch'), 'pull-request'],
])('%s is finished by repeating it after a kill at any write', { timeout: 900_000 }, async (row, { annotate }) => {
  const [, arrange, way] = row;
  const { p, w } = arrange();
  const [remote, pulls] = [withRemote(p), withGh(p)];
  const args = ['archive', 'greeting', '--finish', way, '--confirmed'];
  const kept = [p.root, remote.root, p.file('../pulls.json')];
  for (const each of kept) fs.cpSync(each, `${each}.start`, { recursive: true });
  let count = 1;
  for (; w.text(...args, { env: killedAt(p, { count }) }).signal; count++) {
    const where = `killed before ${count}`;
    for (const each of [p, w]) ageLocks(each);
    expect(w.run(...args).continuation.disposition, where).toBe('done');
    const [there, branch] = way === 'merge' ? [p, 'main'] : [remote, BRANCH];
    expect(there.git('log', '--format=%s', branch), where).toBe('greeting: Greets by name.\nStart');
    expect(there.git('show', `${branch}:src/greet.js`), where).toBe(GOOD_SOURCE.trim());
    expect([p.git('status', '--porcelain'), w.git('status', '--porcelain')], where).toEqual(['', '']);
    expect([pulls().length, p.packets().length], where).toEqual([way === 'merge' ? 0 : 1, 1]);
    for (const each of kept) {
      fs.rmSync(each, { recursive: true });
      fs.cpSync(`${each}.start`, each, { recursive: true });
    }
    await new Promise(setImmediate);
  }
  expect(count).toBeGreaterThan(10);
  await annotate(`${count - 1} kill points`);
});
