import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { project, REPOSITORY } from '../support/project.ts';

const { version } = JSON.parse(fs.readFileSync(path.join(REPOSITORY, 'package.json'), 'utf8'));
const prefix = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'comet package ')));
const bin = path.join(prefix, 'bin');

beforeAll(() => {
  const npm = (cwd, ...args) => execFileSync('npm', args, { cwd, stdio: 'pipe' });
  npm(REPOSITORY, 'pack', '--pack-destination', prefix);
  const tarball = path.join(prefix, `comet-harness-${version}.tgz`);
  npm(prefix, 'install', '--global', '--prefix', prefix, '--prefer-offline', tarball);
});
afterAll(() => fs.rmSync(prefix, { recursive: true }));

/** A project whose shell has no way to reach this checkout's build. */
function fresh({ onPath }) {
  const p = project({ init: false });
  for (const name of ['comet', 'comet-harness']) fs.rmSync(path.join(p.env.PATH, name));
  const env = { ...p.env, XDG_CACHE_HOME: p.box, PATH: onPath ? `${bin}:${p.env.PATH}` : p.env.PATH };
  const sh = (command, input) => execFileSync('sh', ['-c', command], { cwd: p.root, env, input, encoding: 'utf8' });
  return { p, sh };
}

test.each(['comet', 'comet-harness'])('%s --version gives the version of the package', (name) => {
  expect(fresh({ onPath: true }).sh(`${name} --version`).trim()).toBe(version);
});

test.each([
  { onPath: true, language: 'en', settings: 'settings.json', reason: /greeting is in shape.*src\/greet\.js/ },
  { onPath: false, language: 'zh-CN', settings: 'settings.local.json', reason: /\p{Script=Han}.*src\/greet\.js/u },
])('the hook, as registered, guards source (on PATH: $onPath, $language)', ({ onPath, language, settings, reason }) => {
  const { p, sh } = fresh({ onPath });
  const comet = onPath ? 'comet' : `'${bin}/comet'`;
  sh(`${comet} init --yes --language ${language}`);
  const [{ command }] = JSON.parse(p.read(`.claude/${settings}`)).hooks.PreToolUse[0].hooks;
  const payload = JSON.stringify({
    hook_event_name: 'PreToolUse',
    cwd: p.root,
    tool_name: 'Write',
    tool_input: { file_path: p.file('src/greet.js'), content: '' },
  });

  expect(sh(command, payload)).toBe('');
  sh(`${comet} new greeting`);
  expect(JSON.parse(sh(command, payload)).hookSpecificOutput).toMatchObject({
    permissionDecision: 'deny',
    permissionDecisionReason: expect.stringMatching(reason),
  });
});
