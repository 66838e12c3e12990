import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { diffFiles } from '../../src/evidence/diff.ts';
import { newSight } from '../../src/evidence/sight.ts';
import { takeSnapshot } from '../../src/evidence/snapshot.ts';
import { CHANGE, GOOD_SOURCE, project } from '../support/project.ts';

const SOURCE = 'src/greet.js';
const LIST = 'first\n2\n3\n4\n5\n6\n7\n8\nlast\n';

afterEach(() => vi.unstubAllEnvs());

function bare(options = {}) {
  const p = project({ init: false, files: { 'list.txt': LIST }, ...options });
  for (const name of ['HOME', 'GIT_CONFIG_NOSYSTEM']) vi.stubEnv(name, p.env[name]);
  vi.stubEnv('XDG_CONFIG_HOME', p.env.HOME);
  return p;
}

/** Begins a change in the folder. `record` saves the base that it has reached, as a handoff does. */
async function begin(p) {
  let { base } = await takeSnapshot(p.root, null, [CHANGE]);
  const take = () => takeSnapshot(p.root, base, [CHANGE]);
  return {
    async record() {
      ({ base } = await take());
    },
    paths: async () => (await take()).changes.map(({ path }) => path),
    /** All that a fingerprint is made from. */
    async content() {
      const snapshot = await take();
      return [snapshot.base.id, snapshot.changes.map(({ path, to }) => [path, to])];
    },
    /** Each file's added and removed lines. */
    async diff() {
      const { repository, changes } = await take();
      const files = [...(await diffFiles(repository, changes))];
      return Object.fromEntries(files.map(([path, text]) => [path, text.match(/^[+-](?![+-]{2} ).*/gm)]));
    },
  };
}

test('snapshots and diffs leave the contents of .git as they were', async () => {
  const p = bare().write({ [SOURCE]: 'edited\n', 'new.js': 'new\n' });
  const before = p.at('project/.git').contents();
  expect(Object.keys(await (await begin(p)).diff())).toEqual(['new.js', SOURCE]);
  expect(p.at('project/.git').contents()).toEqual(before);
});

test.each(['false', 'true'])(
  'touching, staging, committing, amending and CRLF alter nothing, with autocrlf %s',
  async (autocrlf) => {
    const p = bare({ files: { 'old.bat': 'one\r\ntwo\r\n' } });
    const change = await begin(p);
    p.write({ [SOURCE]: 'one\ntwo\n', 'new.bat': 'one\r\n', 'old.bat': 'one\r\nthree\r\n' });
    const content = await change.content();
    expect(await change.diff()).toMatchObject({ 'old.bat': ['-two', '+three'] });
    for (const step of [
      () => p.git('config', 'core.autocrlf', autocrlf),
      () => fs.utimesSync(p.file('README.md'), 1, 1),
      () => p.write({ [SOURCE]: 'one\r\ntwo\r\n', 'README.md': '# Sample\r\n' }),
      () => p.git('add', '-A'),
      () => p.commit(),
      () => p.git('commit', '-q', '--amend', '-m', 'Reworded'),
    ]) {
      step();
      expect(await change.content(), String(step)).toEqual(content);
    }
  },
);

test('an edit, a deletion, a mode and a link target each alter it', async () => {
  const p = bare();
  const change = await begin(p);
  const seen = [await change.content()];
  for (const step of [
    () => p.write({ [SOURCE]: 'one\n' }),
    () => p.write({ [SOURCE]: 'two\n' }),
    () => fs.chmodSync(p.file(SOURCE), 0o755),
    () => p.remove('list.txt'),
    () => fs.symlinkSync('nowhere', p.file('link')),
    () => [p.remove('link'), fs.symlinkSync('src', p.file('link'))],
  ]) {
    step();
    const content = await change.content();
    expect(seen, String(step)).not.toContainEqual(content);
    seen.push(content);
  }
});

test('an edit of the same size, in the second that the index was written, is seen', async () => {
  const p = bare();
  const change = await begin(p);
  p.git('config', 'core.trustctime', 'false');
  const backdate = (file) => fs.utimesSync(p.file(file), 1e9, 1e9);
  backdate('list.txt');
  p.git('add', '-A');
  p.edit('list.txt', 'first', 'FIRST');
  ['list.txt', '.git/index'].forEach(backdate);
  expect(await change.paths()).toEqual(['list.txt']);
});

test.each(['--assume-unchanged', '--skip-worktree'])('an edit to a file marked %s is seen', async (mark) => {
  const p = bare();
  p.git('update-index', mark, SOURCE);
  expect(await (await begin(p.write({ [SOURCE]: 'hidden\n' }))).paths()).toEqual([SOURCE]);
});

test('files outside a sparse checkout are not deleted, and new ones there are seen', async () => {
  const p = bare();
  p.git('sparse-checkout', 'set', '--cone', '--sparse-index', 'src');
  expect(p.exists('test')).toBe(false);
  expect(await (await begin(p.write({ 'lib/new.js': 'new\n' }))).paths()).toEqual(['lib/new.js']);
});

