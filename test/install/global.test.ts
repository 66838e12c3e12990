import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { project } from '../support/project.ts';

const GLOBAL = ['init', '--scope', 'global', '--platform', 'codex'];

test("with a global install, a project needs only a config, which takes the user's defaults", () => {
  const p = project({ init: false, folder: 'home/project' });
  p.ok(...GLOBAL, '--workflow', 'flow', '--verifier', 'subagent', '--root', 'specs');
  expect(p.git('status', '--porcelain')).toBe('');
  expect(p.run('new', 'a').findings).toMatchObject([{ message: expect.stringContaining('comet init --yes') }]);
  expect(p.ok('init', '--yes').files.sort()).toEqual([
    '.comet/.gitignore',
    '.comet/config.schema.json',
    '.comet/config.yaml',
    '.comet/installed.json',
  ]);
  expect(load(p.read('.comet/config.yaml'))).toMatchObject({
    default_workflow: 'flow',
    native: { artifact_root: 'specs' },
    verifier: { runner: 'subagent' },
  });
});

test('the home folder is never a project, even behind a link', () => {
  const p = project({ init: false, git: false });
  p.ok(...GLOBAL);
  fs.symlinkSync('home', p.file('../link'));
  const inHome = { cwd: '../home', env: { HOME: p.file('../link') } };
  expect(p.run('status', inHome).codes).toEqual(['no-project-yet']);
  expect(p.run('init', inHome).codes).toEqual(['home-not-project']);
  expect(p.run('uninstall', inHome).codes).toEqual(['home-not-project']);
});

test("the user's hook guards a project until the project has its own", () => {
  const p = project().shaped();
  p.ok(...GLOBAL);
  const input = JSON.stringify({
    hook_event_name: 'PreToolUse',
    cwd: p.root,
    tool_name: 'Bash',
    tool_input: { command: 'echo x > src/greet.js' },
  });
  const refusals = (...files) =>
    files.map((file) => {
      const [, ...args] = JSON.parse(p.read(file)).hooks.PreToolUse[0].hooks[0].command.split(' ');
      return p.text(...args, { input }).stdout.includes('deny');
    });
  expect(refusals('../home/.codex/hooks.json')).toEqual([true]);
  p.ok('init', '--platform', 'codex');
  expect(refusals('../home/.codex/hooks.json', '.codex/hooks.json')).toEqual([false, true]);
});

test("OpenCode gets one set of hooks from the user's plugin and the project's", () => {
  const p = project({ init: false, git: false });
  for (const scope of ['global', 'project']) p.ok('init', '--platform', 'opencode', '--scope', scope);
  const plugins = ['../home/.config/opencode', '.opencode'].map((folder) => p.read(`${folder}/plugins/comet.js`));
  p.write({
    'user.mjs': plugins[0],
    'project.mjs': plugins[1],
    'host.mjs': `const host = { directory: process.cwd(), client: {} };
for (const file of ['./user.mjs', './project.mjs']) console.log('tool.execute.before' in (await (await import(file)).Comet(host)));`,
  });
  expect(execFileSync(process.execPath, ['host.mjs'], { cwd: p.root, env: p.env, encoding: 'utf8' })).toBe(
    'true\nfalse\n',
  );
});
