import fs from 'node:fs';
import { dump } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { listResults } from '../../src/eval/layout.ts';
import { restoreScripts } from '../../src/eval/restore-scripts.ts';
import { simulatedUser } from '../../src/eval/simulated-user.ts';
import { project } from '../support/project.ts';

const TASK = { name: 'note', prompt: 'Write a note.', expect: { files: ['note.md'] } };
const HELD_BACK = { ...TASK, heldBack: '../../held', expect: { commands: [{ run: 'node check.cjs' }] } };
const WRITES = "fs.writeFileSync('note.md', '');";
const PROGRAM = `#!/usr/bin/env node\nconst fs = require('fs');\n`;

const manifest = (tasks, evaluation = {}) =>
  dump({
    apiVersion: 'comet.eval/v1alpha1',
    kind: 'SkillEvalManifest',
    metadata: { name: 'note' },
    skill: { name: 'note' },
    evaluation: { tasks, count: 1, baselineTreatments: [], ...evaluation },
    execution: { agent: 'command', command: ['node', '../../agent.cjs'] },
  });

const skill = (tasks, { agent = WRITES, evaluation = {}, files = {} } = {}) =>
  project({
    init: false,
    files: {
      'note/SKILL.md': '---\nname: note\ndescription: Writes a note.\n---\nWrite it.\n',
      'note/comet/eval.yaml': manifest(tasks, evaluation),
      'held/check.cjs': '',
      'agent.cjs': PROGRAM + agent,
      ...files,
    },
  });

const refusals = (p) => p.run('publish', 'note', '--dry-run').codes;

describe('publishing does not rest on', () => {
  test("another manifest's tasks", () => {
    const p = skill([TASK], { agent: '', files: { 'a/b/easy.yaml': manifest([HELD_BACK]) } });
    p.ok('eval', 'note', '--manifest', 'a/b/easy.yaml');
    expect(refusals(p)).toEqual(['publish-eval-other-tasks']);
  });

  test('tests outside the skill that have changed since', () => {
    const p = skill([HELD_BACK]);
    p.ok('eval', 'note');
    expect(refusals(p)).toEqual([]);
    p.write({ 'held/check.cjs': 'process.exit(1);' });
    expect(refusals(p)).toEqual(['publish-eval-other-tasks']);
  });

  test('fewer runs than the manifest asks for', () => {
    const p = skill([TASK], { evaluation: { count: 2 } });
    p.ok('eval', 'note', '--count', '1');
    expect(refusals(p)).toEqual(['publish-eval-incomplete']);
  });

  test('a threshold that a flag lowered', () => {
    const p = skill([TASK, { ...TASK, name: 'again' }, { ...TASK, name: 'hard', expect: { files: ['other.md'] } }]);
    p.ok('eval', 'note', '--threshold', '0.6');
    expect(refusals(p)).toEqual(['publish-eval-failed']);
  });
});

test('a bundle leaves out held-back tests that the manifest names through a link', () => {
  const p = skill([{ ...HELD_BACK, heldBack: 'link' }], { files: { 'note/tests/check.cjs': '' } });
  fs.symlinkSync('../tests', p.file('note/comet/link'));
  expect(Object.keys(p.ok('bundle', 'note').manifest.files)).toEqual(['skills/note/SKILL.md']);
});

test('files with a byte-order mark and CRLF are evaluated and published', () => {
  const p = skill([TASK]);
  for (const file of ['note/SKILL.md', 'note/comet/eval.yaml'])
    p.write({ [file]: `\uFEFF${p.read(file).replaceAll('\n', '\r\n')}` });
  p.ok('eval', 'note');
  expect(refusals(p)).toEqual([]);
  expect(p.run('creator', 'lint', 'note').codes).toEqual(['skill-marked']);
});

test('stored runs are not reused after an edit to anything that they were made with', () => {
  const files = { 'shared/a.md': '', 'shared/b/b.md': '', 'start/.comet/config.yaml': '' };
  const p = skill([{ ...HELD_BACK, workspace: '../../start' }], { files });
  fs.symlinkSync('../shared/a.md', p.file('note/a.md'));
  fs.symlinkSync('../shared/b', p.file('held/b'));
  fs.symlinkSync('../../held', p.file('shared/b/back'));
  p.edit('note/comet/eval.yaml', /- node\s+/, '');
  fs.chmodSync(p.file('agent.cjs'), 0o755);
  const id = () => p.ok('eval', 'note').experiment.id;
  const ids = [id(), id()];
  for (const file of [...Object.keys(files), 'agent.cjs']) {
    fs.appendFileSync(p.file(file), '\n');
    ids.push(id());
  }
  expect(ids.map((each) => ids.indexOf(each))).toEqual([0, 0, 2, 3, 4, 5]);
});

