import { describe, expect, test } from 'vitest';
import { BRIEF, CHANGE, GOOD_SOURCE, project, SPEC } from '../support/project.ts';

const brief = `${CHANGE}/brief.md`;
const spec = `${CHANGE}/specs/greeting/spec.md`;

test('the untouched scaffold is refused with every finding at once, and nothing changes', () => {
  const p = project();
  p.ok('new', 'greeting');
  const before = p.contents();
  const { exitCode, findings, codes, continuation } = p.run('next');

  expect(exitCode).toBe(65);
  expect(new Set(codes)).toEqual(new Set(['brief-section-empty', 'brief-structure-empty', 'spec-missing']));
  expect(findings).toHaveLength(9);
  for (const finding of findings) expect(finding).toMatchObject({ path: brief, line: expect.any(Number) });
  expect(continuation.commandArgs).toEqual(['comet', 'next', 'greeting']);
  expect(p.contents()).toEqual(before);
});

test('specs count only at specs/<capability>/spec.md, and must say something', () => {
  const p = project().shaped();
  p.write({
    [`${CHANGE}/specs/A1-upload.md`]: SPEC,
    [`${CHANGE}/specs/Bad Name/spec.md`]: SPEC,
    [`${CHANGE}/specs/greeting/.DS_Store`]: '',
    [spec]: '# Greeting\n\nTODO\n',
  });
  expect(p.run('next').findings.map(({ code, path }) => [code, path.slice(CHANGE.length)])).toEqual([
    ['spec-misplaced', '/specs/A1-upload.md'],
    ['spec-misplaced', '/specs/Bad Name/spec.md'],
    ['spec-empty', '/specs/greeting/spec.md'],
  ]);
});

test('a change without a spec needs a reason, which the user is shown', () => {
  const p = project().shaped();
  p.remove(`${CHANGE}/specs`);
  expect(p.run('next').codes).toEqual(['spec-missing']);
  p.write({ [brief]: `${BRIEF}\nNo behavior change: {{reason}}\n` });
  expect(p.run('next').codes).toEqual(['exemption-unreasoned']);
  p.write({ [brief]: `${BRIEF}\nNo behavior change: only a rename.\n` });
  expect(p.ok('next').continuation.instructions).toContain('only a rename.');
});

test("the check plan is the config's checks and the brief's commands, and all of it runs", () => {
  const p = project().shaped(
    `${BRIEF}\n# Verification expectations\n\n- \`node test/greet.test.js\`\n- \`node -e "process.exit(3)"\`\n`,
  );
  expect(p.ok('next').continuation.instructions.match(/^Check .*/gm)).toEqual([
    'Check test: node test/greet.test.js',
    'Check brief-1: node -e "process.exit(3)"',
  ]);
  p.ok('next', '--confirmed');
  expect(p.write({ 'src/greet.js': GOOD_SOURCE }).handOff().findings[0].message).toContain(
    'brief-1 failed with exit code 3',
  );
});

test('an empty check plan is said plainly at confirmation and in the report', () => {
  const p = project({ config: { checks: [] } }).shaped();
  expect(p.ok('next').continuation.instructions).toContain('No checks');
  p.ok('next', '--confirmed');
  p.handOff();
  expect(p.read(`docs/comet/archive/${p.archived()[0]}/verification.md`)).toContain('No checks');
});

test('the guidance follows the clarification mode', () => {
  const guidance = (mode) =>
    project({ config: { native: { clarification_mode: mode } } }).ok('new', 'a').continuation.instructions;
  expect(guidance('batch')).toContain('at once');
  expect(guidance('sequential')).toContain('one question at a time');
});

describe('a confirmation is about what the user was shown', () => {
  test('an answer before the question only puts the question', () => {
    expect(project().shaped().run('next', '--confirmed')).toMatchObject({
      exitCode: 65,
      codes: ['approval-unseen'],
      change: { phase: 'shape', status: 'await-user' },
    });
  });

  test('an edit after the question puts it again', () => {
    const p = project().shaped();
    p.ok('next');
    p.edit(brief, 'Greeting nobody', 'Greeting a cat');
    expect(p.run('next', '--confirmed').codes).toEqual(['approval-unseen']);
    expect(p.ok('next', '--confirmed').change.phase).toBe('build');
  });

  test('an option that was not offered is named as such', () => {
    const p = project().shaped();
    p.ok('next');
    expect(p.run('next', '--choose', 'yes')).toMatchObject({ exitCode: 64, codes: ['choice-unknown'] });
  });
});

describe('files that are already modified', () => {
  const dirty = () => {
    const p = project().write({ 'src/mine.js': 'mine\n' }).shaped().write({ 'src/early.js': 'early\n' });
    const { instructions } = p.ok('next').continuation;
    expect(instructions).toContain('Already modified when the change began: src/mine.js');
    expect(instructions).toContain('Protected files that changed: src/early.js');
    return p;
  };
  const scopeAfter = (p) => {
    p.write({ 'src/greet.js': GOOD_SOURCE }).handOff();
    return p.packets()[0].scope.map(({ path }) => path);
  };

  test('are in scope by default', () => {
    const p = dirty();
    p.ok('next', '--confirmed');
    expect(scopeAfter(p)).toEqual(['src/early.js', 'src/greet.js', 'src/mine.js']);
  });

  test('can be left out, until they are edited again', () => {
    const p = dirty();
    p.ok('next', '--choose', 'confirm-without-edits');
    expect(scopeAfter(p.write({ 'src/early.js': 'later\n' }))).toEqual(['src/early.js', 'src/greet.js']);
    expect(p.read('src/mine.js')).toBe('mine\n');
  });
});

describe('a requirement that changes in Build', () => {
  test('returns to Shape, and the user is shown only the difference', () => {
    const p = project().built().edit(brief, 'Greeting nobody', 'Greeting a cat');
    const { change, continuation } = p.handOff();

    expect(change).toMatchObject({ phase: 'shape', status: 'await-user' });
    expect(continuation.instructions).toContain('New: A2 Greeting a cat');
    expect(continuation.instructions).toContain('Removed: Greeting nobody');
    expect(continuation.instructions).not.toMatch(/A1|src\/greet\.js/);
    p.ok('next', '--confirmed');
    expect(p.handOff().change.status).toBe('done');
    expect(p.packets()[0].scope).toEqual([{ path: 'src/greet.js', status: 'modified' }]);
  });

  test('needs no confirmation once it is changed back', () => {
    const p = project().built().edit(brief, 'Greeting nobody', 'Greeting a cat');
    p.ok('next');
    p.write({ [brief]: BRIEF });
    expect(p.ok('next').change.phase).toBe('build');
    expect(p.state().acceptance[1].text).toBe('Greeting nobody gives "Hello".');
  });
});

test('a second change cannot build in the same worktree until the first is paused', () => {
  const p = project().confirmed();
  p.ok('new', 'other');
  p.write({ 'docs/comet/changes/other/brief.md': `${BRIEF}\nNo behavior change: a rename.\n` });
  const refused = p.run('next');

  expect(refused).toMatchObject({ exitCode: 73, codes: ['another-building'] });
  p.ok(...refused.continuation.commandArgs.slice(1));
  p.ok('next');
  expect(p.ok('next', '--confirmed').change).toMatchObject({ name: 'other', phase: 'build' });
  expect(p.run('next', 'greeting').codes).toEqual(['another-building']);
  expect(p.state().paused).toBe(true);
});
