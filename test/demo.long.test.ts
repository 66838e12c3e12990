import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { IN_CLAUDE, project, REPOSITORY } from './support/project.ts';

test('the demo goes through a refused write, a failing test, a repair and an archive, whoever calls it', () => {
  const p = project({ init: false });
  const before = p.contents();
  for (const name of ['comet', 'comet-harness', 'node']) p.remove(`../bin/${name}`);
  p.write({ '../home/.gitconfig': '[commit]\ngpgsign = true\n', '../home/.config/git/ignore': '*.cjs\n' });
  const env = { ...IN_CLAUDE.env, GIT_DIR: p.file('.git'), GIT_AUTHOR_NAME: '', COMET_LANGUAGE: 'zh-CN' };
  const { folder, report, scenes, scripted } = p.ok('demo', '--language', 'en', { env });
  const said = (id) => scenes.find((scene) => scene.id === id).actions.flatMap(({ output }) => output);
  const sample = p.at(folder);

  expect(scripted).toEqual(['agent', 'user', 'verifier']);
  expect(said('demo-refused-write').join()).toContain('src/split.cjs');
  expect(said('demo-failing-test').join()).toContain('333,333,333 ≠ 334,333,333');
  expect(sample.state(report.replace('verification.md', 'comet-state.yaml'))).toMatchObject({
    status: 'done',
    language: 'en',
    checks: [{ id: 'test', status: 'passed' }],
    acceptance: [{ result: 'passed' }, { result: 'passed' }],
  });
  expect(sample.read(report)).toContain('A scripted Verifier');
  expect(sample.exists('docs/comet/specs/bills/spec.md')).toBe(true);
  expect(p.contents()).toEqual(before);
});

test('the transcript says what is scripted and where the result is, in Chinese too', () => {
  const { stdout, stderr, status } = project({ init: false, git: false }).text('demo', '--language', 'zh-CN');

  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout.split('\n')[0]).toContain('由脚本扮演');
  expect(stdout).toContain('1000 分由 3 人分摊');
  const [folder, report] = [/项目位于 (.+)/, /验证报告是 (.+)/].map((line) => stdout.match(line)[1]);
  expect(fs.readFileSync(path.join(folder, report), 'utf8')).toContain('没有模型参与');
});

test('the demo fails when a step does not go as the story says', () => {
  const p = project({ init: false, git: false });
  for (const part of ['dist', 'content', 'schemas'])
    fs.cpSync(path.join(REPOSITORY, part), p.file(part), { recursive: true });
  p.write({ 'content/demo/agent/repair.cjs': 'module.exports = () => [];\n' });
  const { stdout, status } = spawnSync(process.execPath, [p.file('dist/comet.cjs'), 'demo', '--json'], { env: p.env });

  expect(status).toBe(65);
  expect(JSON.parse(stdout).error).toMatchObject({
    code: 'demo-strayed',
    message: expect.stringContaining('expected exit 0, archive, done and got exit 65'),
  });
});