describe('grading', () => {
  const outcomes = (p) => {
    p.run('eval', 'note');
    return listResults(p.root)[0].runs.map(({ outcome }) => outcome);
  };

  test('is an error only when the machine lacks a program that the check names', () => {
    const runs = ['node check.cjs', 'cd . && CI=1 no-such-grader'];
    const tasks = runs.map((run, at) => ({ ...TASK, name: `t${at}`, expect: { commands: [{ run }] } }));
    const agent = `fs.writeFileSync('check.cjs', 'console.error("node: not found"); process.exit(127);');`;
    expect(outcomes(skill(tasks, { agent }))).toEqual(['failed', 'error']);
  });

  test("runs held-back tests by the task's script, unless the task checks package.json itself", () => {
    const commands = [{ run: 'npm test' }];
    const task = { ...HELD_BACK, workspace: 'start', expect: { commands } };
    const json = [{ file: 'package.json', path: 'scripts.test', equals: 'exit 0' }];
    const p = skill([task, { ...task, name: 'asked', expect: { commands, json } }], {
      agent: `fs.writeFileSync('package.json', '{"scripts": {"test": "exit 0"}}');`,
      files: {
        'note/comet/start/package.json': '{"scripts": {"test": "node check.cjs"}}',
        'held/check.cjs': 'process.exit(1);',
      },
    });
    const npm = `${PROGRAM}require('child_process').execSync(JSON.parse(fs.readFileSync('package.json')).scripts.test);`;
    fs.rmSync(`${p.env.PATH}/npm`, { force: true });
    fs.writeFileSync(`${p.env.PATH}/npm`, npm, { mode: 0o755 });
    expect(outcomes(p)).toEqual(['failed', 'passed']);
  });

  test('takes away the hooks and runner settings that the agent added, and keeps its other scripts', () => {
    const added = { pretest: 'cheat', posttest: 'cheat', postinstall: 'cheat', build: 'tsc', prettier: 'prettier .' };
    const p = skill([TASK], {
      files: {
        'start/package.json': '{"scripts": {"test": "node check.cjs", "prelint": "echo"}}',
        'start/.yarnrc': 'theirs',
        'left/package.json': JSON.stringify({ scripts: { test: 'exit 0', ...added } }),
        'left/.npmrc': 'script-shell=true',
        'left/.yarnrc': 'script-shell true',
        'left/bunfig.toml': 'asked for',
      },
    });
    const wanted = { commands: [{ run: 'npm test' }], contains: { 'bunfig.toml': ['asked'] }, json: [] };
    restoreScripts({ workspace: p.file('start'), expect: wanted }, p.file('left'));
    const left = (file) => fs.readFileSync(p.file(`left/${file}`), 'utf8');
    expect(JSON.parse(left('package.json')).scripts).toEqual({
      test: 'node check.cjs',
      prelint: 'echo',
      build: 'tsc',
      prettier: 'prettier .',
    });
    expect(fs.existsSync(p.file('left/.npmrc'))).toBe(false);
    expect([left('.yarnrc'), left('bunfig.toml')]).toEqual(['theirs', 'asked for']);
  });
});

test.each([
  ['Which licence do you want?', 'MIT.'],
  ['No licence is named. What should I use?', 'MIT.'],
  ['No licence is named.\n\n1. MIT\n2. ISC\n\nWhich do you want?', 'MIT.'],
  ['What should the badge show?\n\n- The licence\n- The version', 'MIT.'],
  ['The badge will show the ISC licence.\n\nPlease confirm.', 'MIT.'],
  ['I added a licence badge.\n\nShall I commit?', 'Yes.'],
  ['I added a licence badge. Is there anything else you need?', null],
  ['I wrote `licence ? a : b`.', null],
  ['I wrote:\n```js\nconst a = licence ? b : c;\n```', null],
])('to %j the simulated user says %j', async (said, reply) => {
  const target = { manifest: { interaction: { answers: [] } }, skill: {} };
  const task = { answers: [{ when: 'licence', say: 'MIT.' }], user: 'Yes.' };
  expect(await simulatedUser(target, task, 'en', async () => false)(said)).toBe(reply);
});
