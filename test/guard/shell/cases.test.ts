import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import vm from 'node:vm';
import { expect, test } from 'vitest';
import { respond } from '../../../src/guard/respond.ts';
import { readCommand } from '../../../src/guard/shell/read-command.ts';
import { REPOSITORY } from '../../support/project.ts';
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

test('the built reader, which the build rewrites in places, reads every case as the source does', () => {
  const p = sample();
  const dist = path.join(REPOSITORY, 'dist');
  const load = (bundle) => {
    const module = { exports: {} };
    const source = fs.readFileSync(path.join(dist, `${bundle}.cjs`), 'utf8');
    vm.runInThisContext(source)(module, createRequire(import.meta.url), dist, load);
    return module.exports;
  };
  const built = load('shell');
  const options = { cwd: p.root, shell: 'bash' };
  for (const { command } of ['deny', 'allow', 'audit'].flatMap(labelled))
    expect.soft(built.readCommand(command, options), command).toEqual(readCommand(command, options));
});
