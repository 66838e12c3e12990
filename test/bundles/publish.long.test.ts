import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { unpackTar } from 'modern-tar';
import { expect, test } from 'vitest';
import { IN_CLAUDE, project } from '../support/project.ts';
import { agreed, evaluate, KIT, skill } from './kit.ts';

const CATALOGUE = '.claude-plugin/marketplace.json';
const bare = (files = { 'tidy/SKILL.md': skill() }) => project({ init: false, git: false, files });

function marketplace(p, files = {}) {
  const repo = p.at('market').write({ 'README.md': '# Market\n', ...files });
  repo.git('init', '-q', '-b', 'main');
  return repo.commit('Start');
}

test('only a whole, passing evaluation of the present content will do', () => {
  const p = bare();
  const codes = () => p.run('publish', 'tidy').codes;
  expect(codes()).toEqual(['publish-unevaluated']);
  for (const [outcomes, more, expected] of [
    [['passed', 'passed'], {}, ['publish-eval-incomplete']],
    [['passed', 'passed', 'error'], {}, ['publish-eval-incomplete']],
    [undefined, { partial: true }, ['publish-eval-incomplete']],
    [['passed', 'passed', 'failed'], {}, ['publish-eval-failed']],
    [['passed', 'failed', 'failed'], { threshold: 0 }, ['publish-eval-failed']],
    [['passed', 'passed', 'failed'], { threshold: 0.6 }, []],
  ]) {
    evaluate(p, 'tidy', outcomes, more);
    expect(codes()).toEqual(expected);
  }
  p.edit('tidy/SKILL.md', 'Sort', 'Shuffle');
  expect(codes()).toEqual(['publish-unevaluated']);
  expect(p.exists('.comet/bundles')).toBe(false);
});

test('the agent cannot approve, and an edit voids what the user approved', () => {
  const p = evaluate(project({ files: KIT }), 'kit/tidy');
  const confirm = () => p.run('publish', 'kit', '--choose', 'confirm', IN_CLAUDE);
  p.userSays('publish it');
  expect(p.ok('publish', 'kit', IN_CLAUDE).continuation.action).toBe('confirm-publish');
  expect(confirm().codes).toEqual(['approval-needs-turn']);
  p.userSays();
  p.edit('kit/style.md', 'sorted', 'short');
  expect(confirm().codes).toEqual(['bundle-not-shown']);
  expect(confirm().codes).toEqual(['approval-needs-turn']);
  expect(p.exists('.comet/bundles')).toBe(false);
  p.userSays();
  const { content } = confirm();
  expect(JSON.parse(p.read('.comet/bundles/kit/1.0.0.json'))).toMatchObject({
    content,
    approval: { provenance: 'user-turn' },
    evaluations: [{ skill: 'tidy', experiment: 'trial', passed: 3, runs: 3 }],
  });
});

test('the store keeps each version once, and installs the newest by name', () => {
  const p = bare();
  const publish = (text) => agreed(evaluate(p.write({ 'tidy/SKILL.md': text }), 'tidy'), 'publish', 'tidy').exitCode;
  expect([publish(skill('tidy', '1.10.0')), publish(skill('tidy', '1.9.0'))]).toEqual([0, 0]);
  evaluate(p.edit('tidy/SKILL.md', 'Sort', 'Shuffle'), 'tidy');
  expect(p.run('publish', 'tidy')).toMatchObject({ exitCode: 73, codes: ['publish-version-taken'] });
  expect(p.ok('bundle', 'install', 'tidy', '--platform', 'claude').version).toBe('1.10.0');
  p.remove('.comet/bundles/tidy/1.9.0.tgz');
  p.ok('bundle', 'tidy', '--out', '.comet/bundles/tidy/1.9.0.tgz');
  expect(p.run('bundle', 'install', 'tidy@1.9.0').codes).toEqual(['bundle-hash-differs']);
});

test('an npm tarball is a package without scripts, which installs as a bundle', async () => {
  const p = evaluate(bare(), 'tidy');
  const { tarball } = agreed(p, 'publish', 'tidy', '--to', 'npm');
  const entries = await unpackTar(gunzipSync(fs.readFileSync(tarball)));
  expect(entries.map(({ header }) => header.name)).toEqual([
    'package/bundle.json',
    'package/package.json',
    'package/skills/tidy/SKILL.md',
  ]);
  expect(Object.keys(JSON.parse(Buffer.from(entries[1].data)))).toEqual(['name', 'version', 'description', 'keywords']);
  const second = p.at('second').write({ 'CLAUDE.md': '' });
  second.ok('bundle', 'install', tarball);
  expect(second.read('.claude/skills/tidy/SKILL.md')).toBe(skill());
});

