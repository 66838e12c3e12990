import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { URLS } from '../../src/dashboard/api.ts';
import { openReader } from '../../src/dashboard/read/reader.ts';
import { updatesOf } from '../../src/dashboard/server/updates.ts';
import { BRIEF, CHANGE, project } from '../support/project.ts';
import { eventually, serve } from './server-client.ts';

/** Follows the project with polling stopped, so that only a watcher can tell of a write. */
async function watching(p) {
  const reader = openReader(p.root);
  let heard = 0;
  const stop = updatesOf({ ...reader, board: () => new Promise(() => undefined) })(undefined, () => heard++);
  onTestFinished(stop);
  const quiet = async () => {
    for (let before = -1; before !== heard; await sleep(250)) before = heard;
    heard = 0;
  };
  await eventually(() => expect(heard).toBe(1));
  return {
    async hears(write) {
      await quiet();
      write();
      await eventually(() => expect(heard).toBeGreaterThan(0));
    },
    async ignores(write) {
      await quiet();
      write();
      await sleep(250);
      expect(heard).toBe(0);
    },
  };
}

test('a new change, its new folders, and folders that were moved or made again are all watched', async () => {
  const p = project();
  const { hears, ignores } = await watching(p);
  await hears(() => p.ok('new', 'greeting'));
  await hears(() => p.write({ [`${CHANGE}/specs/deep/spec.md`]: '# One\n' }));
  await hears(() => p.write({ [`${CHANGE}/specs/deep/spec.md`]: '# Two\n' }));
  await hears(() => {
    fs.renameSync(p.file('docs'), p.file('../docs'));
    fs.cpSync(p.file('../docs'), p.file('docs'), { recursive: true });
  });
  await hears(() => p.write({ [`${CHANGE}/brief.md`]: BRIEF }));
  await hears(() => p.remove(`${CHANGE}/specs`) ?? p.write({ [`${CHANGE}/specs/deep/spec.md`]: '# Three\n' }));
  await hears(() => p.write({ [`${CHANGE}/specs/deep/spec.md`]: '# Four\n' }));
  await hears(() => p.write({ '.comet/runtime/native/changes/greeting/logs/test.log': 'one' }));
  await hears(() => p.write({ '.comet/runtime/native/changes/greeting/logs/test.log': 'two' }));
  await ignores(() => p.write({ 'node_modules/x/index.js': '', 'src/new.js': '', 'docs/notes.md': '' }));
});

test('a change in a new worktree is watched, and so is a root that the config has moved', async () => {
  const p = project();
  const { hears } = await watching(p);
  await hears(() => p.ok('new', 'greeting', '--isolation', 'worktree'));
  await hears(() => p.write({ [`.worktrees/greeting/${CHANGE}/brief.md`]: BRIEF }));
  await hears(() => p.configure({ native: { artifact_root: 'planning' } }));
  await hears(() => p.write({ 'planning/comet/changes/other/brief.md': BRIEF }));
});

test('a page hears of an edit to the source, which makes the verdict stale', async () => {
  const p = project().passed();
  const server = await serve(p);
  const stream = await server.follow('greeting');
  await stream.hears('evidence');
  expect((await server.json(URLS.evidence('greeting'))).freshness.state).toBe('fresh');
  stream.forget();
  p.write({ 'src/greet.js': 'module.exports = () => "Hi";\n' });
  await stream.hears('evidence');
  const { freshness } = await server.json(URLS.evidence('greeting'));
  expect(freshness).toMatchObject({ state: 'stale', files: ['src/greet.js'] });
});

test.runIf(process.platform === 'linux')('watches do not grow with history, and end with the last page', async () => {
  const p = project().shaped();
  const archive = (count) => {
    for (let n = 0; n < count; n++) {
      p.write({
        [`docs/comet/archive/2025-01-01-old-${n}/specs/a/spec.md`]: '',
        [`.comet/runtime/native/changes/old-${n}/logs/test.log`]: '',
        [`.comet/runtime/snapshots/objects/${n}/blob`]: '',
      });
    }
  };
  archive(1);
  const server = await serve(p);
  const folder = `/proc/${server.child.pid}/fdinfo`;
  const watches = () =>
    fs.readdirSync(folder).flatMap((name) => fs.readFileSync(`${folder}/${name}`, 'utf8').match(/^inotify /gm) ?? [])
      .length;
  expect(await eventually(watches)).toBe(0);

  const [first, second] = [await server.follow(), await server.follow()];
  const few = await eventually(watches);
  expect(few).toBeGreaterThan(0);
  first.close();
  second.forget();
  archive(100);
  await second.hears('views');
  expect(await eventually(watches)).toBe(few);
  second.close();
  await eventually(() => expect(watches()).toBe(0));
});

test('polling tells only of a difference, outlasts a failure, and ends with the page', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const evidence = vi.fn().mockResolvedValue('fresh');
  const heard = [];
  const follow = updatesOf({ evidence, watched: async () => [], board: async () => null });
  const stop = follow('greeting', ({ stale }) => stale === 'evidence' && heard.push(stale));
  const after = async (ms) => (await vi.advanceTimersByTimeAsync(ms)) && heard.length;
  expect(await after(10_000)).toBe(1);
  evidence.mockRejectedValueOnce(new Error('git is busy'));
  expect(await after(10_000)).toBe(3);
  stop();
  evidence.mockClear();
  await after(10_000);
  expect(evidence).not.toHaveBeenCalled();
});
