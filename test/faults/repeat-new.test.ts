import { expect, test } from 'vitest';
import { ageLocks, killedAt, rewindable } from '../store/kills.ts';
import { project } from '../support/project.ts';

const WAYS = {
  'in place, for a capability': ['--capability', 'greeting'],
  'for Classic': ['--workflow', 'hotfix'],
  "on Flow's branch": ['--workflow', 'flow'],
  'in a worktree': ['--isolation', 'worktree', '--worktree-path', '.worktrees/mine'],
};
const SPEC = { 'docs/comet/specs/greeting/spec.md': '# Greeting\n\nThe app greets.\n' };
const LATE = { before: 'renameSync .*brief.md', code: 'ENOSPC' };

test.for(Object.keys(WAYS))(
  'a repeated new %s answers as if nothing had failed',
  { timeout: 900_000 },
  async (name) => {
    const p = project({ files: SPEC });
    const args = ['new', 'greeting', ...WAYS[name]];
    const { record, reset } = rewindable(p);
    const whole = p.ok(...args, { env: killedAt(p, { record }) });
    const there = p.at(whole.workspace?.root ?? p.root);
    for (const [at, write] of p.read(`${record}/points`).trim().split('\n').entries()) {
      reset();
      // Kills and a full disk take turns, since what a command leaves at one write is much the same.
      const ran = p.text(...args, { env: killedAt(p, { count: at + 1, ...(at % 2 && { code: 'ENOSPC' }) }) });
      if (ran.status === 0) continue;
      for (const each of [p, there]) ageLocks(each);
      expect(p.run(...args), `at ${at + 1}: ${write}`).toEqual(whole);
      expect(there.exists('.comet/runtime/policy.json')).toBe(true);
      await new Promise(setImmediate);
    }
    expect(p.run(...args).exitCode).toBe(73);
  },
);

test('new takes over no change that another request made, or that has moved on', () => {
  const p = project();
  expect(p.run('new', 'greeting', { env: killedAt(p, LATE) }).codes).toEqual(['disk-full']);
  for (const other of Object.values(WAYS)) expect(p.run('new', 'greeting', ...other).codes).toEqual(['change-exists']);
  p.ok('pause', 'greeting', '--choose', 'confirm');
  expect(p.run('new', 'greeting').codes).toEqual(['change-exists']);
});
