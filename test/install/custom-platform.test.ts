import { expect, test } from 'vitest';
import { findPlatform, platformsNamed } from '../../src/hosts/platforms.ts';
import { project } from '../support/project.ts';

test.each(['', 'git', 'comet', '../x', 'a/b', '.acme', 'Acme'])('"%s" names no custom platform', (name) => {
  expect(findPlatform(`custom:${name}`)).toBeUndefined();
});

test('custom platforms come last and once, whatever else a record holds', () => {
  const ids = platformsNamed(['custom:acme', 7, null, 'codex', 'custom:acme']).map(({ id }) => id);
  expect(ids).toEqual(['codex', 'custom:acme']);
});

test('an agent that is not listed is installed, kept up to date and removed like any other', () => {
  const p = project({ init: false, git: false });
  const skill = '.acme/skills/comet/SKILL.md';
  expect(p.run('init', '--custom-platform', '.acme').codes).toEqual(['custom-platform-name']);

  const { platforms } = p.ok('init', '--custom-platform', 'acme,claude', '--language', 'zh');
  expect(platforms).toEqual(['claude', 'custom:acme']);
  expect(p.read(skill)).toMatch(/\p{Script=Han}/u);
  expect(p.read('AGENTS.md')).toContain('comet');

  p.remove('.acme');
  expect(p.ok('update').files).toContain(skill);
  p.ok('uninstall', '--custom-platform', 'acme');
  expect(['.acme', 'AGENTS.md', '.claude/skills'].map(p.exists)).toEqual([false, false, true]);
});
