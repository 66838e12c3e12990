import { describe, expect, test } from 'vitest';
import { CHANGE, GOOD_SOURCE, project, SPEC } from '../support/project.ts';
import { CHILDREN, child, childrenOf, INTEGRATION, supervising, WIDE_BRIEF, withWorkers } from './team.ts';

const GREET = child('greet');
const SUBAGENT_RUNNER = { config: { verifier: { runner: 'subagent' } } };

function planned(p, children = [GREET]) {
  p.shaped(WIDE_BRIEF)
    .write({ [CHILDREN]: childrenOf(children) })
    .ok('next');
  return withWorkers(p);
}

describe('no work is lost', () => {
  test('by returning a commit that lacks what the worktree has', () => {
    const p = supervising([GREET]);
    const first = p.work('greet').git('rev-parse', 'HEAD');
    const tip = p.work('greet', { 'src/greet.js': `${GOOD_SOURCE}\n` }).git('rev-parse', 'HEAD');
    expect(p.giveBack('greet', '--commit', first).codes).toEqual(['return-leaves-work']);
    expect(p.worktree('greet').git('rev-parse', 'HEAD')).toBe(tip);
  });

  test("by a refused return from a host's worktree, whose worker may then amend its commit", () => {
    const p = supervising([child('greet', { check: 'node test/greet.test.js' })]);
    const [{ base, commandArgs }] = p.ok('next').tasks;
    p.git('worktree', 'add', '-q', '--detach', '../own', base);
    const own = p.at('own');
    const giveBack = () => own.run(...commandArgs.slice(1), '--commit', 'HEAD');
    own.write({ 'src/greet.js': '1;\n' }).commit();
    expect([giveBack().codes, p.worktree('greet').git('rev-parse', 'HEAD')]).toEqual([['task-check-failed'], base]);
    own.write({ 'src/greet.js': GOOD_SOURCE }).git('commit', '-qa', '--amend', '--no-edit');
    expect([giveBack().exitCode, giveBack().exitCode]).toEqual([0, 0]);
    p.verifierWill({ results: { T1: 'failed' } });
    expect(p.ok('next').tasks[0].prompt).toContain('"git merge comet/supervisor/greeting/greet"');
  });

  test('by a second return that seems to be taken', () => {
    const p = supervising([GREET]).deliver('greet');
    expect(p.giveBack('greet').exitCode).toBe(0);
    p.work('greet', { 'src/greet.js': `${GOOD_SOURCE}\n` });
    expect(p.giveBack('greet').codes).toEqual(['task-returned-before']);
  });

  test('by setting up again a worktree that was cleaned', () => {
    const p = supervising([GREET], { config: { delegation: { setup: 'true' } } });
    p.worktree('greet').write({ 'src/greet.js': 'half' }).git('clean', '-qfdx');
    expect([p.out(), p.worktree('greet').read('src/greet.js')]).toEqual([['greet'], 'half']);
  });

  test('by a conflict at the end that leaves no markers', () => {
    const p = supervising([child('greet', { writes: ['src'] })], { files: { 'src/logo.png': '\0old' } });
    p.deliver('greet', { 'src/greet.js': GOOD_SOURCE, 'src/logo.png': '\0task' });
    p.write({ 'src/logo.png': '\0mine' }).run('next');
    expect(p.ok('next', '--choose', 'confirm').codes).toEqual(['landing-conflicts']);
    expect(p.git('show', 'refs/comet/kept:src/logo.png')).toBe('\0mine');
  });

  test("by a task's new file where the user has an ignored one", () => {
    const p = supervising([{ name: 'greet', summary: 'Greet.' }], { files: { '.gitignore': 'local.json\n' } });
    p.write({ 'local.json': 'mine' }).deliver('greet', {
      'src/greet.js': GOOD_SOURCE,
      '.gitignore': '',
      'local.json': 'task',
    });
    expect([p.run('next').codes, p.read('local.json')]).toEqual([['landing-in-the-way'], 'mine']);
    p.remove('local.json');
    expect([p.ok('next').change.status, p.read('local.json')]).toEqual(['done', 'task']);
  });

  test('by cancelling, and using the name again', () => {
    const p = supervising([child('a'), GREET]).deliver('a');
    p.out();
    p.run('cancel', 'greeting');
    const { stdout } = p.text('cancel', 'greeting', '--choose', 'confirm');
    expect(stdout).toMatch(new RegExp(`only on the branch ${INTEGRATION}[^]*worktrees/greeting.greet`));
    p.work('greet');
    expect(p.giveBack('greet').exitCode).not.toBe(0);

    const tip = p.git('rev-parse', INTEGRATION);
    expect(planned(p, [child('b')]).ok('next', '--choose', 'confirm').codes).toEqual(['integration-moved']);
    p.deliver('b').run('next');
    expect(p.git('rev-parse', `${INTEGRATION}@${tip.slice(0, 7)}`)).toBe(tip);
  });

  test("by removing an isolated change's worktree, which is finished and passes CI", () => {
    const home = project();
    home.ok('new', 'greeting', '--isolation', 'worktree');
    const p = withWorkers(home.at(home.file('.worktrees/greeting')));
    p.write({
      [`${CHANGE}/brief.md`]: WIDE_BRIEF,
      [`${CHANGE}/specs/greeting/spec.md`]: SPEC,
      [CHILDREN]: childrenOf([GREET]),
    }).ok('next');
    p.out('--choose', 'confirm');
    p.deliver('greet').worktree('greet').write({ 'src/later.js': '' });
    p.ok('next');
    expect(p.text('archive', 'greeting', '--finish', 'merge').stdout).toContain(
      'around them: .worktrees/greeting.greet',
    );
    home.ok('ci', '--base', 'HEAD~');
  });
});

