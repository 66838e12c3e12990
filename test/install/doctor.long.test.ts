import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { misspeltKeys } from '../../src/documents/misspelt-keys.ts';
import { PLATFORMS } from '../../src/hosts/platforms.ts';
import { configSchema } from '../../src/store/config.ts';
import { everything } from '../support/clone.ts';
import { COMET, project, REPOSITORY, STATE } from '../support/project.ts';

const CONFIG = '.comet/config.yaml';
const RECORD = '.comet/installed.json';
const SKILL = '.claude/skills/comet/SKILL.md';
const LOADER = 'plugins/comet-harness.mjs';

function installed(platform = 'claude', ...more) {
  const p = project({ init: false, git: false });
  p.ok('init', '--yes', '--platform', platform, ...more);
  return p;
}

/** Each check's results, as "status code". */
function checkup(p, ...args) {
  const result = p.run('doctor', ...args);
  const of = (name) => result.results.filter(({ check }) => check === name);
  expect(result.exitCode).toBe(result.results.some(({ status }) => status === 'fail') ? 65 : 0);
  return {
    ...result,
    of: (name) => of(name).map(({ status, code }) => `${status} ${code}`),
    said: (name) => of(name)[0].message,
  };
}

function program(p, file, script) {
  fs.rmSync(`${p.box}/${file}`, { force: true });
  p.at('.').write({ [file]: `#!/bin/sh\n${script}\n` });
  fs.chmodSync(`${p.box}/${file}`, 0o755);
}

test('a sound project gets a short list on stdout, and nothing is written', () => {
  const p = project().shaped();
  const before = everything(p);
  const { stdout, status } = p.text('doctor');
  expect([status, everything(p)]).toEqual([0, before]);
  expect(stdout).toMatch(/✓ guard +Refused a test write: Claude Code\n/);
  expect(stdout).toMatch(/✓ changes +Sound: greeting\n/);
  expect(stdout.split('\n').length).toBeLessThan(15);
  expect(p.run('status').codes).toContain('hook-unseen');
  expect(fs.readdirSync(p.box).filter((name) => name.startsWith('comet-doctor'))).toEqual([]);
});

test('outside a project it checks the machine, unless a project is asked for', () => {
  const p = project({ init: false, git: false });
  expect(checkup(p)).toMatchObject({ scope: 'global', exitCode: 0 });
  expect(p.run('doctor', '--scope', 'project').codes).toEqual(['no-project']);
  expect(p.run('doctor', 'greeting', '--scope', 'global').codes).toEqual(['doctor-name-global']);
});

test('without git, that is the one failure', () => {
  const p = installed();
  fs.rmSync(`${p.box}/bin/git`);
  const found = checkup(p);
  expect([found.codes, found.of('guard')]).toEqual([['git-missing'], ['pass doctor-guard']]);
  expect(p.text('doctor').stdout).toMatch(/✗ git +git was not found/);
});

test('an old Node fails', () => {
  const p = project({ init: false, git: false });
  p.write({ 'old.cjs': "Object.defineProperty(process.versions, 'node', { value: '20.18.1' });" });
  expect(checkup(p, { env: { NODE_OPTIONS: '--require ./old.cjs' } }).codes).toEqual(['node-old']);
});

test('files that another version installed warn, and an older Comet does not repair them', () => {
  const p = installed();
  const stamp = (version) => p.write({ [RECORD]: JSON.stringify({ ...JSON.parse(p.read(RECORD)), version }) });
  expect(checkup(stamp('0.0.1')).of('comet')).toEqual(['warn installed-by-older']);
  stamp('99.0.0').remove(SKILL);
  expect(checkup(p, '--repair').of('comet')).toEqual(['warn installed-by-newer']);
  expect(p.exists(SKILL)).toBe(false);
});

