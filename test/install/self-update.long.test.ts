import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { project, REPOSITORY } from '../support/project.ts';

const manifest = (version) => JSON.stringify({ name: 'comet-harness', version, bin: { comet: 'dist/comet.cjs' } });
const lock = (version) => JSON.stringify({ name: 'comet-harness', version, lockfileVersion: 3, packages: { '': {} } });

/** A project, and a repository with a built Comet that depends on nothing, so that npm needs no registry. */
function withOrigin() {
  const p = project({ git: false, files: { 'package.json': '{}' } });
  // npm clones through git's shell scripts.
  for (const tool of ['npm', 'basename', 'sed', 'uname']) {
    const found = process.env.PATH.split(path.delimiter).find((folder) => fs.existsSync(path.join(folder, tool)));
    fs.symlinkSync(path.join(found, tool), path.join(p.env.PATH, tool));
  }
  const env = { ...p.env, npm_config_offline: 'true', npm_config_audit: 'false', npm_config_update_notifier: 'false' };
  const origin = p.at('origin');
  const release = (version) =>
    origin.write({ 'package.json': manifest(version), 'package-lock.json': lock(version) }).commit(version);
  for (const folder of ['dist', 'content', 'schemas'])
    fs.cpSync(path.join(REPOSITORY, folder), origin.file(folder), { recursive: true });
  origin.git('init', '-q', '-b', 'main');
  release('1.0.0');
  const selfUpdate = (copy, ...flags) => {
    const args = [p.file(`${copy}/dist/comet.cjs`), 'update', '--self-update', '--json', ...flags];
    return JSON.parse(spawnSync(process.execPath, args, { cwd: p.root, env, encoding: 'utf8' }).stdout);
  };
  const publish = () => {
    origin.write({ 'content/en/rule.md': 'The new rule.\n' });
    release('2.0.0');
  };
  return { p, env, origin, publish, selfUpdate };
}

const RULE = '.claude/rules/comet-workflow-guard.md';

test('a clone pulls, and the new copy updates the project', () => {
  const { p, origin, publish, selfUpdate } = withOrigin();
  origin.git('clone', '-q', '.', '../clone');
  publish();
  expect(selfUpdate('../clone', '--dry-run').commands[0]).toEqual(['git', 'pull', '--ff-only']);
  expect(p.read('../clone/package.json')).toContain('1.0.0');
  expect(selfUpdate('../clone')).toMatchObject({ exitCode: 0, version: '2.0.0' });
  expect(p.read(RULE)).toBe('The new rule.\n');
  expect(selfUpdate('../origin')).toMatchObject({ exitCode: 65, findings: [{ code: 'self-update-failed' }] });
});

test('a dependency is installed again from the git URL that npm recorded', () => {
  const { p, env, origin, publish, selfUpdate } = withOrigin();
  execFileSync('npm', ['install', '--save-dev', `git+${pathToFileURL(origin.root)}`], { cwd: p.root, env });
  publish();
  expect(selfUpdate('node_modules/comet-harness')).toMatchObject({ exitCode: 0, version: '2.0.0' });
  expect(p.read(RULE)).toMatch(/^The new rule\.\n.*npx --no comet/);
  expect(Object.keys(JSON.parse(p.read('package.json')))).toEqual(['devDependencies']);

  for (const source of ['^1.0.0', 'latest', 'npm:comet-harness@1', undefined]) {
    p.write({ 'package.json': JSON.stringify({ dependencies: { 'comet-harness': source } }) });
    expect(selfUpdate('node_modules/comet-harness', '--dry-run').error.code).toBe('origin-unknown');
  }
});