test('an edit made while the last task is reviewed is asked about', () => {
  const p = project();
  const judge = p.state('.comet/config.yaml').verifier.command;
  p.configure({ verifier: { runner: 'command', command: ['sh', '-c', 'echo 1 > src/mine.js; "$@"', 'sh', ...judge] } });
  planned(p.commit()).out('--choose', 'confirm');
  expect(p.deliver('greet').run('next').continuation.action).toBe('confirm-takeover');
});

describe("a task's review", () => {
  test('is skipped only where none can be had', () => {
    const p = supervising([GREET]).deliver('greet');
    p.verifierWill({ results: { T1: 'failed' } });
    expect(p.out('--choose', 'no-verifier')).toEqual(['greet']);

    const without = supervising([GREET], SUBAGENT_RUNNER).deliver('greet');
    without.ok('next', '--choose', 'no-verifier');
    expect(without.records().greet).toMatchObject({ status: 'integrated', review: 'missing' });
  });

  test('says why a typed answer is not taken', () => {
    const p = supervising([GREET], SUBAGENT_RUNNER).deliver('greet');
    const [file] = p.ok('next').continuation.instructions.match(/\.comet\S+packet\.md/);
    const packet = p.read(file).match(/"packet": "(\w+)"/)[1];
    const typed = (answer) => p.run('verdict', '--input', '-', { input: JSON.stringify(answer) }).codes[0];
    expect(typed({ acceptance: [{ id: 'T1', result: 'passed', reason: 'scripted' }] })).toBe('review-unmatched');
    expect(typed({ packet, acceptance: [{ id: 'T1', result: 'fine' }] })).toBe('review-unusable');
  });
});

describe('a repair that is out', () => {
  test('is dropped when the requirement that failed is reworded', () => {
    const p = supervising([GREET]).deliver('greet');
    p.verifierWill({}, { results: { A2: 'failed' } }, {}).run('next');
    expect(p.out()).toEqual(['repair-1']);
    p.edit(`${CHANGE}/brief.md`, 'nobody', 'no one').run('next');
    expect(p.ok('next', '--choose', 'confirm')).toMatchObject({ change: { status: 'done' }, codes: ['task-dropped'] });
  });

  test('stays the only one when the check fails again, and is named when the check passes after all', () => {
    const checks = [{ id: 'flaky', final: true, run: '[ -e "$TMPDIR/up" ]' }];
    const p = supervising([GREET], { config: { checks } }).deliver('greet');
    p.run('next');
    const out = p.out();
    p.run('next', '--choose', 'rerun');
    expect([out.length, p.out()]).toEqual([1, out]);
    expect(p.write({ '../up': '' }).text('next', '--choose', 'rerun').stdout).toContain(`greeting.${out[0]}`);
  });
});

