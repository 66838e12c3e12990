import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { classicProject, DOCUMENTS, FLAT, FOLDER, TASKS } from '../support/classic.ts';
import { IN_CLAUDE, project } from '../support/project.ts';

const SELECTION = '.comet/current-change.json';
const PROPOSAL = `${FOLDER}/proposal.md`;
const SUMMARY = ['--summary', 'Greets by name.'];
const move = (c, event, ...more) => c.run('state', 'transition', 'greeting', event, ...more);
const refused = (exitCode, code) => ({ exitCode, codes: expect.arrayContaining([code]) });
const events = (c, folder = FOLDER) =>
  c
    .read(`${folder}/.comet/state-events.jsonl`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).event);

describe('the command line', () => {
  test.each([
    [['state'], 'state clear-selection'],
    [['state', 'fly'], 'state transition'],
    [['state', 'init', 'a', 'native'], 'full, hotfix, tweak'],
    [['state', 'get', 'a'], '<field>'],
    [['state', 'get', 'a', 'colour'], 'verify_result'],
    [['state', 'set', 'a', 'tdd_mode', 'often'], '"tdd" | "direct"'],
    [['state', 'set', 'a', 'tdd_mode', 'tdd', 'plan'], 'plan'],
    [['state', 'transition', 'a', 'finish'], 'verify-pass'],
    [['state', 'next', 'a', 'b'], '"b"'],
    [['guard', 'a', 'shape'], 'open, design, build, verify, archive'],
    [['handoff', 'a'], '--hash-only'],
    [['handoff', 'a', '--write', '--hash-only'], '--hash-only'],
  ])('%j is a usage error that mentions %s', (args, mention) => {
    const p = project({ git: false, init: false, files: { '.comet/config.yaml': '' } });
    expect(p.run(...args)).toMatchObject({ exitCode: 64, error: { message: expect.stringContaining(mention) } });
  });

  test.each(['en', 'zh-CN'])('every subcommand has help in %s', (language) => {
    const p = project({ git: false, init: false });
    const help = (...words) => p.text(...words, '--help', { env: { COMET_LANGUAGE: language } }).stdout;
    expect(help('state').match(/^ {2}comet state /gm)).toHaveLength(10);
    for (const words of [['state'], ['classic'], ['state', 'set'], ['guard'], ['handoff']])
      expect(help(...words)).not.toMatch(/help-/);
  });

  test('a Native change is pointed to its own loop', () => {
    expect(project().shaped().run('guard', 'greeting', 'open')).toMatchObject(refused(64, 'not-classic'));
  });
});

