import { describe, expect, test } from 'vitest';
import {
  BY_NAME,
  CANONICAL,
  CANONICAL_TEXT,
  classicProject,
  DELTA,
  FLAT,
  FOLDER,
  HELLO,
  TASKS,
} from '../support/classic.ts';

const TESTED = {
  [TASKS]: '- [ ] 1.1 Take a name in src/greet.js. test: `node test/name.test.js`\n- [ ] 1.2 Say so. test: none\n',
};
const NAME_TEST = {
  'test/name.test.js': "require('node:assert').equal(require('../src/greet.js')('Ada'), 'Hello, Ada');\n",
};
const refused = (p, files) => files.filter((file) => p.refusal(file) !== null);

test('a step that has just begun is explained in full, whatever else is remarked', () => {
  const p = classicProject();
  p.write({ 'test/earlier.test.js': '' });
  p.designing(TESTED);
  p.ok('next');
  const entered = p.ok('next', '--confirmed');
  expect(entered.codes).toEqual(['red-waiting']);
  expect(entered.continuation.instructions).toContain(entered.artifacts.planPath);
  expect(p.write(NAME_TEST).ok('next').continuation.instructions).toMatch(/^First write [^\n]*-plan\.md[^\n]*$/);
  expect(p.text('status').stdout).toMatch(/under way already.*has seen every test command fail/s);
});

