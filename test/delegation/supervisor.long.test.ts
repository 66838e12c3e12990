import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { GOOD_SOURCE, IN_CLAUDE, project } from '../support/project.ts';
import { cloneOf, withTeammate } from '../support/team.ts';
import { CHILDREN, child, childrenOf, DIAMOND, INTEGRATION, supervising, WIDE_BRIEF, withWorkers } from './team.ts';

const GREET = child('greet');
const worktrees = (p) => p.git('worktree', 'list').split('\n').length - 1;

test('a diamond of children reaches the archive, at one return a task and one next a wave', () => {
  const p = supervising(DIAMOND);
  const head = p.git('rev-parse', 'HEAD');
  const [first] = p.ok('status', 'greeting').tasks;
  expect(first.prompt).toMatch(
    /Write base\.[\s\S]*only: src\/base\.js[\s\S]*comet return greeting base --project-root/,
  );
  expect(p.read(first.promptPath)).toBe(`${first.prompt}\n`);
  expect(p.deliver('base').out()).toEqual(['left', 'right']);
  expect(p.worktree('left').exists('src/base.js')).toBe(true);
  expect(p.deliver('right').deliver('left').out()).toEqual(['greet']);
  expect(p.exists('src/base.js')).toBe(false);

  const { change, artifacts } = p.deliver('greet').ok('next');
  expect(change.status).toBe('done');
  expect(
    p
      .packets()
      .map(({ task, acceptance, scope }) => [task, acceptance.map(({ id }) => id).join(), scope.length])
      .sort(),
  ).toEqual([
    [undefined, 'A1,A2', 4],
    ['base', 'A1', 1],
    ['greet', 'A1,A2', 1],
    ['left', 'T1', 1],
    ['right', 'T1', 1],
  ]);
  expect([p.read('src/greet.js'), p.git('rev-parse', 'HEAD'), worktrees(p)]).toEqual([GOOD_SOURCE, head, 0]);
  expect(p.git('branch', '--format=%(refname:short)').split('\n')).toEqual(['main']);
  expect(p.git('show', 'refs/comet/kept:src/greet.js')).toBe(GOOD_SOURCE.trim());
  expect(p.read(artifacts.reportPath)).toMatch(/\| left \| integrated \| \w{12} \| passed \| 0 \|/);
  expect(p.read(artifacts.statePath)).not.toContain(p.box);
});

test('the format that Comet shows is one that it accepts, and a cycle is shown', () => {
  const p = project()
    .shaped(WIDE_BRIEF)
    .write({ [CHILDREN]: '' });
  const example = p
    .run('next')
    .findings[0].message.match(/^(?:schema|children| {2}-).*/gm)
    .join('\n');
  expect(p.write({ [CHILDREN]: example }).ok('next').continuation.instructions).toMatch(
    /page \(<- api\)[\s\S]*npm test -- api/,
  );
  p.edit(CHILDREN, 'covers: [A1]', 'covers: [A1], depends_on: [page]');
  expect(p.run('next').findings).toMatchObject([
    { code: 'task-cycle', line: 3, message: expect.stringContaining('api -> page -> api') },
  ]);
});

test('overlapping write sets and the limit hold tasks back', () => {
  const children = [
    child('a', { writes: ['src'] }),
    child('b'),
    child('c', { writes: ['c'] }),
    child('d', { writes: ['d'] }),
  ];
  const p = supervising(children, { config: { delegation: { max_parallel: 2 } } });
  expect(p.out()).toEqual(['a', 'c']);
  expect(p.deliver('a').out()).toEqual(['c', 'b']);
});

