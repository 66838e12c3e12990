import fs from 'node:fs';
import { expect, test } from 'vitest';
import { readUtterance } from '../../src/documents/utterance.ts';
import { classicProject } from '../support/classic.ts';
import { cloneOf, everything } from '../support/clone.ts';
import { BRIEF, CHANGE, project, SPEC, STATE } from '../support/project.ts';

test.each([
  ['Continue.', 'resume'],
  ['ok, pick it up where we left off', 'resume'],
  ['Can you keep going?', 'resume'],
  ["don't commit yet, just continue", 'resume'],
  ['continue without committing', 'resume'],
  ['resume and do not push', 'resume'],
  ['继续', 'resume'],
  ['先别提交，接着做吧', 'resume'],
  ['恢复上次的工作', 'resume'],
  ['继续做识别功能', 'resume'],
  ['Don’t continue', 'decline'],
  ['continue, but skip the Comet workflow', 'decline'],
  ['fix the typo without comet', 'decline'],
  ['不要继续了', 'decline'],
  ['这次不走流程', 'decline'],
  ['How do I resume a change?', 'question'],
  ['what does csv-export do', 'question'],
  ['为什么不能继续？', 'question'],
  ['commit and push', 'commit'],
  ['提交一下', 'commit'],
  ['add a discontinued flag', 'work'],
  ['实现数据恢复功能', 'work'],
  ['rename resume-upload', 'work'],
  ['', 'work'],
])('%j is %s', (text, intent) => {
  expect(readUtterance(text, ['csv-export', 'resume-upload']).intent).toBe(intent);
});

test.each([
  ['继续ＣＳＶ-export。', ['csv-export']],
  ['continue csv-export-two', []],
  ['not csv-export, resume csv', ['csv']],
])('%j names %j', (text, named) => {
  expect(readUtterance(text, ['csv', 'csv-export']).named).toEqual(named);
});

function probed(p, ...args) {
  const before = everything(p);
  const result = p.ok('resume-probe', ...args);
  expect(everything(p)).toEqual(before);
  return result;
}

test('says what a fresh clone can resume, and what it lacks', () => {
  const p = project().built();
  const clone = cloneOf(p);
  expect(probed(clone, '--stdin', { input: '继续' })).toMatchObject({
    schema_version: 'comet.resume_probe.v2',
    workflow: 'native',
    skill: 'comet-native',
    entrySource: 'project-config',
    action: 'auto_resume',
    changeName: 'greeting',
    phase: 'build',
    nextCommand: '/comet-native',
    confidence: 'high',
    evidence: [{ source: 'user', quote: '继续' }, { source: 'state' }],
    candidates: [{ name: 'greeting', phase: 'build', selected: true }],
    safeToResume: true,
    needsRebuild: true,
    continuation: { commandArgs: ['comet', 'next', 'greeting'] },
  });
  expect(probed(clone, p.root)).toMatchObject({ action: 'auto_resume', needsRebuild: false });
});

test('writes nothing in a folder without git that has lost its runtime data', () => {
  const p = project({ git: false }).passed();
  p.remove('.comet/runtime');
  expect(probed(p).safeToResume).toBe(false);
});

test('leaves alone what is no request to resume', () => {
  const p = project();
  expect(probed(p, '--utterance', 'continue')).toMatchObject({ action: 'none', changeName: null });
  p.confirmed();
  const cases = {
    'already-in-comet-flow': ['--utterance', 'continue', '--already-in-comet-flow'],
    'request-informational': ['--utterance', 'look at greeting', '--no-workflow-work'],
    'request-declined': ['--utterance', 'do not resume'],
    'request-unrelated': ['--utterance', 'update the logo'],
    'commit-only-request': ['--utterance', 'commit this'],
  };
  for (const [reasonCode, args] of Object.entries(cases))
    expect(probed(p, ...args)).toMatchObject({ action: 'out_of_scope', reasonCode, nextCommand: null });
  p.configure({ ambient_resume: false });
  expect(probed(p, '--utterance', 'continue').reasonCode).toBe('ambient-resume-disabled');
});

test.each([
  ['decision-pending', (p) => p.ok('next')],
  ['state-damaged', (p) => p.edit(STATE, 'phase: shape', 'phase: build')],
  ['edits-unclear', (p) => p.write({ 'src/greet.js': '' })],
  ['change-ambiguous', (p) => p.ok('new', 'second') && p.remove('.comet/current-change.json')],
])('asks the user: %s', (reasonCode, alter) => {
  const p = project().shaped();
  alter(p);
  expect(probed(p)).toMatchObject({ action: 'ask_user', reasonCode, nextCommand: null, safeToResume: false });
});

test('a change that is named goes before the selected one', () => {
  const p = classicProject().fixing();
  p.ok('new', 'second');
  expect(probed(p, '--utterance', 'work on greeting')).toMatchObject({
    changeName: 'greeting',
    reasonCode: 'classic-auto-resume',
    nextCommand: '/comet-classic',
  });
});

test('a Flow change is resumed by a skill that is installed', () => {
  const p = project();
  p.ok('new', 'greeting', '--workflow', 'flow');
  expect(probed(p)).toMatchObject({ workflow: 'flow', skill: 'comet', nextCommand: '/comet' });
  expect(p.exists('.claude/skills/comet/SKILL.md')).toBe(true);
});

test('show gives the documents and the state, and no file from outside the project', () => {
  const p = project().confirmed().write({ '../private': 'Not for the project.' });
  fs.symlinkSync(p.file('../private'), p.file(`${CHANGE}/children.yaml`));
  expect(p.ok('native', 'show', 'greeting')).toMatchObject({
    documents: [{ text: BRIEF }, { text: SPEC }],
    state: { phase: 'build', acceptance: [{ id: 'A1' }, { id: 'A2' }] },
  });
  expect(p.text('show').stdout).toContain('The app greets people by name.');
});