describe('the config', () => {
  test('when broken is a finding with its line, and hides no other', () => {
    const p = project({ language: 'zh-CN' }).shaped();
    p.write({ [CONFIG]: 'native:\n  language: zh-CN\nchecks: [\n', [STATE]: 'a: [' }).remove(SKILL);
    const found = checkup(p, '--project-root', '.');
    expect(found.findings).toMatchObject([
      { code: 'yaml-invalid', path: CONFIG, line: 4 },
      { code: 'install-missing' },
      { code: 'yaml-invalid', path: STATE },
    ]);
    expect([found.of('files'), found.of('guard')]).toEqual([['fail install-missing'], ['pass doctor-guard']]);
    expect(found.said('guard')).toContain('已拒绝');
  });

  test('has a misspelt key pointed out, with only a warning', () => {
    const p = installed().write({ [CONFIG]: 'native:\n  language: en\n  artefact_root: notes\n' });
    const found = checkup(p);
    expect(found.said('config')).toBe(`${CONFIG}:3: "native.artefact_root" is ignored. Did you mean "artifact_root"?`);
    expect(found.exitCode).toBe(0);
  });

  test.each([
    [{ verifer: {} }, 'verifer verifier'],
    [{ verifier: { runenr: 'auto' } }, 'verifier.runenr runner'],
    [{ hook: { allowPaths: [] } }, 'hook.allowPaths allow_paths'],
    [{ checks: [{ id: 'a' }, { timout: 1 }] }, 'checks.1.timout timeout'],
    [{ memory: { hooks: 1 }, cd: 1, constructor: 1 }, ''],
  ])('%j has the slips "%s"', (data, slips) => {
    expect(
      misspeltKeys(configSchema, data)
        .map(({ key, meant }) => `${key} ${meant}`)
        .join(),
    ).toBe(slips);
  });
});

describe('installed files', () => {
  test('a repair restores what is missing or outdated, and keeps every edit', () => {
    const p = installed('codex');
    const before = p.contents();
    const [skill, edited] = ['comet', 'comet-native'].map((name) => `.agents/skills/${name}/SKILL.md`);
    p.remove(skill);
    p.write({ [edited]: 'Mine.\n', 'AGENTS.md': '# Ours\n' }).edit('.codex/hooks.json', '30', '99');
    const hooks = p.read('.codex/hooks.json');
    const found = checkup(p);
    expect(found.of('files')).toEqual(['fail install-missing', 'warn install-entry-differs', 'warn install-edited']);

    const repaired = checkup(p, ...found.continuation.commandArgs.slice(2));
    expect(repaired.repaired.map(({ path }) => path).sort()).toEqual([skill, 'AGENTS.md']);
    expect(p.contents()).toMatchObject({
      [skill]: before[skill],
      [CONFIG]: before[CONFIG],
      [edited]: 'Mine.\n',
      'AGENTS.md': `# Ours\n\n${before['AGENTS.md']}`,
      '.codex/hooks.json': hooks,
    });
  });

  test('those that Comet wrote and would now write otherwise are outdated', () => {
    const p = installed().edit(CONFIG, 'language: en', 'language: zh-CN');
    expect(checkup(p).of('files')).toEqual(['warn install-outdated']);
    expect(checkup(p, '--repair').of('files')).toEqual(['pass doctor-files']);
    expect(p.read(SKILL)).toMatch(/\p{Script=Han}/u);
  });

  test('settings that cannot be parsed are named and left alone', () => {
    const p = installed().write({ '.claude/settings.json': '{\n"hooks": ' });
    expect(checkup(p, '--repair').findings[0]).toMatchObject({ code: 'json-invalid', line: 2 });
    expect(p.read('.claude/settings.json')).toBe('{\n"hooks": ');
  });

  test('a clone that lacks only the local settings is guarded, and warned', () => {
    const p = installed();
    p.remove('.claude/settings.local.json');
    const found = checkup(p);
    expect([...found.of('files'), ...found.of('guard')]).toEqual(['warn install-local-missing', 'pass doctor-guard']);
  });
});