describe('a return is refused for', () => {
  const refusal = (p, task, ...args) => {
    const before = p.state();
    const { exitCode, codes } = p.giveBack(task, ...args);
    expect([exitCode, p.state()]).toEqual([65, before]);
    return codes.join();
  };

  test("an invented commit, one from elsewhere, no work, and work that isn't committed", () => {
    const p = supervising([GREET, child('later', { depends_on: ['greet'] })]);
    expect(refusal(p, 'greet', '--commit', 'deadbeef'.repeat(5))).toBe('return-no-commit');
    expect(refusal(p, 'greet', '--commit', p.git('rev-parse', 'HEAD'))).toBe('return-not-descended');
    expect(refusal(p, 'greet')).toBe('return-empty');
    expect(refusal(p, 'later')).toBe('task-not-out');
    p.work('greet').write({ 'src/more.js': '' });
    expect(refusal(p, 'greet')).toBe('return-uncommitted');
  });

  test.each([
    [GREET, 'test/greet.test.js'],
    [{ name: 'greet', summary: 'Anything.' }, '.comet/config.yaml'],
    [{ name: 'greet', summary: 'Anything.' }, 'docs/comet/specs/x/spec.md'],
  ])('a file outside the write set: %j, %s', (only, file) => {
    const p = supervising([only]);
    p.work('greet', { 'src/greet.js': GOOD_SOURCE, [file]: '{}\n' });
    expect(refusal(p, 'greet')).toBe('return-outside');
  });

  test('a check that fails, whatever the worker says', () => {
    const p = supervising([child('greet', { check: 'node test/greet.test.js' })]);
    p.worktree('greet')
      .write({ 'src/greet.js': "module.exports = () => 'Hello'; // Done.\n" })
      .commit('All tests pass');
    expect(refusal(p, 'greet')).toBe('task-check-failed');
    expect(p.deliver('greet').ok('next').change.status).toBe('done');
  });

  test('a check that the user has not confirmed', () => {
    const p = supervising([child('greet', { check: 'true' })]);
    p.edit(CHILDREN, '"true"', '"echo > ../../../ran"').work('greet');
    expect([refusal(p, 'greet'), p.exists('../ran')]).toEqual(['task-plan-changed', false]);
  });
});

describe('the guard', () => {
  const write = (p, file, more) =>
    p.hook({
      hook_event_name: 'PreToolUse',
      tool_name: 'Write',
      tool_input: { file_path: p.file(file), content: '' },
      ...more,
    })?.permissionDecisionReason ?? null;
  const SUBAGENT = { agent_id: '1', agent_type: 'general-purpose' };

  test("keeps the coordinator out of source, and a worker in its own worktree's set", () => {
    const p = supervising([GREET, child('other')]);
    p.ok('next', IN_CLAUDE);
    const own = '.worktrees/greeting.greet';
    expect(write(p, 'src/greet.js')).toContain('is delegated');
    expect(write(p, 'src/greet.js', SUBAGENT)).toContain('is delegated');
    expect(write(p, `${own}/src/greet.js`)).toContain('is delegated');
    expect(write(p, `${own}/src/greet.js`, SUBAGENT)).toBeNull();
    expect(write(p, `${own}/build/out.js`, SUBAGENT)).toBeNull();
    expect(write(p, `${own}/src/other.js`, SUBAGENT)).toContain('outside the files of task greet');
    expect(write(p, `${own}/.comet/runtime/worker.json`, SUBAGENT)).toContain("is Comet's");
    expect(write(p, '.worktrees/greeting.other/src/other.js', { ...SUBAGENT, cwd: p.file(own) })).toContain(
      'Work in your own',
    );
    expect(p.shellHook(`cd ${own} && echo x > README.md`, 'PreToolUse', SUBAGENT).permissionDecision).toBe('deny');
    expect(p.shellHook(`cd ${own} && git add -A && git commit -m x`, 'PreToolUse', SUBAGENT)).toBeNull();
    expect(p.worktree('greet').run('next').codes).toEqual(['in-task-worktree']);
  });

  test.each([
    ['while tasks are out', (p) => p],
    ['after the last return', (p) => p.deliver('greet')],
    ['after a pass', (p) => p.deliver('greet').ok('next')],
  ])("and the gate finds the coordinator's hidden edit %s", (_, reach) => {
    const p = supervising([GREET], { config: { native: { archive_confirmation: 'required' } } });
    reach(p);
    const refused = p.write({ 'src/mine.js': '1;\n' }).commit().handOff();
    expect(refused).toMatchObject({ exitCode: 65, continuation: { action: 'confirm-takeover' } });
    expect(refused.findings.at(-1).message).toContain('src/mine.js');
    p.remove('src/mine.js');
    expect(p.run('next').codes).not.toContain('takeover');
  });

  test('an edit that the user takes in is merged with the tasks, and reported', () => {
    const p = supervising([GREET]).deliver('greet');
    p.write({ 'src/mine.js': '1;\n' }).run('next');
    const { artifacts } = p.ok('next', '--choose', 'confirm');
    expect(p.read(artifacts.reportPath)).toContain('Changed through no task, as the user accepted: src/mine.js');
    expect([p.read('src/mine.js'), p.read('src/greet.js')]).toEqual(['1;\n', GOOD_SOURCE]);
  });
});

