import { spawnSync } from 'node:child_process';
import { dump, load } from 'js-yaml';
import { expect, test } from 'vitest';
import { compareVersions } from '../../src/install/compare-versions.ts';
import { project } from '../support/project.ts';

const LOADER = 'plugins/comet-harness.mjs';
const LIST = 'cordis.patch.yml';
const SKILL = '.agents/skills/flow-comet';
const STAMP = /\/\/ BRIDGE_VERSION: .*/;

function installed(workflow = 'flow') {
  const p = project({ init: false, git: false });
  const { bridge } = p.ok('init', '--workflow', workflow, '--platform', 'dsh');
  return { p, home: p.at('home/.dsh'), bridge };
}
const stamp = (home, version) => home.edit(LOADER, STAMP, `// BRIDGE_VERSION: ${version}`);

test('a fresh installation is healthy, by the command and by the launcher', () => {
  const { p, bridge } = installed();
  expect(p.ok('bridge-check')).toMatchObject({ state: 'healthy', versions: { loader: bridge.to }, codes: [] });
  const launched = spawnSync(process.execPath, [`${SKILL}/scripts/workflow-state.mjs`, 'bridge-check'], {
    cwd: p.root,
    env: p.env,
    encoding: 'utf8',
  });
  expect(launched).toMatchObject({ status: 0, stdout: 'dsh bridge: healthy.\n' });
});

test('the bridge does not apply to a project without dsh, or without Comet', () => {
  const p = project({ init: false, git: false });
  expect(p.ok('bridge-check').state).toBe('not-applicable');
  p.ok('init', '--workflow', 'flow', '--platform', 'codex');
  expect(p.ok('bridge-check').state).toBe('not-applicable');
});

test.each([
  ['no loader', 'file-missing', ({ home }) => home.remove(LOADER)],
  ['no list', 'not-mounted', ({ home }) => home.remove(LIST)],
  ['a block that inserts nothing', 'not-mounted', ({ home }) => home.edit(LIST, /- .*/, '- id: comet-harness')],
  ['a block that names another file', 'not-mounted', ({ home }) => home.edit(LIST, 'plugins/', 'old/')],
  ['an older loader', 'version-skew', ({ home }) => stamp(home, '0.0.1')],
  ['a loader with no stamp', 'version-skew', ({ home }) => home.edit(LOADER, STAMP, '')],
  ['an older project', 'version-skew', ({ p }) => p.write({ [`${SKILL}/INSTALLED_VERSION`]: '0.0.1\n' })],
])('%s is %s, and the command that is offered mends it', (_, state, damage) => {
  const { p, home } = installed();
  damage({ p, home });
  const before = [p.contents(), home.contents()];
  const result = p.run('bridge-check', { cwd: 'src' });
  expect(result).toMatchObject({ exitCode: 1, state, codes: [`bridge-${state}`] });
  expect([p.contents(), home.contents()]).toEqual(before);

  p.ok(...result.continuation.commandArgs.slice(1), { cwd: 'src' });
  expect(p.ok('bridge-check').state).toBe('healthy');
});

test.each(['- insert:\n    - {id: comet-harness, name: x}\n', '- id: comet-harness\n  disabled: !!js true\n'])(
  'the entry %j outside the block is a duplicate, listed with any other fault',
  (entry) => {
    const { p, home } = installed();
    home.write({ [LIST]: home.read(LIST) + entry });
    const result = p.run('bridge-check');
    expect(result).toMatchObject({
      exitCode: 1,
      state: 'duplicate-registration',
      error: { message: expect.stringContaining(home.file(LIST)) },
    });
    expect(result.continuation).toBeUndefined();
    stamp(home, '0.0.1');
    expect(p.run('bridge-check').codes).toEqual(['bridge-version-skew', 'bridge-duplicate-registration']);
  },
);

test('other plugins, comments and a reformatted block are healthy, and YAML that Comet cannot read only warns', () => {
  const { p, home } = installed();
  const block = `# comet:start\n${dump(load(home.read(LIST)))}# comet:end\n`;
  home.write({ [LIST]: `# id: comet-harness\n- id: comet-harness-theme\n${block}` });
  expect(p.ok('bridge-check').codes).toEqual([]);
  home.write({ [LIST]: `- id: !mine a\n${block}` });
  expect(p.ok('bridge-check')).toMatchObject({ state: 'healthy', codes: ['bridge-list-unread'] });
});

test('without Flow, the loader is compared with the Comet that is running', () => {
  const { p, home, bridge } = installed('native');
  expect(p.ok('bridge-check').state).toBe('healthy');
  stamp(home, '99.0.0');
  expect(p.text('bridge-check').stdout).toContain(`at 99.0.0 and this project at ${bridge.to}`);
});

test('an installation says how the loader compares with the one before', () => {
  const { p, home, bridge } = installed();
  expect(bridge).toMatchObject({ change: 'first-install', from: null });
  expect(p.ok('init').bridge.change).toBe('same');
  stamp(home, '0.0.1');
  expect(p.text('init').stdout).toContain(`upgrade from 0.0.1 to ${bridge.to}`);
  stamp(home, '99.0.0');
  expect(p.ok('init').bridge).toEqual({ change: 'downgrade', from: '99.0.0', to: bridge.to });
  home.edit(LOADER, STAMP, '');
  expect(p.ok('init').bridge.change).toBe('upgrade');
});

test('versions are ordered by number, with a preview before its release', () => {
  const ordered = ['0.9.0', '0.10.0-alpha', '0.10.0-rc', '0.10.0-rc.2', '0.10.0-rc.10', '0.10.0', '1.0.0'];
  expect(ordered.toReversed().sort(compareVersions)).toEqual(ordered);
  expect(compareVersions('1.0.0+a-b', '1.0.0')).toBe(0);
});