describe('fields', () => {
  test('set takes several at once and keeps comments, and get prints them', () => {
    const c = classicProject();
    c.ok('state', 'init', 'greeting', 'full');
    expect(JSON.parse(c.read(SELECTION))).toMatchObject({ workflow: 'classic', change: 'greeting', branch: 'main' });
    c.edit(FLAT, 'tdd_mode: null', '# Ours.\ntdd_mode: null # why');
    c.ok('state', 'set', 'greeting', 'tdd_mode', 'tdd', 'auto_transition', 'false', 'build_command', 'true');
    expect(c.read(FLAT)).toContain('# Ours.\ntdd_mode: tdd # why');
    expect(c.flat()).toMatchObject({ auto_transition: false, build_command: 'true' });
    expect(c.text('state', 'get', 'greeting', 'phase').stdout).toBe('open\n');
    expect(c.text('state', 'get', 'greeting', 'tdd_mode', 'plan').stdout).toBe('tdd_mode: tdd\nplan: null\n');
    expect(c.text('state', 'next', 'greeting').stdout).toMatch(/^NEXT: manual\nSKILL: comet-open\nHINT: .+\n$/);
    expect(c.run('state', 'set', 'greeting', 'plan', 'null', '--expected-state-version', '1').exitCode).toBe(73);
  });

  test('machine fields, and a plan that is no document, are refused with all that came along', () => {
    const c = classicProject().opened();
    const before = c.contents();
    for (const field of ['phase', 'verify_result', 'handoff_hash', 'archived', 'workflow']) {
      const { exitCode, error } = c.run('state', 'set', 'greeting', 'tdd_mode', 'tdd', field, 'true');
      expect({ exitCode, ...error }).toMatchObject({ exitCode: 65, message: expect.stringContaining(field) });
    }
    for (const path of ['src/greet.js', 'docs/openspec/specs/greeting/spec.md', '.claude/rules/comet.md'])
      expect(c.run('state', 'set', 'greeting', 'plan', path)).toMatchObject(refused(65, 'field-not-document'));
    expect(c.contents()).toEqual(before);
  });

  test('a mode that is set after confirmation is confirmed again, and a plan that waits cannot be waved on', () => {
    const c = classicProject().building();
    c.ok('state', 'set', 'greeting', 'build_pause', 'plan-ready');
    expect(c.ok('next').continuation.action).toBe('confirm-plan');
    expect(c.run('state', 'set', 'greeting', 'build_pause', 'null')).toMatchObject(refused(65, 'field-asked'));
    c.ok('state', 'set', 'greeting', 'review_mode', 'off');
    expect(move(c.done(), 'build-complete', ...SUMMARY).continuation.action).toBe('reconfirm-shape');
  });

  test('validation points at the line and names the valid values', () => {
    const c = classicProject().opened();
    expect(c.ok('classic', 'validate', 'greeting').valid).toBe(true);
    expect(c.ok('state', 'check', 'greeting', 'open').continuation.action).toBe('write-proposal');
    expect(c.run('state', 'check', 'greeting', 'build')).toMatchObject(refused(65, 'phase-differs'));
    c.edit(FLAT, 'review_mode: standard', 'review_mode: lax');
    const line = c.read(FLAT).split('\n').indexOf('review_mode: lax') + 1;
    for (const words of [
      ['classic', 'validate'],
      ['state', 'check'],
    ]) {
      expect(c.run(...words, 'greeting')).toMatchObject({
        exitCode: 65,
        findings: [{ path: FLAT, line, message: expect.stringContaining('"off" | "standard" | "thorough"') }],
      });
    }
  });

  test("the change's value comes before the environment's, the project's, the global language and the built-in", () => {
    const c = classicProject().write({ '.comet/config.yaml': 'default_workflow: classic\n' });
    const start = (name, env = {}) => {
      c.ok('state', 'init', name, 'full', { env });
      return Object.values(c.ok('state', 'get', name, 'language', 'context_compression', 'auto_transition').fields);
    };
    expect(start('built-in')).toEqual(['en', 'off', true]);
    c.write({ '../home/.comet/config.yaml': 'classic: {language: zh-CN}\n' });
    expect(start('global')).toEqual(['zh-CN', 'off', true]);
    c.configure({ classic: { language: 'en', context_compression: 'beta', auto_transition: false } });
    expect(start('project')).toEqual(['en', 'beta', false]);
    const env = { COMET_LANGUAGE: 'zh-CN', COMET_CONTEXT_COMPRESSION: 'off', COMET_AUTO_TRANSITION: 'true' };
    expect(start('environment', env)).toEqual(['zh-CN', 'off', true]);
    expect(c.ok('state', 'next', 'project', { env })).toMatchObject({
      next: 'manual',
      hint: expect.stringContaining('is off'),
    });
  });
});