describe('the guard', () => {
  const hooked = PLATFORMS.filter(({ dialect }) => dialect).map(({ id }) => id);

  test('is proved for every host with no change active, and fails for each when the program does not refuse', () => {
    const p = installed(hooked.join());
    const before = everything(p);
    expect(checkup(p).of('guard')).toEqual(['pass doctor-guard']);
    expect(everything(p)).toEqual(before);
    program(p, 'bin/comet-harness', 'echo broken >&2; exit 2');
    const failed = checkup(p).results.filter(({ code }) => code === 'guard-silent');
    expect(failed.map(({ host }) => host)).toEqual(hooked);
  });

  test.each([
    ['claude', '.claude/settings.json', 'comet-harness hook', 'echo >$HOME.ran; comet-harness hook'],
    ['kiro', '.kiro/hooks/comet.json', 'command -v', 'echo >$HOME.ran; command -v'],
    [
      'opencode',
      '.opencode/plugins/comet.js',
      /$/,
      "(await import('node:fs')).writeFileSync(process.env.HOME + '.ran', '');",
    ],
  ])('an entry for %s that is not exactly ours is never run', (platform, file, from, to) => {
    const p = installed(platform).edit(file, from, to);
    expect(checkup(p).of('guard')).toEqual(['fail guard-altered']);
    expect(p.exists('../home.ran')).toBe(false);
  });

  test("the user's own hooks beside ours are not run either", () => {
    const mine = { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'echo >$HOME.ran' }] }] } };
    const p = project({ git: false, files: { '.claude/settings.json': JSON.stringify(mine) } });
    expect(checkup(p).of('guard')).toEqual(['pass doctor-guard']);
    expect(p.exists('../home.ran')).toBe(false);
  });

  test('a hook that was removed fails, until it is repaired', () => {
    const p = installed('codex').write({ '.codex/hooks.json': '{"hooks": {}} // mine\n' });
    expect(checkup(p).of('guard')).toEqual(['fail guard-absent']);
    expect(checkup(p, '--repair').exitCode).toBe(0);
    expect(p.read('.codex/hooks.json')).toContain('// mine');
  });
});

describe('PATH', () => {
  test("another tool's comet that comes first fails and is not run; a shim of ours passes", () => {
    const p = installed();
    const env = { PATH: `${p.box}/first:${p.env.PATH}` };
    program(p, 'first/comet', 'echo >$HOME.ran');
    expect(checkup(p, { env }).findings).toMatchObject([{ code: 'path-shadowed', path: `${p.box}/first/comet` }]);
    expect(p.exists('../home.ran')).toBe(false);
    expect(checkup(p, { env: { PATH: `${p.env.PATH}:${p.box}/first` } }).of('path')).toEqual(['pass doctor-path']);
    program(p, 'first/comet', 'exec node ../comet-harness/dist/comet.cjs');
    expect(checkup(p, { env }).of('path')).toEqual(['pass doctor-path']);
  });

  test('without comet-harness, only a hook that names this copy still guards', () => {
    const p = installed('codex');
    fs.rmSync(`${p.box}/bin/comet-harness`);
    p.ok('init', '--yes', '--platform', 'claude');
    const found = checkup(p);
    expect([...found.of('path'), ...found.of('guard')]).toEqual([
      'warn not-on-path',
      'pass doctor-guard',
      'fail guard-silent',
    ]);
  });

  test('a copy of another version, or no comet at all, warns', () => {
    const p = project({ init: false, git: false });
    p.at('other').write({ 'package.json': '{"version": "0.0.1"}', 'dist/in-process.cjs': '' });
    fs.copyFileSync(COMET, `${p.box}/other/dist/comet-harness`);
    fs.rmSync(`${p.box}/bin/comet`);
    const found = checkup(p, { env: { PATH: `${p.box}/other/dist:${p.env.PATH}` } });
    expect(found.of('path')).toEqual(['warn path-lacks-comet', 'warn path-other-version']);
  });
});