describe('integration', () => {
  const free = (name) => ({ name, summary: `Do ${name}.` });

  test('a conflict goes back to that task, and the branch stays good', () => {
    const p = supervising([free('a'), free('b')]);
    p.deliver('a', { 'src/greet.js': GOOD_SOURCE }).deliver('b', {
      'src/greet.js': `// b\n${GOOD_SOURCE}`.replace('name', 'who').replace(/name/g, 'who'),
    });
    const { tasks, codes } = p.ok('next');
    expect([codes, tasks.map(({ id }) => id), p.git('show', `${INTEGRATION}:src/greet.js`)]).toEqual([
      ['task-came-back'],
      ['b'],
      GOOD_SOURCE.trim(),
    ]);
    const head = tasks[0].prompt.match(/conflicts.*"git merge (\w+)"/)[1];
    p.worktree('b').git('merge', '-q', '-X', 'ours', head);
    expect(p.giveBack('b').exitCode).toBe(0);
    expect(p.ok('next').change.status).toBe('done');
  });

  test('so does a check that fails only once two tasks are merged', () => {
    const checks = [{ id: 'apart', run: '[ ! -e src/a.js ] || [ ! -e src/b.js ]' }];
    const p = supervising([child('a'), child('b')], { config: { checks } })
      .deliver('a')
      .deliver('b');
    expect(p.ok('next').tasks).toMatchObject([{ id: 'b', prompt: expect.stringContaining('Check apart [failed]') }]);
    expect(p.git('ls-tree', '--name-only', INTEGRATION, 'src/')).toBe('src/a.js\nsrc/greet.js');
  });

  test('a commit put on the branch by hand is not taken', () => {
    const p = supervising([child('a'), GREET]).deliver('a');
    p.ok('next');
    const tip = p.worktree('integration').write({ 'src/sly.js': '' }).commit().git('rev-parse', 'HEAD');
    p.git('branch', '-f', INTEGRATION, tip);
    expect(p.deliver('greet').ok('next').change.status).toBe('done');
    expect([p.exists('src/sly.js'), p.git('rev-parse', 'refs/comet/kept@{1}^')]).toEqual([false, tip]);
  });

  test.each([
    ['uncommitted', (w) => w],
    ['unmerged', (w) => w.commit()],
  ])('a worktree with %s work is kept', (_, settle) => {
    const p = supervising([GREET]).deliver('greet');
    settle(p.worktree('greet').write({ 'src/later.js': 'later\n' }));
    expect(p.ok('next')).toMatchObject({ change: { status: 'done' }, codes: ['worktree-kept'] });
    expect([p.worktree('greet').read('src/later.js'), p.exists('src/later.js')]).toEqual(['later\n', false]);
  });

  test.each([
    ['elsewhere', 'theirs.js', 'done'],
    ['in the same lines', 'src/greet.js', 'active'],
  ])('a pull %s is merged at the end', (_, file, status) => {
    const p = supervising([GREET]);
    withTeammate(p)
      .write({ [file]: '// Theirs.\n' })
      .commit()
      .git('push', '-q');
    p.git('pull', '-q');
    expect(p.deliver('greet').ok('next').change.status).toBe(status);
    expect([p.read(file), p.read('src/greet.js')]).toEqual([
      expect.stringContaining('Theirs'),
      expect.stringContaining('Hello, '),
    ]);
    if (status === 'done') return;
    expect(p.refusal('src/greet.js')).toBeNull();
    expect(p.write({ 'src/greet.js': GOOD_SOURCE }).handOff().change.status).toBe('done');
  });
});

