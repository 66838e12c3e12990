import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { arrange } from '../../src/hosts/arrange.ts';
import { callsHook } from '../../src/hosts/hook-call.ts';
import { findPlatform, PLATFORMS } from '../../src/hosts/platforms.ts';
import { initProject } from '../../src/install/init.ts';
import { uninstall } from '../../src/install/uninstall.ts';
import { project } from '../support/project.ts';

const REAL = process.env;
afterEach(() => {
  process.env = REAL;
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** A project and a home of its own, with nothing of this machine's environment. */
function sandbox() {
  const p = project({ init: false, git: false, folder: '我的 项目', files: { 'go.mod': '' } });
  fs.mkdirSync(p.env.HOME);
  process.env = { ...p.env };
  // os.homedir() reads the process's own environment, not this object.
  const os = process.getBuiltinModule('node:os');
  vi.spyOn(os, 'homedir').mockReturnValue(p.env.HOME);
  vi.stubGlobal('COMET_VERSION', '1.2.3');
  return p;
}

/** Every file with its bytes, and every folder. */
const tree = (root) =>
  Object.fromEntries(
    fs.readdirSync(root, { recursive: true }).map((name) => {
      const file = path.join(root, name);
      return [name, fs.lstatSync(file).isFile() ? fs.readFileSync(file, 'latin1') : null];
    }),
  );

/** Each file that the platforms share with the user, as somebody else left it. */
function livedIn(rows) {
  const files = rows.flatMap(({ hookSettings, rule, ignores = {}, userPlugin }) => [
    ...hookSettings.map(({ path: file, entries, nested }) => {
      const [event] = Object.keys(entries('x'));
      const events = `"${event}": [\r\n\t\t\t{"hooks": [{"command": "audit"}]}, // 审计\r\n\t\t], "Theirs": [ ]`;
      const hooks = nested ? `"${nested.key}": {${events}}` : events;
      return [
        file,
        `\ufeff// Ours.\r\n{\r\n\t"hooks": {\r\n\t\t${hooks}\r\n\t}, /* a */ "env": {"KEY": "hunter2"} // b\r\n}`,
      ];
    }),
    ...(rule && 'blockIn' in rule ? [[rule.blockIn, '\ufeff# 规则\r\n\r\nBe kind.']] : []),
    ...Object.keys(ignores).map((file) => [file, '# Ours.\nbuild']),
    ...(userPlugin ? [[path.join(userPlugin.folder(), userPlugin.list), '# Ours.\n[] # none\n']] : []),
  ]);
  return { ...Object.fromEntries(files), '.claude/.gitignore': 'mine' };
}

const ROWS = [...PLATFORMS, findPlatform('custom:acme')];
const CASES = [...ROWS.map((row) => [row.id, [row]]), ['all platforms', PLATFORMS]].flatMap(([name, rows]) =>
  ['project', 'global'].map((scope) => [name, scope, rows]),
);

test.each(CASES)('%s, %s: a second init changes nothing, and uninstall restores every byte', async (_, scope, rows) => {
  const p = sandbox();
  const arranged = arrange(rows, scope);
  const isAll = rows.length > 1;
  const options = { scope, platforms: rows.map(({ id }) => id), fallbackLanguage: 'en' };
  // Together, they also start from nothing.
  for (const files of [...(isAll ? [{}] : []), livedIn(arranged)]) {
    p.write(files);
    const before = tree(p.box);
    const install = () =>
      initProject(p.root, { ...options, workflows: isAll ? ['native', 'classic', 'flow'] : ['native'] });
    expect((await install()).findings).toEqual([]);
    for (const { skills, hookSettings } of arranged) {
      expect(p.exists(`${skills}/comet/SKILL.md`)).toBe(true);
      for (const { path: file } of hookSettings) expect(callsHook(p.read(file))).toBe(true);
    }
    if (scope === 'project') expect(p.read('.comet/installed.json')).not.toMatch(/hunter2|comet-test-/);
    const installed = tree(p.box);
    expect((await install()).data).toMatchObject({ files: [], removed: [] });
    expect(tree(p.box)).toEqual(installed);
    expect((await uninstall(p.root, { scope })).findings).toEqual([]);
    expect(tree(p.box)).toEqual(before);
  }
});