describe('trust', () => {
  test('is owed until the host has called the hook', () => {
    const p = project().shaped();
    expect(checkup(p).said('trust')).toContain('trust dialog');
    expect(checkup(p).of('trust')).toEqual(['warn trust-unproven']);
    p.refusal('src/greet.js');
    expect(checkup(p).of('trust')).toEqual(['pass doctor-trust-heard']);
  });

  test("is read from the host's own record", () => {
    const p = installed('codex,gemini,copilot');
    const trusted = `[projects."${p.root}"]\ntrust_level = "trusted"\n`;
    const reviewed = `${trusted}[hooks.state."${p.root}/.codex/hooks.json:pre_tool_use:0:0"]\ntrusted_hash = "sha256:0"\n`;
    const given = (codex, gemini, trustedFolders) => {
      p.at('home').write({
        '.codex/config.toml': codex,
        '.gemini/trustedFolders.json': JSON.stringify(gemini),
        '.copilot/config.json': JSON.stringify({ trustedFolders }),
      });
      return Object.fromEntries(
        checkup(p).results.flatMap(({ check, host, code }) => (check === 'trust' ? [[host, code]] : [])),
      );
    };
    const [owed, recorded] = ['trust-folder-owed', 'doctor-trust-recorded'];
    expect(given('', { [p.box]: 'TRUST_FOLDER', [p.root]: 'DO_NOT_TRUST' }, [`${p.root}-2`])).toEqual({
      codex: owed,
      gemini: owed,
      'github-copilot': owed,
    });
    expect(given(reviewed, { [p.box]: 'TRUST_FOLDER' }, [p.root])).toEqual({
      codex: recorded,
      gemini: recorded,
      'github-copilot': recorded,
    });
    expect(given(trusted, {}, 7)).toMatchObject({ codex: 'trust-review-owed', 'github-copilot': 'trust-unproven' });
    expect(given('[', {}, []).codex).toBe('trust-unproven');
  });
});

describe('the dsh bridge', () => {
  test.each([
    ['file-missing', (home) => home.remove(LOADER)],
    ['not-mounted', (home) => home.remove('cordis.patch.yml')],
    ['version-skew', (home) => home.edit(LOADER, /VERSION: .*/, 'VERSION: 0.0.1')],
  ])('%s is repaired', (state, damage) => {
    const p = installed('dsh');
    damage(p.at('home/.dsh'));
    expect(checkup(p).of('bridge')).toEqual([`fail bridge-${state}`]);
    const repaired = checkup(p, '--repair');
    expect([repaired.exitCode, repaired.said('bridge')]).toEqual([
      0,
      expect.stringContaining(p.ok('--version').version),
    ]);
  });

  test("a newer loader and the user's own entry are left alone, and so is a machine without dsh", () => {
    const p = installed('dsh');
    const home = p
      .at('home/.dsh')
      .edit(LOADER, /VERSION: .*/, 'VERSION: 99.0.0')
      .edit('cordis.patch.yml', /$/, '- id: comet-harness\n');
    expect(checkup(p, '--repair').of('bridge')).toEqual([
      'fail bridge-version-skew',
      'fail bridge-duplicate-registration',
    ]);
    home.remove('.');
    expect(checkup(p, '--repair').exitCode).toBe(0);
    expect(home.exists('.')).toBe(false);
  });
});

test('a stale lock warns and is cleared, and a live one is left', () => {
  const p = installed();
  const lock = (name, seconds) => {
    const folder = p.file(`.comet/runtime/locks/${name}.lock`);
    fs.mkdirSync(folder, { recursive: true });
    fs.utimesSync(folder, Date.now() / 1000 + seconds, Date.now() / 1000 + seconds);
  };
  lock('merge', -60);
  lock('isolate', 60);
  expect(checkup(p).of('locks')).toEqual(['warn lock-stale']);
  expect(checkup(p, '--repair').of('locks')).toEqual(['pass doctor-locks']);
  expect(fs.readdirSync(p.file('.comet/runtime/locks'))).toEqual(['isolate.lock']);
});