test('ignored files count only when they are tracked', async () => {
  const p = bare().write({ 'build/kept.js': 'one\n', '.git/info/exclude': 'private.js\n' });
  p.git('add', '-f', 'build/kept.js');
  const change = await begin(p.commit());
  p.write({ 'build/kept.js': 'two\n', 'build/out.js': 'out\n', 'private.js': 'mine\n' });
  expect(await change.paths()).toEqual(['build/kept.js']);
});

test('odd file names keep their own diffs', async () => {
  const p = bare();
  const names = ['a b.js', '问候.js', '"q".js', 'tab\t.js', 'line\n.js', 'back\\n.js', '-rf', ':(x)*', 'x b/y', '\x01'];
  const change = await begin(p);
  p.write(Object.fromEntries(names.map((name, index) => [name, `${index}\rdiff --git a/no b/no\n`])));
  expect(await change.diff()).toEqual(Object.fromEntries(names.map((name, index) => [name, [`+${index}`]])));
});

const PLACES = {
  'a folder without git': () => bare({ git: false }),
  'a folder that the repository around it ignores': () => bare().at('project/build').write({ 'list.txt': LIST }),
  'a subfolder of a monorepo': () => bare({ files: { 'apps/[web]/list.txt': LIST } }).at('project/apps/[web]'),
  'a linked worktree'() {
    const p = bare();
    p.git('worktree', 'add', '-q', '../linked');
    return p.at('linked');
  },
};

test.each(Object.keys(PLACES))('in %s, only its own edits are seen', async (place) => {
  const p = PLACES[place]();
  const change = await begin(p);
  expect(await change.paths()).toEqual([]);
  p.edit('list.txt', 'last', 'end').write({ 'new.js': 'new\n', 'node_modules/x.js': '', '../beside.js': '' });
  expect(await change.diff()).toEqual({ 'list.txt': ['-last', '+end'], 'new.js': ['+new'] });
});

test('in an empty repository every file is new, and the first commit alters nothing', async () => {
  const p = bare({ git: false });
  p.git('init', '-q');
  const change = await begin(p);
  const content = await change.content();
  expect(await change.paths()).toContain(SOURCE);
  p.commit();
  expect(await change.content()).toEqual(content);
});

test.each(['a submodule', 'a linked repository without .gitmodules'])('%s counts by its files', async (kind) => {
  const p = bare();
  // Laid out as `git submodule add` does it, which is a script that needs more programs than tests are given.
  if (kind === 'a submodule') {
    p.write({ '.gitmodules': '[submodule "lib"]\npath = lib\nurl = ./\n' });
    fs.mkdirSync(p.file('.git/modules'));
    p.git('clone', '-q', '--separate-git-dir', '.git/modules/lib', '.', 'lib');
  } else p.git('clone', '-q', '.', 'lib');
  const change = await begin(p.commit());
  expect(await change.paths()).toEqual([]);
  const inner = p.at('project/lib').edit('list.txt', 'last', 'end');
  const content = await change.content();
  for (const repository of [inner, p]) {
    repository.commit();
    expect(await change.content()).toEqual(content);
    expect(await change.diff()).toEqual({ 'lib/list.txt': ['-last', '+end'] });
  }
});

test.each([true, false])('a nested repository with no commit counts by its files (outer git: %s)', async (git) => {
  const p = bare({ git });
  const inner = p.at('project/lib').write({ 'new.js': 'new\n' });
  inner.git('init', '-q');
  const change = await begin(p);
  const content = await change.content();
  expect(await change.diff()).toEqual({ 'lib/new.js': ['+new'] });
  inner.commit();
  expect(await change.content()).toEqual(content);
});

