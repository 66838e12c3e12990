import { expect, test } from 'vitest';
import { respond } from '../../../src/guard/respond.ts';
import { labelled, sample } from './sample.ts';

function inShape() {
  const p = sample({});
  p.ok('new', 'demo');
  p.commit();
  // The hook writes the policy, so that nothing below needs the rest of Comet.
  expect(p.refusal('src/app.ts')).toBeTruthy();
  const refuses = async (command) => {
    const event = { kind: 'tool', call: { paths: [], shell: { command, shell: 'bash' } }, cwd: p.root, session: 's' };
    return (await respond(event, () => expect.unreachable()))?.kind === 'deny';
  };
  return { ...p, refuses };
}

test('every visible write is refused, and each file that it altered is among those read', async () => {
  const p = inShape();
  for (const { command, changes } of labelled('deny')) {
    const { paths } = p.reading(command);
    const unseen = changes.filter((file) => !paths.some((touched) => `${file}/`.startsWith(`${touched}/`)));
    expect.soft({ refused: await p.refuses(command), unseen }, command).toEqual({ refused: true, unseen: [] });
  }
});

test('no harmless command is refused', async () => {
  const p = inShape();
  for (const { command } of labelled('allow')) expect.soft(await p.refuses(command), command).toBe(false);
});

test('a hidden write is refused or left undecided, so that the tree is audited', async () => {
  const p = inShape();
  for (const { command } of labelled('audit'))
    expect.soft(p.reading(command).undecided || (await p.refuses(command)), command).toBe(true);
});