test('a git repository gets one commit of the plugin, keeps the rest, and is pushed only when asked', () => {
  const p = evaluate(bare(KIT), 'kit/tidy');
  const theirs = '{"name": "market", "owner": {"name": "Us"}, "plugins": [{"name": "other", "source": "./other"}';
  const repo = marketplace(p, { [CATALOGUE]: `${theirs}]}\n` });
  repo.git('init', '-q', '--bare', '../remote.git');
  repo.git('remote', 'add', 'origin', '../remote.git');
  repo.write({ 'staged.md': 'Staged\n', 'README.md': 'Edited\n' }).git('add', 'staged.md');
  const status = repo.git('status', '--porcelain');
  const publish = ['publish', 'kit', '--to', 'git', '--repo', repo.root];

  const { commit, codes } = agreed(p, ...publish);
  expect(codes).toEqual(['publish-plugin-lacks', 'publish-plugin-lacks']);
  expect(repo.git('status', '--porcelain')).toBe(status);
  expect(repo.read(CATALOGUE).startsWith(theirs)).toBe(true);
  expect(JSON.parse(repo.read(CATALOGUE)).plugins[1]).toMatchObject({ name: 'kit', source: './plugins/kit' });
  expect(JSON.parse(repo.git('show', 'HEAD:plugins/kit/.claude-plugin/plugin.json')).version).toBe('1.0.0');
  expect(repo.git('show', 'HEAD:plugins/kit/hooks/hooks.json')).toContain('CLAUDE_PLUGIN_ROOT}/hooks/greet.cjs');
  expect(repo.git('show', 'HEAD:plugins/kit/skills/tidy/SKILL.md')).toBe(skill().trim());
  expect(repo.git('ls-remote', 'origin')).toBe('');
  expect(agreed(p, ...publish, '--push').commit).toBe(commit);
  expect(repo.git('ls-remote', 'origin', 'main')).toContain(commit);
});

test("a repository's history holds its versions, and a new one removes only the old one's files", () => {
  const p = evaluate(bare({ 'tidy/SKILL.md': skill(), 'tidy/old.md': 'Old\n' }), 'tidy');
  const repo = marketplace(p);
  const publish = ['publish', 'tidy', '--to', 'git', '--repo', repo.root];
  agreed(p, ...publish);
  repo.write({ 'plugins/tidy/README.md': 'Ours\n' });
  p.remove('tidy/old.md');
  evaluate(p.write({ 'tidy/SKILL.md': skill('tidy', '2.0.0') }), 'tidy');
  expect(p.run(...publish).codes).toEqual(['publish-repo-dirty']);
  repo.commit();
  agreed(p, ...publish);
  expect(repo.git('ls-files', '*.md').split('\n')).toEqual([
    'README.md',
    'plugins/tidy/README.md',
    'plugins/tidy/skills/tidy/SKILL.md',
  ]);
  expect(JSON.parse(repo.read(CATALOGUE))).toMatchObject({ name: 'market', plugins: [{ version: '2.0.0' }] });
  p.remove('.comet/bundles');
  evaluate(p.write({ 'tidy/SKILL.md': skill() }), 'tidy');
  expect(p.run(...publish).codes).toEqual(['publish-version-taken']);
});

test("a refused commit leaves the repository as it was, and somebody else's plugin is never replaced", () => {
  const p = evaluate(bare(), 'tidy');
  const repo = marketplace(p);
  const publish = ['publish', 'tidy', '--to', 'git', '--repo', repo.root];
  fs.chmodSync(repo.write({ '.git/hooks/pre-commit': '#!/bin/sh\nexit 1\n' }).file('.git/hooks/pre-commit'), 0o755);
  expect(agreed(p, ...publish).codes).toEqual(['publish-commit-failed']);
  expect([repo.git('status', '--porcelain'), repo.exists('plugins')]).toEqual(['', false]);
  repo.remove('.git/hooks/pre-commit');
  repo.write({ 'plugins/tidy/README.md': 'Theirs\n' }).commit();
  expect(p.run(...publish).codes).toEqual(['publish-file-taken']);
  expect(p.run('publish', 'tidy', '--to', 'git', '--repo', 'src').codes).toEqual(['publish-repo-unfit']);
  expect(p.run('publish', 'tidy', '--push').codes).toEqual(['publish-flag-stray']);
});