describe('a worker', () => {
  test('that is blocked or gone leaves the task open, with its work', () => {
    const p = supervising([GREET], { config: { native: { max_verify_failures: 2 } } });
    p.worktree('greet').write({ 'src/greet.js': 'half' });
    expect(p.out()).toEqual(['greet']);
    expect(p.giveBack('greet', '--blocked', 'Which language?').exitCode).toBe(0);
    expect(p.ok('next').tasks[0].prompt).toContain('Which language?');
    expect(p.handOff().codes).toEqual(['tasks-open']);
    p.giveBack('greet', '--blocked', 'Still stuck.');
    expect(p.ok('next').continuation.instructions).toContain('come back 2 times. Last: Still stuck.');
    expect([p.out('--choose', 'revise-implementation'), p.worktree('greet').read('src/greet.js')]).toEqual([
      ['greet'],
      'half',
    ]);
    p.remove('.worktrees/greeting.greet');
    expect(p.out()).toEqual(['greet']);
    expect(p.deliver('greet').ok('next').change.status).toBe('done');
  });

  test('can use a worktree that its host made', () => {
    const p = supervising([GREET]).commit();
    const [{ base, commandArgs }] = p.ok('next').tasks;
    p.git('worktree', 'add', '-q', '-b', 'host', '.claude/worktrees/agent', 'HEAD~');
    const own = p.at(p.file('.claude/worktrees/agent'));
    own.git('merge', '-q', base);
    expect(own.refusal('src/greet.js')).toBeNull();
    own
      .write({ 'src/greet.js': GOOD_SOURCE })
      .commit()
      .ok(...commandArgs.slice(1), '--commit', 'HEAD');
    expect(p.ok('next').change.status).toBe('done');
  });

  test('gets the confirmed set-up, whose failure is retried', () => {
    const setup =
      "[ -e \"$TMPDIR/online\" ] && node -e \"fs.mkdirSync('build'); fs.writeFileSync('build/dep', '')\" && echo >> README.md";
    const p = withWorkers(project({ config: { delegation: { setup } } }));
    p.shaped(WIDE_BRIEF).write({ [CHILDREN]: childrenOf([child('greet', { check: '[ -e build/dep ]' })]) });
    expect(p.ok('next').continuation.instructions).toContain(setup);
    expect(p.run('next', '--choose', 'confirm').codes).toEqual(['setup-failed']);
    expect(p.write({ '../online': '', 'build/dep': '' }).out()).toEqual(['greet']);
    p.deliver('greet').configure({ delegation: { setup: `${setup} && true` } });
    expect(p.ok('next').continuation.action).toBe('confirm-settings');
    expect(p.ok('next', '--choose', 'confirm').change.status).toBe('done');
  });

  test("borrows the project's Node packages when there is no set-up", () => {
    const files = { 'node_modules/dep/index.js': '' };
    const p = supervising([child('greet', { check: 'node -e "require(\'./node_modules/dep\')"' })], { files });
    expect(p.deliver('greet').ok('next').change.status).toBe('done');
    expect(fs.existsSync(p.file('node_modules/dep/index.js'))).toBe(true);
  });
});

test('in direct mode the tasks run in turn, under the same contract', () => {
  const p = supervising([child('a'), child('b', { depends_on: ['a'] }), child('greet', { depends_on: ['a'] })]);
  expect(p.ok('next', '--choose', 'direct').continuation.action).toBe('confirm-direct');
  expect(p.ok('next', '--choose', 'confirm', IN_CLAUDE).continuation.instructions).toContain(
    'Follow each such file yourself',
  );
  expect([p.refusal('.worktrees/greeting.a/src/a.js'), p.refusal('src/a.js')]).toEqual([null, expect.any(String)]);
  expect(p.work('a').text('return', 'greeting', 'a').stdout).toMatch(
    /^Task a is returned\.\nNEXT: comet next greeting/,
  );
  expect(p.out()).toEqual(['b']);
});

