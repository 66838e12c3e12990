import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { withProjectCopy } from '../../src/evidence/project-copy.ts';
import { takeSnapshot } from '../../src/evidence/snapshot.ts';
import { eventually } from '../store/held.ts';
import { CHANGE, project, REPOSITORY } from '../support/project.ts';
import { runApart } from './apart.ts';

const SOURCE = 'src/greet.js';
const [OLD, NEW] = ["module.exports = 'old';\n", "module.exports = 'new';\n"];
const json = JSON.stringify;

afterEach(() => vi.unstubAllEnvs());

function bare(options = {}) {
  const p = project({ init: false, ...options });
  for (const name of ['HOME', 'GIT_CONFIG_NOSYSTEM', 'TMPDIR']) vi.stubEnv(name, p.env[name]);
  vi.stubEnv('XDG_CONFIG_HOME', p.env.HOME);
  for (const name of ['PYTHONPATH', 'NODE_PATH', 'VIRTUAL_ENV', 'CONDA_PREFIX']) vi.stubEnv(name, undefined);
  return p;
}

/** Notes the base. The result gives `use` a copy, with the changes reverted that `which` picks. */
async function begin(p) {
  const { base } = await takeSnapshot(p.root, null, [CHANGE]);
  return async (use, which = () => true) => {
    const snapshot = await takeSnapshot(p.root, base, [CHANGE]);
    const reverted = snapshot.changes.filter((change) => which(change.path));
    return withProjectCopy(p.root, snapshot, reverted, async ({ root, env }) =>
      use({ ...p.at(root), env, sh: (command) => sh(p, command, root, env) }),
    );
  };
}

function sh(p, command, cwd = p.root, more = {}) {
  const env = { ...p.env, PATH: process.env.PATH, NO_COLOR: '1', npm_config_update_notifier: 'false', ...more };
  const { stdout, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: 'utf8' });
  return (stdout + stderr).trim();
}

function links(p, all) {
  for (const [file, target] of Object.entries(all)) {
    fs.mkdirSync(path.dirname(p.file(file)), { recursive: true });
    fs.rmSync(p.file(file), { force: true });
    fs.symlinkSync(target, p.file(file));
  }
}

const copies = (p) => fs.readdirSync(p.box).filter((name) => name.startsWith('comet-copy-'));

test.each([true, false])('reverting everything gives the base, and disturbs nothing (git: %s)', async (git) => {
  const bytes = Buffer.from([0, 255, 13, 10, 128]);
  const files = { 'logo.bin': bytes, 'run.sh': '', 'was-file': 'file', 'was-folder/a': 'a', '问 "候".txt': 'hi' };
  const p = bare({ git, files });
  fs.chmodSync(p.file('run.sh'), 0o755);
  if (git) p.commit();
  const base = p.contents();
  const inCopy = await begin(p);
  for (const gone of ['was-file', 'was-folder', '问 "候".txt']) p.remove(gone);
  fs.chmodSync(p.file('run.sh'), 0o644);
  p.write({ 'logo.bin': 'x', 'was-file/b': 'b', 'was-folder': 'c', 'new/deep/d': 'd', 'build/out.js': NEW });
  const before = p.contents(/^\.comet\/runtime/);
  await inCopy((copy) => {
    expect(copy.contents()).toEqual(base);
    expect(fs.readFileSync(copy.file('logo.bin'))).toEqual(bytes);
    expect([fs.statSync(copy.file('run.sh')).mode & 0o100, copy.exists('new')]).toEqual([0o100, false]);
    copy.write({ 'README.md': 'written by a check' });
  });
  expect([p.contents(/^\.comet\/runtime/), copies(p)]).toEqual([before, []]);
});