test('a full change goes from open to archive, and leaves the files that Classic users expect', () => {
  const p = classicProject().building(TESTED);
  expect(p.flat()).toMatchObject({
    workflow: 'full',
    phase: 'build',
    tdd_mode: 'tdd',
    build_mode: 'executing-plans',
    isolation: 'current',
    handoff_hash: expect.stringMatching(/^[0-9a-f]{64}$/),
  });
  expect(p.write(NAME_TEST).ok('next').codes).toEqual(['red-seen']);
  expect(p.done().handOff().continuation.action).toBe('confirm-archive');
  expect(p.flat()).toMatchObject({
    phase: 'archive',
    verify_result: 'pass',
    archive_confirmation: 'pending',
    branch_status: 'pending',
  });
  expect(p.packets()[0].acceptance.map(({ id }) => id)).toEqual(['A1', 'R1', 'D1']);

  const { changeDir, designDocPath, planPath, reportPath } = p.ok('next', '--confirmed').artifacts;
  const dated = changeDir.match(/^docs\/openspec\/changes\/archive\/(\d{4}-\d\d-\d\d-greeting)$/)[1];
  expect(p.read(CANONICAL)).toBe(`${CANONICAL_TEXT}\n${BY_NAME}`);
  expect(p.flat(`${changeDir}/.comet.yaml`)).toMatchObject({
    archived: true,
    archive_confirmation: 'confirmed',
    plan: planPath,
    verification_report: reportPath,
  });
  expect(p.read(designDocPath)).toContain(`status: final\narchived-with: ${dated}\n`);
  expect(p.read(planPath)).toContain(`archived-with: ${dated}\n`);
  expect(p.read(reportPath)).toMatch(/Tests: test passed, task-1 passed\n- Dependency audit: skipped/);
  const events = p
    .read(`${changeDir}/.comet/state-events.jsonl`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(events.map(({ event }) => event)).toEqual([
    'open-complete',
    'design-complete',
    'build-complete',
    'verify-pass',
    'archive-confirm',
    'archived',
  ]);
  expect(events[1]).toMatchObject({
    schemaVersion: 1,
    from: { phase: 'design' },
    to: { phase: 'build', tddMode: 'tdd' },
  });
  expect(JSON.parse(p.read(`${changeDir}/.comet/run-state.json`))).toMatchObject({
    currentStep: 'completed',
    status: 'completed',
  });
});

test('the scaffold is refused with all that is missing', () => {
  const p = classicProject();
  p.ok('new', 'greeting', '--workflow', 'classic');
  expect(p.run('next').codes).toEqual(['document-empty', 'document-empty', 'delta-missing', 'tasks-none']);
});

test('each phase opens its own documents, and only build opens source', () => {
  const [design, plan, proposal] = [
    'docs/superpowers/specs/a-design.md',
    'docs/superpowers/plans/a.md',
    `${FOLDER}/proposal.md`,
  ];
  const closed = [FLAT, `${FOLDER}/.comet/run-state.json`, CANONICAL];
  const all = ['src/greet.js', design, plan, proposal, TASKS, DELTA, '.superpowers/brainstorm/x', ...closed];
  expect(refused(classicProject().opened(), all)).toEqual(['src/greet.js', design, plan, ...closed]);
  expect(refused(classicProject().designing(), all)).toEqual(['src/greet.js', plan, ...closed]);
  expect(refused(classicProject().building(), all)).toEqual([design, proposal, ...closed]);
});

describe('design', () => {
  test('requirements in the design document are refused', () => {
    const p = classicProject().designing();
    p.edit(p.artifacts().designDocPath, '## Errors', HELLO);
    expect(p.run('next')).toMatchObject({
      exitCode: 65,
      findings: expect.arrayContaining([expect.objectContaining({ path: p.artifacts().designDocPath })]),
    });
  });

  test('with more than three tasks the user picks the workspace, and the branch is never merged', () => {
    const p = classicProject().designing({ [TASKS]: '- [ ] a1\n- [ ] b1\n- [ ] c1\n- [ ] d1\n' });
    expect(p.ok('next').continuation.options.map(({ id }) => id)).toEqual([
      'confirm',
      'confirm-branch',
      'confirm-worktree',
    ]);
    p.write({ [p.ok('next', '--choose', 'confirm-branch').artifacts.planPath]: 'Edit src/greet.js.' });
    expect(p.flat()).toMatchObject({ isolation: 'branch', bound_branch: 'comet/greeting' });
    p.done().handOff();
    expect(p.ok('next', '--confirmed').change.status).toBe('done');
    expect(p.git('branch', '--show-current')).toBe('comet/greeting');
  });

  test('a worktree gets the change and its design, and the work goes on there', () => {
    const p = classicProject().designing({ [TASKS]: '- [ ] a1\n- [ ] b1\n- [ ] c1\n- [ ] d1\n' });
    p.ok('next');
    const { continuation } = p.ok('next', '--choose', 'confirm-worktree');
    const there = p.ok('status', '--project-root', continuation.commandArgs.at(-1));
    expect(there).toMatchObject({ change: { phase: 'build', status: 'active' } });
    expect(p.exists(FOLDER)).toBe(false);
    expect(p.at('project/.worktrees/greeting').read(there.artifacts.designDocPath)).toContain('fallback');
  });
});

describe('build', () => {
  test('open tasks and a missing plan stop the handoff', () => {
    const p = classicProject().building();
    p.remove(p.artifacts().planPath);
    expect(p.handOff().findings).toMatchObject([{ code: 'task-open', path: TASKS, line: 1 }, { code: 'plan-missing' }]);
  });

  test('a spec patch closes source until the user confirms it, without leaving build', () => {
    const p = classicProject().building().done();
    expect(p.refusal('src/greet.js')).toBeNull();
    p.edit(DELTA, 'is Ada', 'is Grace');
    expect(p.refusal('src/greet.js')).toContain('requirements changed');
    expect(p.handOff()).toMatchObject({
      change: { phase: 'build' },
      continuation: { instructions: expect.stringContaining('is Grace') },
    });
    p.ok('next', '--confirmed');
    expect(p.handOff().change.phase).toBe('archive');
  });

  test('a mode loosened by hand needs the user', () => {
    const p = classicProject().building().done();
    p.edit(FLAT, 'verify_mode: full', 'verify_mode: light # quicker');
    expect(p.handOff().continuation.instructions).toContain('verify_mode: light');
    p.ok('next', '--confirmed');
    p.handOff();
    expect(p.read(FLAT)).toContain('# quicker');
    expect(p.packets()[0].acceptance.map(({ id }) => id)).toEqual(['R1']);
    expect(p.ok('next', '--confirmed').acceptance[0]).toMatchObject({ id: 'A1', result: 'unverified' });
  });

  test('a hand-edited phase does not count', () => {
    const p = classicProject().building();
    p.edit(FLAT, 'phase: build', 'phase: archive');
    expect(p.run('archive', 'greeting', '--confirmed').codes).toEqual(['state-edited']);
    expect(p.ok('next', '--choose', 'restore').change.phase).toBe('build');
  });

  test('a test that was never seen to fail goes to the user, and into the report', () => {
    const p = classicProject().building(TESTED);
    expect(p.write({ 'test/other.test.js': '' }).ok('next').codes).toEqual(['red-waiting']);
    expect(p.done().write(NAME_TEST).ok('next').codes).toEqual(['red-waiting']);
    expect(p.handOff()).toMatchObject({ exitCode: 65, continuation: { action: 'confirm-without-red' } });
    expect(p.read(p.ok('next', '--confirmed').artifacts.reportPath)).toContain('Never seen failing: task-1');
  });

  test('steps hand over to Superpowers where it is installed', () => {
    const p = classicProject().building(TESTED);
    expect(p.ok('next').continuation.instructions).not.toContain('Superpowers');
    p.write({ '../home/.claude/skills/writing-plans/SKILL.md': '' });
    p.remove(p.artifacts().planPath);
    expect(p.ok('next').continuation.instructions).toMatch(/"writing-plans"[\s\S]*"test-driven-development"/);
  });
});

describe('verify', () => {
  test('an important review finding blocks, and every failure goes to the user', () => {
    const p = classicProject({ config: { classic: { review_mode: 'thorough' } } })
      .building()
      .done();
    p.verifierWill({ results: { R4: 'failed' } });
    expect(p.handOff()).toMatchObject({
      exitCode: 65,
      codes: ['item-failed'],
      continuation: { disposition: 'await-user' },
    });
    expect(p.flat()).toMatchObject({ phase: 'build', verify_result: 'fail', verify_failures: 1 });
    expect(p.ok('next', '--choose', 'revise-implementation').continuation.action).toBe('repair');
  });

  test("design drift is the user's three-way choice", () => {
    const p = classicProject().building().done();
    p.verifierWill({ results: { D1: 'failed' } });
    expect(p.handOff().continuation.options.map(({ id }) => id)).toEqual([
      'record-divergence',
      'revise-implementation',
      'accept-divergence',
    ]);
    const { artifacts, continuation } = p.ok('next', '--choose', 'record-divergence');
    expect(p.read(artifacts.designDocPath)).toMatch(/## Implementation Divergence\n\nscripted failed\n$/);
    expect(continuation.action).toBe('confirm-archive');
    expect(p.ok('next', '--confirmed').change.status).toBe('done');
  });

  test('the pass is bound to the tree, and a dry run does not void it', () => {
    const p = classicProject().building().done();
    p.handOff();
    const before = p.contents();
    p.ok('archive', 'greeting', '--dry-run');
    expect(p.contents()).toEqual(before);
    expect(p.write({ 'src/extra.js': '' }).run('next', '--confirmed')).toMatchObject({
      codes: ['evidence-stale'],
      change: { phase: 'build' },
    });
  });
});

describe('a canonical spec that another change has altered', () => {
  const modifying = () => {
    const p = classicProject()
      .fixing('tweak', { [DELTA]: `## MODIFIED Requirements\n\n${HELLO.replace('SHALL say', 'SHALL warmly say')}` })
      .done();
    p.handOff();
    return p;
  };

  test('merges when the edit is to another requirement', () => {
    const p = modifying().edit(CANONICAL, 'SHALL say goodbye', 'SHALL wave goodbye');
    p.ok('next', '--confirmed');
    expect(p.read(CANONICAL)).toMatch(/warmly say hello[\s\S]*wave goodbye/);
  });

  test('is refused when the edit is to the same one', () => {
    const p = modifying().edit(CANONICAL, 'it says hello', 'it shouts hello');
    expect(p.run('next', '--confirmed')).toMatchObject({
      exitCode: 73,
      findings: [{ code: 'requirement-moved', path: CANONICAL }],
    });
    expect(p.read(CANONICAL)).toContain('shouts');
    expect(p.ok('next', '--choose', 'rebase').continuation.action).toBe('reconfirm-shape');
  });
});

test('with auto_transition off, each phase waits for the user; the change outranks the environment, and that the project', () => {
  const p = classicProject({ config: { classic: { auto_transition: true } } });
  p.ok('new', 'greeting', '--workflow', 'hotfix', { env: { COMET_AUTO_TRANSITION: 'false' } });
  p.write({ [`${FOLDER}/proposal.md`]: '## Root cause\n\nIgnored.\n', [TASKS]: '- [ ] Fix src/greet.js\n' });
  expect(p.ok('next', { env: { COMET_AUTO_TRANSITION: 'true' } })).toMatchObject({
    change: { phase: 'build' },
    continuation: { action: 'manual-transition' },
  });
  expect(p.ok('next').continuation.action).toBe('builder-handoff');
});
