import fs from 'node:fs';
import path from 'node:path';
import { dump } from 'js-yaml';
import { describe, expect, test, vi } from 'vitest';
import { contentHash } from '../../src/eval/content-hash.ts';
import { listResults } from '../../src/eval/layout.ts';
import { BRIEF, project, SPEC } from '../support/project.ts';

const AGENT = path.join(import.meta.dirname, 'harness-agent.cjs');
const MANIFEST = 'badge/comet/eval.yaml';
const BADGE = {
  name: 'badge',
  prompt: 'Add a badge.',
  workspace: 'start',
  expect: { contains: { 'README.md': ['MIT'] } },
};
const HELD_BACK = {
  ...BADGE,
  heldBack: 'secret',
  solution: 'answer',
  expect: { commands: [{ run: 'node tests/mit.cjs' }] },
};
const ONCE = ['--count', '1', '--treatment', 'badge'];

/** A skill, in a folder that is no Comet project, whose manifest names the scripted agent. */
function skill(tasks = [BADGE], more = {}) {
  const manifest = {
    apiVersion: 'comet.eval/v1alpha1',
    kind: 'SkillEvalManifest',
    metadata: { name: 'badge' },
    skill: { name: 'badge' },
    evaluation: { tasks, count: 2 },
    execution: { agent: 'command', command: ['node', AGENT] },
    ...more,
  };
  const p = project({
    init: false,
    files: {
      'badge/SKILL.md': '---\nname: badge\ndescription: Adds a badge.\n---\n',
      [MANIFEST]: dump(manifest, { skipInvalid: true }),
      'badge/comet/start/README.md': '# App\n',
      'badge/comet/start/data.json': '{"a": [{"b": 1}]}',
      'badge/comet/secret/tests/mit.cjs':
        "require('assert').match(require('fs').readFileSync('README.md', 'utf8'), /MIT/);",
      'badge/comet/answer/README.md': 'MIT\n',
    },
  });
  const log = path.join(p.box, 'calls.jsonl');
  p.env.CALLS = log;
  fs.writeFileSync(log, '');
  return {
    ...p,
    calls: () =>
      fs
        .readFileSync(log, 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    runs: () => listResults(p.root)[0]?.runs ?? [],
  };
}

describe('an experiment', () => {
  test('runs each task with the skill and without, in copies outside the project, and says so first', () => {
    const p = skill();
    const { stdout, stderr, status } = p.text('eval', 'badge', '--json');
    expect([status, stderr]).toEqual([0, expect.stringContaining('Agent runs to start: 4')]);
    expect(JSON.parse(stdout).experiment.skill).toEqual({ name: 'badge', hash: contentHash(p.file('badge')) });
    expect(p.runs().map((run) => `${run.treatment} ${run.outcome}`)).toEqual([
      'CONTROL failed',
      'badge passed',
      'CONTROL failed',
      'badge passed',
    ]);
    expect(p.runs()[1]).toMatchObject({
      tokens: { input: 100, output: 10 },
      costUsd: 0.25,
      turns: 1,
      attribution: null,
    });
    const folders = new Set(p.calls().map(({ cwd }) => cwd));
    expect([...folders].filter((cwd) => !cwd.startsWith(p.root) && !fs.existsSync(cwd))).toHaveLength(4);
    expect(p.git('status', '--porcelain')).toBe('');
  });

  test('shows the agent no manifest, held-back test or solution, not even through a link', () => {
    const p = skill([HELD_BACK]);
    fs.symlinkSync('comet/secret', p.file('badge/notes'));
    p.ok('eval', 'badge/SKILL.md', '--count', '1');
    const seen = p.calls().flatMap(({ files }) => files);
    expect(seen).toContain('.agents/skills/badge/SKILL.md');
    expect(seen.join()).not.toMatch(/eval\.yaml|mit\.cjs|answer|notes/);
    expect(p.runs().map(({ checks }) => checks[0])).toMatchObject([
      { kind: 'held-back', passed: false, detail: expect.stringContaining('AssertionError') },
      { kind: 'held-back', passed: true },
    ]);
  });

  test('goes on after a kill with only the runs that are left', async () => {
    const p = skill();
    const { child, done } = p.start('eval', 'badge', '--parallel', '1', { env: { HANG_FROM: '3' } });
    await vi.waitFor(() => expect(p.calls()).toHaveLength(3), { timeout: 20_000 });
    expect(p.run('eval', 'badge').codes).toEqual(['eval-running']);
    child.kill('SIGKILL');
    await done;
    expect(p.runs()).toHaveLength(2);
    expect(p.ok('eval', 'badge').complete).toBe(true);
    expect(p.calls()).toHaveLength(5);
  });

  test('is made again only when it is asked to be, or the skill has changed', () => {
    const p = skill();
    const id = (...more) => p.ok('eval', 'badge', ...ONCE, ...more).experiment.id;
    const first = id();
    expect([id(), p.calls().length]).toEqual([first, 1]);
    expect([id('--fresh'), p.calls().length]).toEqual([first, 2]);
    p.write({ 'badge/notes.md': 'More.\n' });
    expect(id()).not.toBe(first);
  });

  test('makes no run with a skill that was edited after its hash was taken', () => {
    const p = skill();
    p.run('eval', 'badge', '--count', '1', '--parallel', '1', { env: { EDIT: p.file('badge/SKILL.md') } });
    expect(p.runs()[1]).toMatchObject({ treatment: 'badge', outcome: 'error', attribution: { cause: 'setup' } });
  });

  test('gives the same report from shards on other clones as from one machine', () => {
    const p = skill([BADGE, { ...HELD_BACK, name: 'held' }, { ...BADGE, name: 'third' }]);
    const flags = ['--count', '1'];
    const whole = p.ok('eval', 'badge', ...flags);
    const clone = (name) => {
      p.git('clone', '-q', '.', path.join(p.box, name));
      return p.at(name);
    };
    const joined = clone('joined');
    clone('shards/1').ok('eval', 'badge', ...flags, '--shard', '1/2', '--threshold', '1');
    expect(joined.run('eval', '--merge', '../shards')).toMatchObject({ exitCode: 1, codes: ['eval-merge-incomplete'] });
    clone('shards/2').ok('eval', 'badge', ...flags, '--shard', '2/2');
    expect(p.calls()).toHaveLength(12);
    const merged = joined.ok('eval', '--merge', '../shards');
    const timeless = (value) =>
      JSON.parse(JSON.stringify(value, (key, part) => (/startedAt|durationMs|threshold/.test(key) ? undefined : part)));
    expect(timeless(merged)).toEqual(timeless(whole));
    expect(timeless(listResults(joined.root))).toEqual(timeless(listResults(p.root)));
    p.ok('eval', 'badge', ...ONCE, '--task', 'badge');
    expect(joined.run('eval', '--merge', p.root).codes).toEqual(['eval-merge-mixed']);
  });

  test('writes the same reports, byte for byte, when the same runs are merged from parts', () => {
    const p = skill();
    const { experimentDir, json, markdown, html } = p.ok('eval', 'badge', '--html').artifacts;
    for (const [part, others] of [
      ['a', /\+1\.json|summary/],
      ['b', /\+2\.json|summary/],
    ])
      fs.cpSync(p.file(experimentDir), path.join(p.box, 'parts', part), {
        recursive: true,
        filter: (file) => !others.test(file),
      });
    const joined = p.at('parts');
    joined.ok('eval', '--merge', '.', '--html');
    for (const file of [json, markdown, html]) expect(joined.read(file)).toBe(p.read(file));
  });

  test('exits with 65 below the threshold, which the control is not held to', () => {
    const p = skill([BADGE, { ...BADGE, name: 'hard', expect: { files: ['LICENSE'] } }]);
    p.ok('eval', 'badge', '--count', '1', '--threshold', '0.5');
    expect(p.run('eval', 'badge', '--count', '1', '--threshold', '0.6')).toMatchObject({
      exitCode: 65,
      codes: ['eval-below-threshold'],
    });
  });

  test('installs a workflow, and puts Comet on its PATH', () => {
    const p = skill();
    fs.rmSync(path.join(p.env.PATH, 'comet'));
    p.ok('eval', 'workflows', '--manifest', MANIFEST, '--count', '1');
    expect(p.runs().map((run) => `${run.treatment} ${run.outcome}`)).toEqual([
      'CONTROL failed',
      'native passed',
      'classic passed',
    ]);
    expect(p.runs()[1].transcript[1].text).toContain('licence');
    expect(p.calls().filter(({ files }) => files.includes('.agents/skills/comet/SKILL.md'))).toHaveLength(2);
  });

  test('stores no secret and no path of this machine', () => {
    const p = skill([{ ...BADGE, prompt: 'leak' }]);
    const env = { MY_API_KEY: 'hunter2hunter2' };
    p.ok(
      'eval',
      'badge',
      ...ONCE,
      '--base-url',
      'http://me:opensesame@127.0.0.1/',
      '--agent-command',
      `node ${AGENT} --token abracadabra`,
      { env },
    );
    expect(p.runs()[0].transcript[1].text).toBe('[redacted] in ./a and ~/b');
    const stored = Object.values(p.contents(/^(?!\.comet\/eval)/)).join();
    for (const secret of ['hunter2', 'opensesame', 'abracadabra', p.box, import.meta.dirname])
      expect(stored).not.toContain(secret);
  });
});

describe('limits', () => {
  test.each([
    [['--max-cost', '0.5'], {}, 'eval-cost-cap', 2],
    [['--max-tokens', '100'], { NO_COST: '1' }, 'eval-token-cap', 1],
    [['--max-cost', '9'], { NO_COST: '1' }, 'eval-cost-unknown', 1],
    [[], { OFFLINE: '1' }, 'eval-errors-in-a-row', 3],
  ])('%j with %j stops with %s', (flags, env, code, made) => {
    const p = skill();
    const { exitCode, codes } = p.run('eval', 'badge', '--parallel', '1', ...flags, { env });
    expect([exitCode, codes[0], p.calls().length]).toEqual([1, code, made]);
  });

  test('an agent that runs out of time has failed, even with its work done', () => {
    const p = skill([{ ...BADGE, prompt: 'hang', timeout: 1 }]);
    p.ok('eval', 'badge', ...ONCE);
    expect(p.runs()).toMatchObject([{ outcome: 'failed', attribution: { cause: 'timeout' } }]);
  });

  test('an unreachable model is an error, not a failure, and its run is made again', () => {
    const p = skill();
    const args = ['eval', 'badge', ...ONCE, '--threshold', '1'];
    expect(p.run(...args, { env: { OFFLINE: '1' } })).toMatchObject({
      exitCode: 1,
      codes: ['eval-incomplete', 'eval-error'],
    });
    expect(p.runs()).toMatchObject([{ outcome: 'error', attribution: { cause: 'agent' } }]);
    p.ok(...args);
  });

  test("a grader that is not installed is an error, but a script that the agent never wrote is the agent's failure", () => {
    const running = (name, run) => ({ ...BADGE, name, expect: { commands: [{ run }] } });
    const p = skill([running('tool', 'pytest -q'), running('script', './build.sh')]);
    p.run('eval', 'badge', ...ONCE);
    expect(p.runs().map(({ outcome, attribution }) => `${outcome} ${attribution.cause}`)).toEqual([
      'error grader',
      'failed checks',
    ]);
  });
});

describe('graders', () => {
  test('judge files, contents and JSON values', () => {
    const json = [
      ['$.a[0].b', 1],
      ['a.0', { b: 2 }],
      ['a.c', null],
    ].map(([path, equals]) => ({ file: 'data.json', path, equals }));
    const checks = {
      files: ['README.md', 'no'],
      absent: ['no', 'data.json'],
      contains: { no: ['x'] },
      lacks: { 'README.md': ['GPL', 'MIT'] },
      json,
    };
    const p = skill([{ ...BADGE, expect: checks }]);
    p.ok('eval', 'badge', ...ONCE);
    expect(p.runs()[0].checks.map(({ passed, detail }) => passed || detail)).toEqual([
      ...[true, 'There is no such file.', true, 'The file is there.', 'There is no such file.'],
      ...[true, 'The file has this text.', true, 'The value is {"b":1}.', 'There is no such value.'],
    ]);
  });

  test('held-back tests replace a link that the agent left, and never follow it', () => {
    const p = skill([{ ...HELD_BACK, prompt: 'link' }]);
    p.ok('eval', 'badge', ...ONCE, { env: { OUTSIDE: p.file('src') } });
    expect(p.exists('src/mit.cjs')).toBe(false);
    expect(p.runs()[0].checks[0].detail).toContain('AssertionError');
  });

  test('a rubric is judged only by a named judge, sees no held-back test, and decides nothing', () => {
    const p = skill([{ ...HELD_BACK, rubric: ['Reads well'] }]);
    expect(p.text('eval', 'badge', ...ONCE).stderr).toContain('Rubrics are left out');
    const args = ['eval', 'badge', ...ONCE, '--judge-model', 'scripted'];
    p.ok(...args);
    const asked = p.calls().filter(({ kind }) => kind === 'judge');
    expect(asked).toMatchObject([{ prompt: expect.stringContaining('+MIT') }]);
    expect(asked[0].prompt).not.toMatch(/mit\.cjs|SKILL/);
    expect(p.runs()).toMatchObject([
      { outcome: 'passed', checks: [{}, { kind: 'rubric', passed: false }], judge: { costUsd: 0.25 } },
    ]);
    expect(p.ok(...args, '--fresh', { env: { JUDGE: 'Fine!' } }).codes).toEqual(['eval-unjudged']);
  });

  test('--check-tasks finds a task that passes untouched, and a solution that fails', () => {
    const p = skill([
      HELD_BACK,
      { ...BADGE, name: 'idle', expect: { files: ['README.md'] } },
      { ...BADGE, name: 'wrong', solution: 'secret' },
    ]);
    expect(p.run('eval', 'badge', '--check-tasks').codes).toEqual(['eval-passes-untouched', 'eval-solution-fails']);
    expect(p.calls()).toEqual([]);
  });
});

describe('the simulated user', () => {
  const ASKING = { ...BADGE, prompt: 'ask', answers: [{ when: 'licen[cs]e', say: 'It is MIT.' }] };

  test('gives its scripted answer, agrees to the rest, and stops when nothing is asked', () => {
    const p = skill([ASKING]);
    p.ok('eval', 'badge', ...ONCE);
    expect(p.calls().map(({ prompt, session }) => [prompt.slice(0, 3), session !== null])).toEqual([
      ['ask', false],
      ['It ', true],
      ['Yes', true],
    ]);
    expect(p.runs()).toMatchObject([{ outcome: 'passed', turns: 3, costUsd: 0.75, tokens: { input: 300 } }]);
  });

  test('tells nothing to an agent that does not ask', () => {
    const p = skill([{ ...BADGE, answers: [{ when: 'Done', say: 'It is MIT.' }] }]);
    p.ok('eval', 'badge', ...ONCE);
    expect(p.calls()).toHaveLength(1);
  });

  test('answers a workflow that waits, however the agent words it', () => {
    const p = skill();
    p.write({ 'badge/comet/start/src/greet.js': '' });
    p.edit(MANIFEST, /$/, 'interaction: {maxTurns: 2}\n');
    p.ok('eval', 'native', '--manifest', MANIFEST, '--count', '1', '--treatment', 'native', { env: { BRIEF, SPEC } });
    expect(p.runs()[0].transcript.slice(1, 3)).toMatchObject([
      { text: 'The brief is ready.' },
      { role: 'user', text: expect.stringMatching(/^Yes/) },
    ]);
  });

  test('gives up at maxTurns', () => {
    const p = skill([ASKING], { interaction: { maxTurns: 2 } });
    p.ok('eval', 'badge', ...ONCE);
    expect(p.runs()).toMatchObject([{ outcome: 'failed', turns: 2, attribution: { cause: 'turn-limit' } }]);
  });
});

describe('before anything is spent', () => {
  test('--collect counts the runs, needs no agent and writes nothing', () => {
    const p = skill([BADGE], { execution: undefined });
    expect(p.ok('eval', MANIFEST, '--collect')).toMatchObject({
      tasks: ['badge'],
      treatments: ['CONTROL', 'badge'],
      runs: 4,
    });
    expect(p.ok('eval', 'workflows', '--collect').runs).toBe(16 * 3 * 3);
    expect(p.ok('eval', 'flow', '--collect', '--quick')).toMatchObject({ treatments: ['CONTROL', 'flow'], count: 1 });
    expect(p.exists('.comet')).toBe(false);
  });

  test('an agent is not picked for being on PATH', () => {
    const p = skill([BADGE], { execution: undefined });
    fs.writeFileSync(path.join(p.env.PATH, 'claude'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
    expect(p.run('eval', 'badge')).toMatchObject({ exitCode: 64, codes: ['eval-agent-needed'] });
  });

  test('a fault in the manifest is shown with its line', () => {
    const p = skill();
    const line = (text) =>
      p
        .read(MANIFEST)
        .split('\n')
        .findIndex((each) => each.includes(text)) + 1;
    p.edit(MANIFEST, 'workspace: start', 'workspce: start');
    expect(p.run('eval', 'badge').findings).toMatchObject([
      { code: 'key-unknown', path: MANIFEST, line: line('workspce') },
    ]);
    p.edit(MANIFEST, 'workspce: start', 'workspace: gone');
    expect(p.run('eval', 'badge').findings).toMatchObject([{ code: 'eval-folder-missing', line: line('gone') }]);
  });

  test('a skill with no tasks is shown a manifest that is valid', () => {
    const p = skill();
    p.remove(MANIFEST);
    const [{ message }] = p.run('eval', 'badge').findings;
    p.write({ [MANIFEST]: message.split('\n').slice(1, -1).join('\n') });
    expect(p.ok('eval', 'badge', '--collect').tasks).toEqual(['first']);
  });

  test('bad flags and targets are refused', () => {
    const p = skill();
    for (const [args, code] of [
      ['badge --shard 3/2', 'flag-value'],
      ['badge --count 1.5', 'flag-value'],
      ['badge --task other', 'eval-task-unknown'],
      ['badge --treatment native', 'eval-treatment-unknown'],
      ['badge --merge .', 'eval-flags-apart'],
      ['--merge src', 'eval-merge-nothing'],
      ['badge --suite langsmith', 'langsmith-no-key'],
      ['src', 'eval-target-unknown'],
    ])
      expect(p.run('eval', ...args.split(' ')), args).toMatchObject({ exitCode: 64, codes: [code] });
  });
});