describe('files that were written by hand or by another tool', () => {
  const CONFIG = `schema: comet.project.v1
default_workflow: classic        # where /comet leads
workflows:                       # enabled
  - native
  - classic
ambient_resume: true             # resume unasked

native:
  artifact_root: docs            # a folder
  language: zh-CN                # en / zh-CN
  clarification_mode: sequential # sequential / batch

classic:
  artifact_layout: docs          # legacy / docs
  language: zh-CN
  context_compression: off       # off / beta
  review_mode: standard          # off / standard / thorough
  auto_transition: true          # go on unasked

hook:
  allow_paths:                   # always writable
    - README.md
    - CHANGELOG.md
`;
  const STATE = `# ── 阶段 ──
workflow: full                   # full / hotfix / tweak
language: zh-CN
phase: build                     # one of five
auto_transition: true

# ── 构建 ──
build_mode: subagent-driven-development
build_pause: false
subagent_dispatch: parallel
tdd_mode: strict
review_mode: standard
isolation: worktree
bound_branch: feat/kanban-crud
context_compression: off

# ── 验证 ──
verify_mode: light
verify_result: pending           # pending / pass / fail
verify_failures: []
verification_report: ""
branch_status: pending
verified_at: null

design_doc: docs/superpowers/specs/2026-08-18-kanban-design.md
plan: docs/superpowers/plans/2026-08-18-kanban-plan.md
base_ref: main
direct_override: false

created_at: 2026-08-18T09:15:00Z
archived: false
archive_confirmation: null

# ── 机器 ──
classic_profile: default
classic_migration: null
run_id: run_01H8XZM...
`;

  test.each(['.comet.yaml', 'comet-state.yaml'])(
    'a %s with every field loads as it stands and keeps its comments',
    (name) => {
      const file = `${FOLDER}/${name}`;
      const p = project({ init: false, files: { '.comet/config.yaml': CONFIG, ...DOCUMENTS, [file]: STATE } });
      p.ok('init');
      const before = p.contents();
      expect(before['.comet/config.yaml']).toBe(CONFIG);
      p.ok('classic', 'validate', 'greeting');
      expect(p.ok('state', 'next', 'greeting')).toMatchObject({ next: 'auto', skill: 'comet-build' });
      expect(p.ok('state', 'get', 'greeting', 'tdd_mode', 'bound_branch', 'run_id').fields).toEqual({
        tdd_mode: 'tdd',
        bound_branch: 'feat/kanban-crud',
        run_id: 'run_01H8XZM...',
      });
      expect(p.contents()).toEqual(before);

      expect(p.run('guard', 'greeting', 'build')).toMatchObject(refused(73, 'off-branch'));
      p.ok('state', 'rebind', 'greeting');
      p.ok('state', 'set', 'greeting', 'verify_mode', 'full');
      expect(p.state(file)).toMatchObject({
        phase: 'build',
        bound_branch: 'main',
        verify_mode: 'full',
        run_id: 'run_01H8XZM...',
      });
      expect(p.read(file).match(/#.*/g)).toEqual(STATE.match(/#.*/g));
      expect(p.exists(FLAT)).toBe(name === '.comet.yaml');
    },
  );
});

describe('transitions', () => {
  test('a hotfix goes to its archive one event at a time, through every gate', () => {
    const c = classicProject().opened('hotfix');
    expect(move(c, 'verify-pass')).toMatchObject({
      exitCode: 65,
      error: { message: expect.stringContaining('one of: open-complete') },
    });
    expect(move(c, 'open-complete').change.phase).toBe('build');
    expect(move(c, 'build-complete')).toMatchObject(refused(65, 'summary-missing'));
    expect(move(c, 'build-complete', ...SUMMARY)).toMatchObject(refused(65, 'task-open'));
    expect(move(c.done(), 'build-complete', ...SUMMARY).change.phase).toBe('verify');
    expect(move(c, 'verify-fail').change.phase).toBe('build');
    c.ok('guard', 'greeting', 'build', '--apply', ...SUMMARY);
    expect(move(c, 'verify-pass').change.phase).toBe('archive');
    expect(move(c, 'archive-reopen').change.phase).toBe('verify');
    expect(c.flat().verify_result).toBe('pending');
    expect(c.ok('guard', 'greeting', 'verify', '--apply').change.phase).toBe('archive');

    c.userSays();
    expect(move(c, 'archived', IN_CLAUDE).continuation.action).toBe('confirm-archive');
    expect(move(c, 'archive-confirm', IN_CLAUDE)).toMatchObject(refused(65, 'approval-needs-turn'));
    c.userSays();
    const { change, artifacts } = move(c, 'archive-confirm', IN_CLAUDE);
    expect(change.status).toBe('done');
    expect(events(c, artifacts.changeDir).join(' ')).toBe(
      'open-complete build-complete verify-fail build-complete verify-pass archive-reopen verify-pass archive-confirm archived',
    );

    const archived = c.contents();
    expect(move(c, 'archived').exitCode).toBe(0);
    c.ok('guard', 'greeting', 'build', '--apply');
    expect(c.text('state', 'next', 'greeting').stdout).toBe('NEXT: done\n');
    expect(move(c, 'archive-reopen')).toMatchObject(refused(65, 'change-closed'));
    expect(c.contents()).toEqual(archived);
  });

  test('verify-pass does not pass failing code', () => {
    const c = classicProject().fixing().edit(TASKS, '[ ]', '[x]');
    c.write({ 'src/greet.js': 'module.exports = () => 0;\n' }).ok(
      'state',
      'transition',
      'greeting',
      'build-complete',
      ...SUMMARY,
    );
    expect(c.run('state', 'transition', 'greeting', 'verify-pass')).toMatchObject({
      exitCode: 65,
      change: { phase: 'build' },
    });
  });

  test('preset-escalate keeps the work and closes the source', () => {
    const c = classicProject().fixing().done();
    const [source, tasks] = [c.read('src/greet.js'), c.read(TASKS)];
    expect(move(c, 'preset-escalate').change.phase).toBe('design');
    expect(c.flat()).toMatchObject({ workflow: 'full', build_mode: null });
    expect([c.read('src/greet.js'), c.read(TASKS)]).toEqual([source, tasks]);
    expect(c.refusal('src/greet.js')).toContain('design');
    expect(move(c, 'preset-escalate')).toMatchObject(refused(65, 'event-misplaced'));
  });

  test('source that is written right after open-complete is shown to the user', () => {
    const c = classicProject().opened();
    move(c, 'open-complete');
    expect(move(c, 'open-complete', '--confirmed').change.phase).toBe('design');
    const { designDocPath } = c.write({ 'src/early.js': '1;\n' }).ok('next').artifacts;
    c.edit(designDocPath, '## Approach', '## Approach\n\nAn optional argument.');
    expect(c.ok('next').continuation.instructions).toContain('src/early.js');
  });

  test('guard without --apply writes nothing and runs no check', () => {
    const c = classicProject().opened('hotfix');
    const dry = (phase) => {
      const before = c.contents(/^$/);
      const result = c.run('guard', 'greeting', phase);
      expect(c.contents(/^$/)).toEqual(before);
      return result;
    };
    expect(dry('build')).toMatchObject(refused(65, 'phase-differs'));
    expect(dry('open')).toMatchObject({ exitCode: 0, ready: true });
    c.ok('guard', 'greeting', 'open', '--apply');
    expect(dry('build')).toMatchObject(refused(65, 'task-open'));
    c.done();
    c.ok(...dry('build').continuation.commandArgs.slice(1));
    expect(dry('verify')).toMatchObject({ ...refused(65, 'guard-has-work'), ready: false });
  });
});

describe('handoff', () => {
  test('drift stops the exit from design, and the printed remedy works', () => {
    const c = classicProject().designing();
    const hash = () => c.text('handoff', 'greeting', '--hash-only').stdout;
    expect(hash()).toBe(`${c.flat().handoff_hash}\n`);
    expect(c.ok('guard', 'greeting', 'design')).toMatchObject({ ready: false });
    c.edit(PROPOSAL, 'Use the name.', 'Use the first name.');
    expect(hash()).not.toBe(`${c.flat().handoff_hash}\n`);
    const stopped = c.run('guard', 'greeting', 'design', '--apply');
    expect(stopped).toMatchObject(refused(65, 'handoff-drifted'));

    const { artifacts, continuation } = c.ok(...stopped.continuation.commandArgs.slice(1), '--full');
    expect(hash()).toBe(`${c.flat().handoff_hash}\n`);
    expect(c.read(artifacts.contextPath)).toContain('Use the first name.');
    expect(c.read(artifacts.designDocPath)).toContain(hash().trim());
    expect(c.ok(...continuation.commandArgs.slice(1)).continuation.action).toBe('confirm-design');
    expect(move(c, 'design-complete', '--confirmed').change.phase).toBe('build');
    c.edit(TASKS, '\n', '\n- [ ] 1.2 One more.\n');
    expect(`${c.ok('handoff', 'greeting', '--write').hash}\n`).toBe(hash());
  });

  test('beta carries the specs whole and the rest by hash', () => {
    const c = classicProject().designing();
    c.ok('state', 'set', 'greeting', 'context_compression', 'beta');
    const { context, artifacts } = c.ok('handoff', 'greeting', 'design', '--write');
    expect(context).toBe(`${FOLDER}/.comet/handoff/spec-context.json`);
    expect(fs.readdirSync(c.file(`${FOLDER}/.comet/handoff`)).sort()).toEqual(['spec-context.json', 'spec-context.md']);
    expect(c.read(artifacts.contextPath)).toContain('### Requirement: By name');
    expect(c.read(artifacts.contextPath)).not.toContain('Greetings are impersonal.');
  });

  test('in open there is a hash but no package', () => {
    const c = classicProject().opened();
    expect(c.ok('handoff', 'greeting', '--hash-only').hash).toMatch(/^[0-9a-f]{64}$/);
    expect(c.run('handoff', 'greeting', '--write')).toMatchObject(refused(65, 'handoff-misplaced'));
  });
});

test('the guard leaves a change that is under way only on the word of the user', () => {
  const c = classicProject();
  c.ok('new', 'other');
  c.ok('pause');
  c.opened().userSays();
  const current = () => c.ok('state', 'current').current?.name;
  for (const [command, then] of [
    [['select', 'other'], 'other'],
    [['clear-selection'], undefined],
  ]) {
    c.ok('state', 'select', 'greeting', IN_CLAUDE);
    const { continuation } = c.ok('state', ...command, IN_CLAUDE);
    const answer = [...continuation.options[0].commandArgs.slice(1), IN_CLAUDE];
    expect(c.run(...answer)).toMatchObject(refused(65, 'approval-needs-turn'));
    expect(current()).toBe('greeting');
    c.userSays();
    c.ok(...answer);
    expect(current()).toBe(then);
    expect(c.refusal('src/greet.js') === null).toBe(then === 'other');
  }
  expect(c.ok('state', 'select', 'other', IN_CLAUDE).continuation.disposition).toBe('await-user');
});