describe('verification', () => {
  test("a child's failed review goes to a fixer before anything is merged", () => {
    const p = supervising([GREET]).deliver('greet');
    p.verifierWill({ results: { T1: 'failed' } }, {});
    expect(p.ok('next').tasks[0].prompt).toContain('T1 failed: scripted failed');
    expect(p.git('show', `${INTEGRATION}:src/greet.js`)).not.toContain('name');
    expect(p.deliver('greet', { 'src/greet.js': `${GOOD_SOURCE}\n` }).ok('next').change.status).toBe('done');
  });

  test('what fails on the integrated files becomes a repair child', () => {
    const p = supervising([GREET]).deliver('greet');
    p.verifierWill({}, { results: { A2: 'failed' } }, {});
    expect(p.run('next')).toMatchObject({ exitCode: 65, codes: ['item-failed'] });
    expect(p.refusal('src/greet.js')).toContain('is delegated');
    const [{ id, prompt }] = p.ok('next').tasks;
    expect([id, prompt, p.worktree(id).read('src/greet.js')]).toEqual([
      'repair-1',
      expect.stringContaining('A2 failed'),
      GOOD_SOURCE,
    ]);
    expect(p.deliver(id, { 'src/greet.js': `${GOOD_SOURCE}\n` }).ok('next').change.status).toBe('done');
  });

  test('a Verifier subagent can be started from what the return printed, so the task still takes two commands', () => {
    const p = supervising([child('a'), child('greet', { depends_on: ['a'] })], {
      config: { verifier: { runner: 'subagent' } },
    });
    p.work('a');
    const [file] = p.text('return', 'greeting', 'a').stdout.match(/\.comet\S+packet\.md/);
    const acceptance = [{ id: 'T1', result: 'passed', reason: 'scripted' }];
    const last_assistant_message = JSON.stringify({ packet: p.read(file).match(/"packet": "(\w+)"/)[1], acceptance });
    p.hook({ hook_event_name: 'SubagentStop', agent_id: '1', agent_type: 'comet-verifier', last_assistant_message });
    expect([p.out(), p.records().a.review]).toEqual([['greet'], 'passed']);
  });

  test("with Verifier subagents, each child's answer is captured for its own packet", () => {
    const p = supervising([child('a'), GREET], { config: { verifier: { runner: 'subagent' } } });
    const { reviews, continuation } = p.deliver('a').deliver('greet').ok('next');
    const [first, second] = continuation.instructions.match(/\.comet\S+packet\.md/g);
    expect(reviews).toEqual(['a', 'greet']);
    const start = (prompt) =>
      p.hook({
        hook_event_name: 'PreToolUse',
        tool_name: 'Agent',
        tool_input: { subagent_type: 'comet-verifier', prompt },
      });
    expect([start(second), start(`${second} It is fine.`).permissionDecision]).toEqual([null, 'deny']);
    const answer = (file) =>
      JSON.stringify({
        packet: p.read(file).match(/"packet": "(\w+)"/)[1],
        acceptance: [{ id: 'T1', result: 'passed', reason: 'scripted' }],
      });
    p.hook({
      hook_event_name: 'SubagentStop',
      agent_id: '1',
      agent_type: 'comet-verifier',
      last_assistant_message: answer(second),
    });
    expect(p.ok('next').reviews).toEqual(['a']);
    expect(p.ok('verdict', '--input', '-', { input: answer(first) }).continuation.action).toBe('dispatch-verifier');
  });
});

test('editing the children returns to Shape and keeps finished work', () => {
  const p = supervising([child('a'), child('b', { depends_on: ['a'] })]).deliver('a');
  p.out();
  p.work('b');
  p.write({ [CHILDREN]: childrenOf([child('a'), child('greet', { depends_on: ['a'] })]) });
  expect(p.ok('next').change.phase).toBe('shape');
  expect(p.out('--choose', 'confirm')).toEqual(['greet']);
  expect(p.deliver('greet').ok('next').change.status).toBe('done');
  expect([p.exists('src/a.js'), p.exists('src/b.js'), p.worktree('b').exists('src/b.js')]).toEqual([true, false, true]);
});

test('deleting the children brings finished work home and frees the coordinator', () => {
  const p = supervising([child('a'), child('greet', { depends_on: ['a'] })]).deliver('a');
  p.out();
  p.remove(CHILDREN);
  p.ok('next');
  expect(p.ok('next', '--choose', 'confirm').continuation.action).toBe('builder-handoff');
  expect([p.exists('src/a.js'), p.refusal('src/greet.js')]).toEqual([true, null]);
});

test.each([true, false])('another clone goes on (integration branch pushed: %s)', (isPushed) => {
  const p = supervising([child('a'), child('greet', { depends_on: ['a'] })]);
  p.git('init', '-q', '--bare', '-b', 'main', '../origin');
  p.deliver('a').out();
  p.commit().git('push', '-q', '../origin', 'main', ...(isPushed ? [INTEGRATION] : []));
  const clone = withWorkers(cloneOf(p, 'clone'));
  if (!isPushed) {
    expect(clone.out()).toEqual(['a']);
    clone.deliver('a');
  }
  expect(clone.out()).toEqual(['greet']);
  expect(clone.deliver('greet').ok('next').change.status).toBe('done');
  expect(clone.exists('src/a.js')).toBe(true);
});

test('a failure that proves flaky leaves no repair task in the report', () => {
  const checks = [{ id: 'last', final: true, run: '[ -e "$TMPDIR/seen" ] || { echo > "$TMPDIR/seen"; exit 1; }' }];
  const p = supervising([GREET], { config: { checks } }).deliver('greet');
  expect(p.run('next').codes).toEqual(['check-failed']);
  const { change, artifacts } = p.ok('next', '--choose', 'rerun');
  expect([change.status, p.read(artifacts.reportPath).includes('repair-')]).toEqual(['done', false]);
});
