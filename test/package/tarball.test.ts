import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, inject, test } from 'vitest';
import { project, REPOSITORY } from '../support/project.ts';

const { version } = JSON.parse(fs.readFileSync(path.join(REPOSITORY, 'package.json'), 'utf8'));
const { bin } = inject('installed');

/** A project whose shell has no way to reach this checkout's build. */
function fresh({ onPath }) {
  const p = project({ init: false });
  for (const name of ['comet', 'comet-harness']) fs.rmSync(path.join(p.env.PATH, name));
  const env = { ...p.env, XDG_CACHE_HOME: p.box, PATH: onPath ? `${bin}:${p.env.PATH}` : p.env.PATH };
  const sh = (command, input) => execFileSync('sh', ['-c', command], { cwd: p.root, env, input, encoding: 'utf8' });
  return { p, sh };
}

test.each(['comet', 'comet-harness', 'fcomet', 'flow-comet'])(
  '%s --version gives the version of the package',
  (name) => {
    expect(fresh({ onPath: true }).sh(`${name} --version`).trim()).toBe(version);
  },
);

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

test('fcomet installs Flow, whose launcher reaches the installed Comet', () => {
  const { p, sh } = fresh({ onPath: true });
  sh('fcomet init --platform all --yes');
  expect(p.read('.claude/skills/flow-comet/INSTALLED_VERSION').trim()).toBe(version);
  expect(sh('node .agents/skills/flow-comet/scripts/workflow-state.mjs bridge-check')).toContain('healthy');
});