test('what is not reverted is as it is now, with ignored settings and without a repository', async () => {
  const p = bare({ files: { [SOURCE]: OLD, '.gitignore': '.env*\n', 'gone.txt': '' } });
  const inCopy = await begin(p);
  p.write({ [SOURCE]: NEW, 'test/new.js': 'new', '.env': 'A=1', 'src/.env.local': 'B=2' }).remove('gone.txt');
  p.at('.').git('init', '-q');
  await inCopy(
    (copy) => {
      expect(copy.contents()).toEqual({ ...p.contents(/^\.(?:git|comet)\//), [SOURCE]: OLD });
      expect(copy.sh('git status')).toContain('not a git repository');
    },
    (file) => file === SOURCE,
  );
});

test('earlier versions pass through the checkout filters', async () => {
  const p = bare({ files: { '.gitattributes': '*.bat eol=crlf\n', 'a.bat': 'one\r\n' } });
  const inCopy = await begin(p);
  p.write({ 'a.bat': 'two\r\n' });
  expect(await inCopy((copy) => copy.read('a.bat'))).toBe('one\r\n');
});

test('a project in a subfolder comes with its whole repository, submodules too', async () => {
  const top = bare({ files: { 'app/main.js': OLD, 'shared.js': 'shared' } });
  const library = top.at('library').write({ 'a.js': OLD, 'b.js': 'b', '.gitignore': 'out\n' });
  library.git('init', '-q');
  library.commit();
  sh(top, `git -c protocol.file.allow=always submodule add -q "${library.root}" app/library`);
  top.commit();
  const p = top.at('project/app');
  const inCopy = await begin(p);
  p.write({ 'main.js': NEW, 'library/a.js': NEW, 'library/new.js': NEW, 'library/out': '' });
  await inCopy((copy) => {
    expect(copy.read('../shared.js')).toBe('shared');
    const expected = { 'main.js': OLD, 'library/a.js': OLD, 'library/b.js': 'b', 'library/.gitignore': 'out\n' };
    expect(copy.contents()).toEqual(expected);
  });
});

test('links into the project lead into the copy, and others lead where they did', async () => {
  const p = bare({ files: { [SOURCE]: OLD, '../outside.txt': 'outside' } });
  const inward = { relative: SOURCE, absolute: p.file(SOURCE), around: `../project/${SOURCE}`, moved: p.file(SOURCE) };
  links(p, { ...inward, out: '../outside.txt', dangling: 'nothing', loop: 'loop', '../alias': 'project' });
  links(p, { aliased: p.file(`../alias/${SOURCE}`) });
  const inCopy = await begin(p.commit());
  links(p.write({ [SOURCE]: NEW }), { moved: 'README.md' });
  await inCopy((copy) => {
    expect([...Object.keys(inward), 'aliased', 'out'].map(copy.read)).toEqual([...Array(5).fill(OLD), 'outside']);
    expect(['relative', 'dangling'].map((name) => fs.readlinkSync(copy.file(name)))).toEqual([SOURCE, 'nothing']);
  });
});

test('in an npm workspace, Vitest, commands and plugins all see the reverted package', async () => {
  const p = bare({
    files: {
      'package.json': json({ workspaces: ['packages/*'], scripts: { test: 'vitest run --maxWorkers 1' } }),
      'vitest.config.mjs': 'export default {};',
      'packages/lib/package.json': json({ name: '@acme/lib', version: '1.0.0', bin: { say: 'say.js' } }),
      'packages/lib/index.js': OLD,
      'packages/lib/say.js': "#!/usr/bin/env node\nconsole.log(require('./index.js'));\n",
      'packages/app/package.json': json({ name: 'app', version: '1.0.0', dependencies: { '@acme/lib': '1.0.0' } }),
    },
  });
  expect(sh(p, 'npm install --offline --no-audit --no-fund')).toContain('added 2 packages');
  links(p, {
    'node_modules/vitest': path.join(REPOSITORY, 'node_modules/vitest'),
    'node_modules/.bin/vitest': '../vitest/vitest.mjs',
  });
  p.write({
    'node_modules/.cache/built': NEW,
    'node_modules/plain/index.js': '',
    'node_modules/plugin/package.json': json({ peerDependencies: { '@acme/lib': '*' } }),
    'node_modules/plugin/index.js': "module.exports = require('@acme/lib');",
    'node_modules/@other/preset/package.json': json({ dependencies: { plugin: '*' } }),
    'node_modules/@other/preset/index.js': "module.exports = require('plugin');",
  });
  const inCopy = await begin(p.commit());
  p.write({
    'packages/lib/index.js': NEW,
    'packages/app/a.test.mjs':
      "import { test, expect } from 'vitest'; import lib from '@acme/lib'; test('new', () => expect(lib).toBe('new'));",
  });
  const installed = () => sh(p, 'find node_modules');
  const before = installed();
  const commands = `node_modules/.bin/say; node -p "require('@other/preset')"`;
  await inCopy(
    (copy) => {
      expect(copy.sh('npm test')).toContain("expected 'old' to be 'new'");
      expect(copy.sh(commands)).toBe('old\nold');
      expect(fs.realpathSync(copy.file('node_modules/plain'))).toBe(p.file('node_modules/plain'));
      expect(copy.exists('node_modules/.cache')).toBe(false);
    },
    (file) => !file.includes('.test.'),
  );
  expect(
    await inCopy(
      (copy) => copy.sh('npm test'),
      () => false,
    ),
  ).toMatch(/Tests +1 passed/);
  expect([installed(), sh(p, commands)]).toEqual([before, 'new\nnew']);
});

test("in pnpm's layout, launchers, hoisted packages and peers all lead into the copy", async () => {
  const p = bare({ files: { 'lib/index.js': OLD, 'app/package.json': '{}' } });
  const store = 'node_modules/.pnpm';
  p.write({
    [`${store}/tool@1.0.0/node_modules/tool/cli.js`]: "console.log(require('part'));",
    [`${store}/part@1.0.0/node_modules/part/index.js`]: "module.exports = 'part';",
    [`${store}/@x+plugin@1.0.0_lib/node_modules/@x/plugin/index.js`]: "module.exports = require('lib');",
    'app/node_modules/.bin/tool': '#!/bin/sh\nexec node "$(dirname "$0")/../tool/cli.js"\n',
    'app/node_modules/.bin/hoisted': `#!/bin/sh\nNODE_PATH="${p.file(store)}/node_modules" node -p "require('lib')"\n`,
  });
  for (const name of ['tool', 'hoisted']) fs.chmodSync(p.file(`app/node_modules/.bin/${name}`), 0o755);
  links(p, {
    [`${store}/tool@1.0.0/node_modules/part`]: '../../part@1.0.0/node_modules/part',
    [`${store}/@x+plugin@1.0.0_lib/node_modules/lib`]: '../../../../lib',
    [`${store}/node_modules/lib`]: '../../../lib',
    'app/node_modules/tool': `../../${store}/tool@1.0.0/node_modules/tool`,
    'app/node_modules/@x/plugin': `../../../${store}/@x+plugin@1.0.0_lib/node_modules/@x/plugin`,
    'app/node_modules/lib': '../../lib',
  });
  const inCopy = await begin(p);
  p.write({ 'lib/index.js': NEW });
  vi.stubEnv('PATH', `${p.file('app/node_modules/.bin')}:${process.env.PATH}`);
  const commands = `tool; hoisted; cd app; node -p "require('lib') + require('@x/plugin')"`;
  expect([sh(p, commands), await inCopy((copy) => copy.sh(commands))]).toEqual([
    'part\nnew\nnewnew',
    'part\nold\noldold',
  ]);
});

test.skipIf(spawnSync('python3', ['-V']).error)("an editable install resolves to the copy's source", async () => {
  const files = {
    '.gitignore': '.venv\n__pycache__\n',
    'code/one.py': 'x = "old"',
    'more/two/__init__.py': 'x = "old"',
  };
  const python = execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();
  const p = bare({ files });
  sh(p, `"${python}" -m venv --without-pip .venv`);
  const site = sh(p, '.venv/bin/python -c "import site; print(site.getsitepackages()[0])"');
  p.write({
    [`${site}/one.pth`]: `${p.file('code')}\n`,
    [`${site}/__editable___two_finder.py`]: `MAPPING: dict[str, str] = {'two': '${p.file('more/two')}'}\n`,
    [`${site}/dependency.py`]: 'x = "there"',
  });
  const inCopy = await begin(p);
  p.write({ 'code/one.py': 'x = "new"', 'more/two/__init__.py': 'x = "new"' });
  const command = '.venv/bin/python -c "import one, two, dependency; print(one.x, two.x, dependency.x)"';
  expect(await inCopy((copy) => copy.sh(command))).toBe('old old there');
});

test('with no environment to read, Python gets the usual source folders', async () => {
  const p = bare({ files: { 'pyproject.toml': '', 'flat/setup.py': '' } });
  await (await begin(p))((copy) => expect(copy.env.PYTHONPATH).toBe(`${copy.file('flat')}:${copy.file('src')}`));
});

test("vendored packages are linked, but not Composer's loader or what git tracks", async () => {
  const p = bare({ files: { '.gitignore': '/vendor/\nruby/vendor/bundle\n', 'ruby/vendor/own.rb': OLD } });
  const [copied, linked] = [
    ['vendor/autoload.php', 'vendor/composer/autoload_psr4.php'],
    ['vendor/acme/log/a.php', 'ruby/vendor/bundle/a.rb'],
  ];
  const inCopy = await begin(p.write(Object.fromEntries([...copied, ...linked].map((file) => [file, '']))));
  p.write({ 'ruby/vendor/own.rb': NEW });
  await inCopy((copy) => {
    const real = (files) => files.map((file) => fs.realpathSync(copy.file(file)));
    expect([real(copied), real(linked)]).toEqual([copied.map(copy.file), linked.map(p.file)]);
    expect(copy.read('ruby/vendor/own.rb')).toBe(OLD);
  });
});

test('the copy is removed after an exception', async () => {
  const p = bare();
  const inCopy = await begin(p);
  await expect(inCopy(() => Promise.reject(new Error(`${copies(p).length} copy`)))).rejects.toThrow('1 copy');
  expect(copies(p)).toEqual([]);
});

async function heldCopy(p) {
  const apart = runApart(
    p,
    `import { withProjectCopy } from './evidence/project-copy.ts';
    import { takeSnapshot } from './evidence/snapshot.ts';
    const hold = () => new Promise((resolve) => { require('fs').writeFileSync('using', ''); setTimeout(resolve, 60000); });
    takeSnapshot(process.cwd(), null, []).then((snapshot) => withProjectCopy(process.cwd(), snapshot, [], hold));`,
  );
  await eventually(() => p.exists('using')).toBe(true);
  expect(copies(p)).toHaveLength(1);
  return apart;
}

test.each(['SIGINT', 'SIGTERM'])('%s removes the copy, and not what it links to', async (signal) => {
  const p = bare({ files: { 'node_modules/a/index.js': OLD } });
  const { child, ended } = await heldCopy(p);
  child.kill(signal);
  expect([await ended, copies(p), p.read('node_modules/a/index.js')]).toEqual([signal, [], OLD]);
});

test("a later run clears a killed run's copy, once its heartbeat has been silent", async () => {
  const p = bare();
  const { child, ended } = await heldCopy(p);
  child.kill('SIGKILL');
  await ended;
  const inCopy = await begin(p);
  await inCopy(() => null);
  expect(copies(p)).toHaveLength(1);
  fs.utimesSync(path.join(p.box, copies(p)[0]), 1000, 1000);
  await inCopy(() => null);
  expect(copies(p)).toEqual([]);
});
