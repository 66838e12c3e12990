import fs from 'node:fs';
import net from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addFlowKit } from '../../src/install/companions/flow-kit.ts';
import { INDEXER, offline, program, publish } from './stand-ins.ts';

/** For what runs in this process. */
function inHomeOf(p) {
  for (const name of ['HOME', 'GIT_CONFIG_NOSYSTEM']) vi.stubEnv(name, p.env[name]);
  onTestFinished(() => void vi.unstubAllEnvs());
}

const CLASSIC = ['init', '--yes', '--workflow', 'classic'];
const statuses = ({ companions }) => companions.map(({ status }) => status);

test('--yes adds no companion, a dry run only names them, and an unknown one is refused', () => {
  const p = offline();
  publish(p, 'obra/superpowers', { 'skills/writing-plans/SKILL.md': 'Plan\n' });
  expect(p.ok(...CLASSIC).companions).toBeUndefined();
  expect(statuses(p.ok(...CLASSIC, '--with', 'superpowers,codegraph', '--codegraph', 'skip', '--dry-run'))).toEqual([
    'planned',
  ]);
  expect(p.exists('.claude/skills/writing-plans')).toBe(false);
  expect(p.run(...CLASSIC, '--with', 'superpower').exitCode).toBe(64);
});

test("OpenSpec's and Superpowers' skills reach each platform, and the user's files stay", () => {
  const mine = { '.claude/skills/brainstorming/SKILL.md': 'Mine\n', 'openspec/AGENTS.md': 'Mine\n' };
  const p = offline({ files: mine });
  const upstream = publish(p, 'obra/superpowers', {
    'skills/writing-plans/SKILL.md': 'Plan\n',
    'skills/brainstorming/SKILL.md': 'Think\n',
  });
  fs.symlinkSync(p.file('README.md'), upstream.file('skills/writing-plans/link'));
  upstream.commit();
  const args = [...CLASSIC, '--platform', 'claude,codex', '--with', 'openspec,superpowers'];
  expect(statuses(p.ok(...args))).toEqual(['installed', 'installed']);
  for (const folder of ['.claude/skills', '.agents/skills']) {
    expect(fs.readdirSync(p.file(`${folder}/writing-plans`))).toEqual(['SKILL.md']);
    expect(p.read(`${folder}/openspec-propose/SKILL.md`)).toContain('name: openspec-propose');
  }
  expect(p.contents()).toMatchObject(mine);
  expect(statuses(p.ok(...args))).toEqual(['present', 'present']);
});

test('offline, each companion warns and leaves nothing, and the workflow starts', () => {
  const p = offline();
  p.ok(...CLASSIC);
  program(p, 'codegraph', `${INDEXER} process.exit(process.argv[2] === 'init' ? 1 : 0);`);
  const before = fs.readdirSync(p.root, { recursive: true });
  const { codes } = p.ok(...CLASSIC, '--with', 'superpowers,codegraph,flow-kit');
  expect(codes).toEqual(Array(3).fill('companion-failed'));
  expect(fs.readdirSync(p.root, { recursive: true })).toEqual(before);
  p.ok('new', 'greeting');
});

test('CodeGraph is installed when missing, and then each workflow names it', () => {
  const p = offline();
  const installed = JSON.stringify(`#!/usr/bin/env node\nconst fs = require('fs');${INDEXER}`);
  program(
    p,
    'npm',
    `if (process.argv.slice(2).join(' ') === 'install --global @colbymchenry/codegraph')
       fs.writeFileSync(process.env.PATH + '/codegraph', ${installed}, { mode: 0o755 });`,
  );
  p.ok('init', '--yes', '--workflow', 'all');
  p.commit();
  const guidance = (name, workflow) => p.ok('new', name, '--workflow', workflow).continuation.instructions;
  expect(guidance('before', 'native')).not.toContain('codegraph');
  expect(statuses(p.ok('init', '--yes', '--codegraph', 'init'))).toEqual(['installed']);
  expect(p.git('status', '--porcelain')).not.toContain('codegraph');
  for (const workflow of ['native', 'classic', 'flow']) {
    p.commit();
    expect(guidance(`in-${workflow}`, workflow)).toContain('codegraph query');
  }
});

function flowKit(p) {
  inHomeOf(p);
  const upstream = publish(p, 'rihebty/flow-kit', { 'GO.md': 'Pinned\n' });
  const commit = upstream.git('rev-parse', 'HEAD');
  upstream.write({ 'GO.md': 'Later\n' }).commit();
  return { url: upstream.root, commit, timeoutMs: 20_000 };
}

test("flow-kit is cloned at its pin, outside git's view and a change's scope, and later only inspected", async () => {
  const p = offline({ init: true }).built();
  const source = flowKit(p);
  expect((await addFlowKit(p.root, source)).status).toBe('installed');
  expect(p.read('flow-kit/GO.md')).toBe('Pinned\n');
  expect(p.git('status', '--porcelain')).not.toMatch(/flow-kit|gitignore/);
  p.handOff();
  expect(JSON.stringify(p.packets()[0].scope)).toContain('src/greet.js');
  expect(JSON.stringify(p.packets()[0].scope)).not.toContain('flow-kit');

  expect((await addFlowKit(p.root, source)).says[0].id).toBe('flow-kit-pinned');
  p.git('-C', 'flow-kit', 'checkout', '-q', 'main');
  expect((await addFlowKit(p.root, source)).says[0].id).toBe('flow-kit-moved');
  expect(p.read('flow-kit/GO.md')).toBe('Later\n');
});

test('a foreign flow-kit folder is skipped', () => {
  const p = offline({ files: { 'flow-kit/notes.md': 'Mine\n' } });
  expect(p.ok('init', '--yes', '--with', 'flow-kit').codes).toEqual(['flow-kit-foreign']);
  expect(fs.readdirSync(p.file('flow-kit'))).toEqual(['notes.md']);
});

test('a server that never answers, or one that lacks the pin, leaves no folder', async () => {
  const p = offline();
  const source = flowKit(p);
  await expect(addFlowKit(p.root, { ...source, commit: 'f'.repeat(40) })).rejects.toThrow('git:');
  const server = net.createServer((socket) => socket.on('error', () => socket.destroy()));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const url = `git://127.0.0.1:${server.address().port}/flow-kit`;
  await expect(addFlowKit(p.root, { ...source, url, timeoutMs: 300 })).rejects.toThrow('ETIMEDOUT');
  expect(p.exists('flow-kit')).toBe(false);
});
