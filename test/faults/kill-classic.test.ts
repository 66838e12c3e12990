import fs from 'node:fs';
import { expect, test } from 'vitest';
import { ageLocks, killedAt, sweep } from '../store/kills.ts';
import { classicProject, DOCUMENTS, FOLDER, TASKS } from '../support/classic.ts';

const CONFIRM = ['next', 'greeting', '--choose', 'confirm'];
const HAND_OFF = ['next', 'greeting', '--summary', 'Greets by name.'];
const FOUR_TASKS = { [TASKS]: '- [ ] a1\n- [ ] b1\n- [ ] c1\n- [ ] d1\n' };

/** The moments at which a write takes effect. The archive, like Native's commands, is killed at all the rest too. */
const only = (points) => points.filter(({ write }) => /^(?:rename|rm|rmdir|unlink|appendFile)Sync /.test(write));

function after(p, ...args) {
  p.ok(...args);
  return p;
}

const COMMANDS = {
  new: () => sweep(classicProject(), ['new', 'greeting', '--workflow', 'classic'], { only }),
  'confirming open, with its handoff package': () => sweep(after(classicProject().opened(), 'next'), CONFIRM, { only }),
  'confirming the design': () => sweep(after(classicProject().designing(), 'next'), CONFIRM, { only }),
  'a handoff': () => sweep(classicProject().building().done(), HAND_OFF, { only }),
  'the archive, with its merge and marks': () => sweep(after(classicProject().building().done(), ...HAND_OFF), CONFIRM),
};

for (const [name, run] of Object.entries(COMMANDS)) {
  test(`${name} survives a kill in Classic`, async ({ annotate }) => {
    await annotate(`${await run()} kill points`);
  }, 900_000);
}

test('a move into a worktree after the design is finished by the next command', async ({ annotate }) => {
  const p = classicProject().designing(FOUR_TASKS);
  const { designDocPath } = p.ok('next').artifacts;
  const documents = { ...DOCUMENTS, ...FOUR_TASKS, [designDocPath]: p.read(designDocPath) };
  const there = p.at(p.file('.worktrees/greeting'));
  const move = (env) => p.text('next', 'greeting', '--choose', 'confirm-worktree', { env });
  const reset = () => {
    p.remove('.');
    fs.cpSync(p.file('../start'), p.root, { recursive: true });
  };
  fs.cpSync(p.root, p.file('../start'), { recursive: true });
  fs.mkdirSync(p.file('../record'));
  reset();
  move(killedAt(p, { record: p.file('../record') }));
  const writes = p.read('../record/points').trim().split('\n');
  const points = only(writes.map((write, index) => ({ write, count: index + 1 })));
  expect(points.length).toBeGreaterThan(10);

  for (const { write, count } of points) {
    const where = `killed before ${count}: ${write}`;
    reset();
    expect(move(killedAt(p, { count })).signal, where).toBe('SIGKILL');
    for (const each of [p, there]) ageLocks(each);
    expect(move({}).status, where).not.toBe(70);
    expect(there.ok('status', 'greeting').change, where).toMatchObject({ phase: 'build', status: 'active' });
    expect(there.contents(), where).toMatchObject(documents);
    expect([p.exists(FOLDER), p.exists(designDocPath)], where).toEqual([false, false]);
    await new Promise(setImmediate);
  }
  await annotate(`${points.length} kill points`);
}, 900_000);
