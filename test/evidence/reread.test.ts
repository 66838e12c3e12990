import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { newSight } from '../../src/evidence/sight.ts';
import { takeSnapshot } from '../../src/evidence/snapshot.ts';
import { project } from '../support/project.ts';

afterEach(() => vi.unstubAllEnvs());

const PATHS = ['a', 'a/b', 'src', 'src/greet.js', 'src/*.js', "it's\nadd '中 文", 'build/ignored', 'inner/file'];

/** Makes room for a file, whatever was at its path or above it. */
function cleared(p, file) {
  const folder = p.file(path.dirname(file));
  if (!fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) fs.rmSync(folder, { force: true });
  fs.mkdirSync(folder, { recursive: true });
  fs.rmSync(p.file(file), { recursive: true, force: true });
  return p.file(file);
}

const EDITS = [
  (p, file, n) => fs.writeFileSync(cleared(p, file), `${n}\n`),
  (p, file, n) => fs.writeFileSync(cleared(p, file), `${n}\r\n`, { mode: 0o755 }),
  (p, file) => fs.symlinkSync(p.file('test'), cleared(p, file)),
  cleared,
];
const BOOKKEEPING = [
  (p) => p.git('add', '-A'),
  (p) => p.commit(),
  (p, n) =>
    p.git(
      'update-index',
      '--assume-unchanged',
      p
        .git('ls-files', '-z')
        .split('\0')
        .at(n % 4),
    ),
];
const edit = fc.tuple(fc.constantFrom(...EDITS), fc.constantFrom(...PATHS), fc.nat(9));

test.each([4, 9, 16, 23])('reading named paths again gives what a walk would, against any base (%i)', async (seed) => {
  const p = project({ init: false });
  for (const name of ['HOME', 'GIT_CONFIG_NOSYSTEM']) vi.stubEnv(name, p.env[name]);
  vi.stubEnv('XDG_CONFIG_HOME', p.env.HOME);
  const inner = p.at('project/inner').write({ file: 'inside\n' });
  inner.git('init', '-q');
  inner.commit();
  const { base } = await takeSnapshot(p.root, null, []);
  const story = fc.tuple(fc.array(edit, { maxLength: 3 }), fc.nat(30), fc.array(edit, { maxLength: 3 }));
  for (const [earlier, n, later] of fc.sample(story, { seed, numRuns: 6, unbiased: true })) {
    BOOKKEEPING[n % 3](p, n);
    for (const [apply, file, text] of earlier) apply(p, file, text);
    const sight = newSight();
    await takeSnapshot(p.root, base, [], { sight });
    for (const [apply, file, text] of later) {
      apply(p, file, text);
      sight.named.add(file.startsWith('inner/') ? file : file.split('/')[0]);
    }
    const against = n % 2 ? base : null;
    const { changes, unseen } = await takeSnapshot(p.root, against, []);
    p.write({ 'unnamed.js': '' });
    expect(await takeSnapshot(p.root, against, [], { sight })).toMatchObject({ changes, unseen });
    expect(sight.walks).toBe(1);
    p.remove('unnamed.js');
  }
});

test('a mark that is set after the walk hides no edit of a named file', async () => {
  const p = project({ init: false });
  const sight = newSight();
  const { base } = await takeSnapshot(p.root, null, [], { sight });
  p.git('update-index', '--assume-unchanged', 'src/greet.js');
  p.write({ 'src/greet.js': 'Edited\n' });
  sight.named.add('src/greet.js');
  const { changes } = await takeSnapshot(p.root, base, [], { sight });
  expect(changes.map((change) => change.path)).toEqual(['src/greet.js']);
});