test('a task may go part of the way to passing a check that names no tests, and the whole change may not', () => {
  const p = supervising([GREET]).deliver('greet', { 'src/greet.js': "module.exports = (name) => 'Hello, ' + name;\n" });
  expect(p.run('next').codes).toEqual(['check-failed']);
});

test('a worker can return from its worktree without naming the project', () => {
  const p = supervising([GREET]);
  p.work('greet').ok('return', 'greeting', 'greet');
  expect(p.records().greet.status).toBe('returned');
});

test('a host without subagents does the tasks in turn, with no question', () => {
  const p = planned(project(), [child('a'), GREET]);
  const tool_info = { command_line: 'comet next --choose confirm', cwd: p.root };
  const input = JSON.stringify({ agent_action_name: 'pre_run_command', trajectory_id: 'one', tool_info });
  p.text('hook', 'windsurf', { input });
  const { tasks, continuation } = p.ok('next', '--choose', 'confirm');
  expect([tasks.length, continuation.instructions]).toEqual([1, expect.stringContaining('yourself, one at a time')]);
});

test('the user may say no to direct mode', () => {
  const p = supervising([child('a'), GREET]);
  p.ok('next', '--choose', 'direct');
  expect(p.ok('next', '--choose', 'subagents').continuation.instructions).toContain('fresh subagent');
});

describe('the project may', () => {
  test('lack a repository or a commit at first', () => {
    const p = planned(project({ git: false }));
    expect(p.run('next', '--choose', 'confirm').codes).toEqual(['tasks-need-git']);
    p.git('init', '-q');
    expect(p.run('next').codes).toEqual(['tasks-need-git']);
    expect(p.commit().out()).toEqual(['greet']);
  });

  test("have a branch in the way of the tasks' branches", () => {
    const p = planned(project());
    p.git('branch', 'comet');
    expect(p.run('next', '--choose', 'confirm').codes).toEqual(['task-branch-clash']);
    p.git('branch', '-m', 'comet', 'mine');
    expect(p.out()).toEqual(['greet']);
  });

  test('be dirty, hold an empty repository, convert line endings and have any name', () => {
    const p = project({ folder: '我的 项目' });
    p.git('config', 'core.autocrlf', 'true');
    p.write({ 'src/mine.js': '1;\r\n', 'src/greet.js': '// Begun.\r\n', 'vendor/x/a': '' }).git('add', 'src/mine.js');
    p.at(p.file('vendor/x')).git('init', '-q');
    planned(p, [child('a'), GREET]).out('--choose', 'confirm');
    expect(p.worktree('greet').read('src/greet.js')).toContain('Begun');
    p.deliver('a').deliver('greet', { 'src/greet.js': GOOD_SOURCE.replace('\n', '\r\n') });
    expect(p.ok('next').change.status).toBe('done');
    expect([p.read('src/mine.js'), p.git('diff', '--cached', '--name-only')]).toEqual(['1;\r\n', 'src/mine.js']);
  });

  test('be a folder of a monorepo, whose other folders no task may touch', () => {
    const p = project({ git: false, folder: 'mono/app' });
    const top = p.at('mono').write({ 'other/a.js': '1' });
    top.git('init', '-q', '-b', 'main');
    top.commit().write({ 'other/a.js': '2' });
    planned(p, [{ name: 'greet', summary: 'Greet.' }]).out('--choose', 'confirm');
    p.work('greet', { 'app/src/greet.js': GOOD_SOURCE, 'other/b.js': '' });
    expect(p.giveBack('greet').codes).toEqual(['return-outside']);
    p.worktree('greet').remove('other/b.js');
    expect(p.deliver('greet', {}).ok('next').change.status).toBe('done');
    expect([p.read('src/greet.js'), top.read('other/a.js')]).toEqual([GOOD_SOURCE, '2']);
  });
});