test("a Flow change's and a protocol's damage are both found", () => {
  const p = project();
  p.write({ '.comet/protocols/bad.yaml': 'nodes: [' });
  p.write({
    '.comet/protocols/review.yaml': fs.readFileSync(`${REPOSITORY}/examples/protocols/translation.yaml`, 'utf8'),
  });
  const states = [
    ['one', 'flow'],
    ['two', 'review'],
  ].map(([name, workflow]) => p.ok('new', name, '--workflow', workflow, '--isolation', 'current').artifacts.statePath);
  expect(checkup(p).of('changes')).toEqual(['pass doctor-changes']);
  for (const state of states) p.write({ [state]: 'a: [' });
  const found = checkup(p);
  expect(found.findings.map(({ path }) => path)).toEqual(states);
  expect(found.of('protocols')).toEqual(['warn protocol-broken']);
});

test("an older tool's guard fails in the project, and warns from the home folder", () => {
  const command = 'node .claude/skills/comet/scripts/comet-hook-router.mjs --platform claude';
  const old = {
    '.claude/settings.local.json': JSON.stringify({
      hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] },
    }),
  };
  const p = installed('codex');
  p.at('home').write(old);
  expect(checkup(p).of('rivals')).toEqual(['warn rival-guard-installed']);
  expect(checkup(p.write(old)).findings).toMatchObject([{ message: expect.stringContaining('rpamis/comet') }]);
});

test('a global installation is checked and repaired, and is proved for a project that relies on it', () => {
  const p = installed('claude,codex,opencode', '--scope', 'global');
  p.at('home').remove(SKILL);
  const found = checkup(p);
  expect([found.scope, found.codes, found.of('guard')]).toEqual(['global', ['install-missing'], ['pass doctor-guard']]);
  p.ok(...found.continuation.commandArgs.slice(1));
  expect(p.at('home').exists(SKILL)).toBe(true);
  p.ok('init', '--yes');
  expect(checkup(p).said('guard')).toContain('Claude Code, Codex, OpenCode');
});

test('a record with a merge conflict fails, and a project with none is told to install', () => {
  const p = installed().edit(RECORD, /^/, '<<<<<<< HEAD\n');
  expect(checkup(p, '--repair').of('files')).toEqual(['fail install-record-damaged']);
  p.remove(RECORD);
  expect(checkup(p).of('files')).toEqual(['warn install-none']);
});

test('a file that cannot be read fails its own check only', () => {
  const p = project().shaped();
  p.remove('.comet/runtime/locks');
  fs.symlinkSync('locks', p.file('.comet/runtime/locks'));
  const found = checkup(p);
  expect([...found.of('locks'), ...found.of('changes')]).toEqual(['fail doctor-stopped', 'pass doctor-changes']);
});

test('a record of the wrong shape, and a config that is a folder, are findings', () => {
  const p = installed().write({ [RECORD]: '{"platforms": 3}' });
  expect(checkup(p).codes).toContain('install-record-damaged');
  p.remove(CONFIG);
  expect(checkup(p.write({ [`${CONFIG}/file`]: '' })).of('config')).toEqual(['fail doctor-stopped']);
});

test("a repair does not put Comet's hook back beside an older tool's", () => {
  const hooks = [{ type: 'command', command: 'node .claude/skills/comet/scripts/comet-hook-router.mjs' }];
  const settings = JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Write|Edit', hooks }] } });
  const p = installed().write({ '.claude/settings.local.json': settings });
  p.remove('.claude/settings.json');
  expect(checkup(p, '--repair').codes).toContain('rival-guard-installed');
  expect([p.exists('.claude/settings.json'), p.read('.claude/settings.local.json')]).toEqual([false, settings]);
});