describe('when others have pushed', () => {
  const OWN = { 'list.txt': ['-last', '+mine'], 'own.js': ['+own'] };
  const work = (p) => p.edit('list.txt', 'last', 'mine').write({ 'own.js': 'own\n' });

  function shared(p = bare()) {
    p.git('clone', '-q', '--bare', '.', '../origin');
    p.git('remote', 'add', 'origin', '../origin');
    p.git('fetch', '-q');
    p.git('branch', '-q', '-u', 'origin/main');
    p.git('clone', '-q', '../origin', '../other');
    const other = p.at('other');
    const push = (edit = () => other.edit('list.txt', 'first', 'theirs')) => {
      other.git('pull', '-q');
      edit(other).write({ 'theirs.js': 'theirs\n' }).commit().git('push', '-q');
    };
    return { p, push };
  }

  const WAYS = {
    'a fast-forward under uncommitted work': (p) => work(p).git('pull', '-q', '--rebase', '--autostash'),
    'a merge': (p) => work(p).commit().git('pull', '-q', '--no-rebase'),
    'a rebase': (p) => work(p).commit().git('pull', '-q', '--rebase'),
    'a merge that is committed by hand'(p) {
      work(p).commit().git('pull', '-q', '--no-rebase', '--no-commit');
      p.commit();
    },
    'a rebase and a push'(p) {
      work(p).commit().git('pull', '-q', '--rebase');
      p.git('push', '-q');
    },
    'a merge from a side branch'(p) {
      p.git('switch', '-q', '-c', 'side');
      work(p).commit().git('switch', '-q', 'main');
      p.git('pull', '-q');
      p.git('merge', '-q', 'side');
      p.git('branch', '-q', '-d', 'side');
    },
    'a merge from a worktree that is since removed'(p) {
      p.git('worktree', 'add', '-q', '../side');
      work(p.at('side')).commit();
      p.git('pull', '-q');
      p.git('merge', '-q', 'side');
      p.git('worktree', 'remove', '../side');
      p.git('branch', '-q', '-d', 'side');
    },
  };

  test.each(Object.keys(WAYS))("after %s, the diff is the change's own work and no more", async (way) => {
    const { p, push } = shared();
    const change = await begin(p);
    push();
    WAYS[way](p);
    expect(p.exists('theirs.js')).toBe(true);
    expect(await change.diff()).toEqual(OWN);
    await change.record();
    const content = await change.content();
    p.commit();
    expect(await change.content()).toEqual(content);

    push((other) => other.edit('list.txt', 'theirs', 'theirs again'));
    p.git('pull', '-q', '--no-rebase');
    expect(await change.content()).not.toEqual(content);
    const diff = await change.diff();
    // Their edit on top of the change's own pushed version of a file cannot be told apart from it.
    if (way === 'a rebase and a push') expect(Object.keys(diff)).toEqual(Object.keys(OWN));
    else expect(diff).toEqual(OWN);
  });

  test('own work that comes back squashed stays in scope', async () => {
    const { p, push } = shared();
    const change = await begin(p);
    work(p).commit();
    push(work);
    p.git('pull', '-q', '--no-rebase');
    expect(await change.diff()).toEqual(OWN);
  });

  test("a clone that lacks the base measures from before the change's documents", async () => {
    const p = work(bare())
      .write({ [`${CHANGE}/brief.md`]: 'Brief\n' })
      .commit();
    const { changes } = await takeSnapshot(p.commit().root, { id: '1'.repeat(40), pins: {} }, [CHANGE]);
    expect(changes.map(({ path }) => path)).toEqual([`${CHANGE}/brief.md`, ...Object.keys(OWN)]);
  });

  test('their work is neither an edit made in Shape nor in the packet, but it stales a pass', () => {
    const { p, push } = shared(project({ config: { native: { archive_confirmation: 'required' } } }));
    p.shaped();
    push((other) => other);
    p.git('pull', '-q');
    expect(p.ok('next').continuation.options.map(({ id }) => id)).toEqual(['confirm']);
    p.ok('next', '--choose', 'confirm');
    expect(
      p
        .write({ [SOURCE]: GOOD_SOURCE })
        .commit()
        .handOff().continuation.action,
    ).toBe('confirm-archive');
    push((other) => other.write({ 'later.js': 'later\n' }));
    p.git('pull', '-q', '--rebase', '--autostash');
    expect(p.run('next', '--choose', 'confirm').codes).toContain('evidence-stale-base');
    p.handOff();
    expect(p.packets().map(({ scope }) => scope)).toEqual(Array(2).fill([{ path: SOURCE, status: 'modified' }]));
  });
});

function replaceGit(p, git) {
  const shim = p.at('shim').write({ git });
  fs.chmodSync(shim.file('git'), 0o755);
  vi.stubEnv('REAL_GIT', execSync('command -v git').toString().trim());
  vi.stubEnv('PATH', `${shim.root}:${process.env.PATH}`);
}

test('a file that vanishes while it is being read is no failure', async () => {
  const p = bare();
  const { paths } = await begin(p);
  p.write({ 'kept.txt': 'Stays.\n', 'swap.tmp': 'Goes.\n' });
  const git = '#!/bin/sh\ncase "$*" in *--stdin-paths*) rm -f swap.tmp;; esac\nexec "$REAL_GIT" "$@"\n';
  replaceGit(p, git);
  expect(await paths()).toEqual(['kept.txt']);
});

test("a walk that must be repeated for a vanished file leaves the command's second walk to it", async () => {
  const p = bare().write({ 'kept.txt': 'Stays.\n', 'swap.tmp': 'Goes.\n' });
  const fails = 'rm swap.tmp 2>/dev/null && { echo "fatal: No such file or directory" >&2; exit 128; }';
  const git = `#!/bin/sh\ncase "$*" in *"add -A"*) ${fails};; esac\nexec "$REAL_GIT" "$@"\n`;
  replaceGit(p, git);
  const sight = newSight();
  expect((await takeSnapshot(p.root, null, [], { sight })).changes).toMatchObject([{ path: 'kept.txt' }]);
  expect(sight.walks).toBe(1);
});
