import { expect, test } from 'vitest';
import { BRIEF, CHANGE, GOOD_SOURCE, project, SPEC } from '../support/project.ts';

function walk(p, brief = BRIEF) {
  const printed = [];
  const run = (...args) => {
    const { stdout, stderr, status } = p.text(...args);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    printed.push(stdout);
  };
  run('new', 'greeting');
  const scaffold = p.read(`${CHANGE}/brief.md`);
  p.write({ [`${CHANGE}/brief.md`]: brief, [`${CHANGE}/specs/greeting/spec.md`]: SPEC });
  run('next');
  run('next', '--choose', 'confirm');
  p.write({ 'src/greet.js': GOOD_SOURCE });
  run('next', '--summary', 'Greets by name.');
  return { printed, scaffold };
}

test('a change goes from idea to archive in four commands', () => {
  const p = project();
  const { printed } = walk(p);

  expect(printed.map((text) => text.match(/^(?:NEXT|ASK USER):/gm))).toEqual([
    ['NEXT:'],
    ['ASK USER:'],
    ['NEXT:'],
    null,
  ]);
  expect(printed[1]).toContain('A1 Greeting Ada gives "Hello, Ada".');
  expect(printed[1]).toContain('Check test: node test/greet.test.js');
  const [folder] = p.archived();
  expect(folder).toMatch(/^\d{4}-\d\d-\d\d-greeting$/);
  expect(p.exists(CHANGE)).toBe(false);
  expect(p.exists('.comet/runtime/native/changes/greeting')).toBe(false);
  expect(p.read('docs/comet/specs/greeting/spec.md')).toBe(SPEC);
  expect(p.state(`docs/comet/archive/${folder}/comet-state.yaml`)).toMatchObject({
    schema: 'comet-harness.native.v1',
    phase: 'archive',
    status: 'done',
    archived: true,
    verification_result: 'pass',
    verification: { assurance: 'runtime-launched' },
    checks: [{ id: 'test', status: 'passed', exit_code: 0 }],
    builder_handoff: { scope: [{ path: 'src/greet.js', blob: p.git('hash-object', 'src/greet.js') }] },
  });
  expect(p.git('status', '--porcelain', '-uall')).not.toMatch(/\.comet\//);
});

test('all of our text that the building agent reads fits in 9,000 bytes', () => {
  const p = project();
  const { printed, scaffold } = walk(p);
  const installed = Object.entries(p.contents()).flatMap(([name, text]) =>
    /^\.claude\/.*\.md$/.test(name) ? text : [],
  );
  p.ok('new', 'other');
  const hookMessages = [p.refusal('src/greet.js'), p.hook({ hook_event_name: 'SessionStart' }).additionalContext];

  expect(installed).toHaveLength(5);
  expect(Buffer.byteLength([...installed, scaffold, ...printed, ...hookMessages].join(''))).toBeLessThanOrEqual(9000);
});

test('a Chinese project is guided, scaffolded and reported in Chinese', () => {
  const p = project({ language: 'zh-CN', folder: '我的 项目' });
  const brief =
    '# 目标\n\n按名字问候。\n\n# 范围\n\n## 目录结构\n### 新建\n无\n### 修改\n- src/greet.js — 接收名字\n### 删除\n无\n### 明确不建\n无\n\n# 非目标\n\n其他语言。\n\n# 验收示例\n\n- A1：问候 Ada 得到“Hello, Ada”。\n';
  const { printed, scaffold } = walk(p, brief);

  expect(scaffold).toContain('# 验收示例');
  for (const text of printed) expect(text).toMatch(/\p{Script=Han}/u);
  expect(p.read('.claude/skills/comet/SKILL.md')).toMatch(/\p{Script=Han}/u);
  expect(p.read(`docs/comet/archive/${p.archived()[0]}/verification.md`)).toContain('## 当前结果');
});

test('the JSON output follows the contract', () => {
  const p = project().shaped();
  const { codes, ...asked } = p.run('next', { cwd: 'src' });

  expect(codes).toEqual([]);
  expect(Object.keys(asked)).toEqual([
    'command',
    'exitCode',
    'summary',
    'change',
    'artifacts',
    'acceptance',
    'continuation',
  ]);
  expect(asked).toMatchObject({
    command: 'next',
    change: { name: 'greeting', workflow: 'native', phase: 'shape', status: 'await-user', stateVersion: 2 },
    artifacts: {
      changeDir: CHANGE,
      briefPath: `${CHANGE}/brief.md`,
      runtimeDir: '.comet/runtime/native/changes/greeting',
    },
    acceptance: [{ id: 'A1', source: 'brief.md', result: 'pending' }, { id: 'A2' }],
    continuation: {
      disposition: 'await-user',
      action: 'confirm-shape',
      commandArgs: null,
      options: [{ id: 'confirm', commandArgs: ['comet', 'next', 'greeting', '--choose', 'confirm'] }],
    },
  });
});

test('every command is safe to repeat', () => {
  const p = project().shaped();
  const twice = (...args) => {
    const first = p.ok(...args);
    expect(p.ok(...args).change).toEqual(first.change);
    return first;
  };
  twice('next');
  twice('next', '--confirmed');
  p.write({ 'src/greet.js': GOOD_SOURCE });
  expect(twice('next').continuation.action).toBe('builder-handoff');
  expect(twice('next', '--summary', 'Done.').change.status).toBe('done');
  twice('archive', 'greeting');
  expect(p.archived()).toHaveLength(1);
  expect(p.packets()).toHaveLength(1);
});

test('a second change of the same name and day modifies the spec and gets a folder of its own', () => {
  const p = project();
  walk(p);
  p.commit()
    .shaped()
    .write({ [`${CHANGE}/specs/greeting/spec.md`]: SPEC.replace('by name', 'by first name') });

  expect(p.ok('next').continuation.instructions).toContain('dropping or rewording 1 of its lines');
  p.ok('next', '--confirmed');
  expect(p.handOff().change.status).toBe('done');
  expect(p.archived()).toHaveLength(2);
  expect(p.read('docs/comet/specs/greeting/spec.md')).toContain('by first name');
});
