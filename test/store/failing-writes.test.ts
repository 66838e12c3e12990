import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { replaceFile } from '../../src/store/replace-file.ts';
import { COMET, project } from '../support/project.ts';
import { killedAt, locks } from './kills.ts';

// `npm run test:faults` has real full and read-only disks, for each workflow.

const inShell = (p, script) =>
  spawnSync('sh', ['-c', script.replace('comet', `node "${COMET}"`)], { cwd: p.root, env: p.env, encoding: 'utf8' });

test("a write that the disk cuts short never replaces the user's file", () => {
  const p = project({ init: false, git: false });
  const home = p.at('home').write({ '.claude/settings.json': JSON.stringify({ mine: 'x'.repeat(200_000) }) });
  const before = home.read('.claude/settings.json');
  const { status, stderr } = inShell(p, 'ulimit -f 128; comet init --yes --scope global --platform claude');
  expect([status, stderr]).toEqual([70, expect.stringMatching(/EFBIG.*settings\.json/)]);
  expect(home.read('.claude/settings.json')).toBe(before);
  expect(fs.readdirSync(home.file('.claude')).filter((name) => name.startsWith('settings'))).toHaveLength(1);
});

test.each(['EINVAL', 'ENOSYS', 'ENOTSUP'])('a file is replaced where setting its owner or mode gives %s', (code) => {
  const p = project({ init: false, git: false });
  onTestFinished(() => void vi.restoreAllMocks());
  for (const call of ['chownSync', 'chmodSync'])
    vi.spyOn(fs, call).mockImplementation(() => {
      throw Object.assign(new Error(code), { code });
    });
  replaceFile(p.file('README.md'), 'New');
  expect(p.read('README.md')).toBe('New');
});

test('a full disk costs a handoff nothing, however often, and held files only a moment', () => {
  const p = project().built();
  for (const before of ['openSync .*test.log', 'writeSync .*test.log']) {
    expect(p.handOff({ env: killedAt(p, { before, code: 'ENOSPC' }) })).toMatchObject({
      exitCode: 70,
      codes: ['disk-full'],
    });
  }
  expect([locks(p), p.state().history]).toEqual([[], []]);
  expect(p.handOff({ env: killedAt(p, { held: 'EBUSY' }) }).change.status).toBe('done');
});

test('output that is closed or full ends without a stack', async () => {
  const p = project();
  const { child, done } = p.start('new', 'greeting');
  child.stdout.destroy();
  await expect(done).rejects.toThrow(SyntaxError);
  expect([child.exitCode, p.state().phase]).toEqual([0, 'shape']);
  expect(inShell(p, 'ulimit -f 0; comet status --json > ../out')).toMatchObject({
    status: 70,
    stderr: expect.stringMatching(/^Comet could not finish\.\n- EFBIG.*stdout.*\n$/),
  });
});
