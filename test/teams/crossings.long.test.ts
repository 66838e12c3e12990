// Where reopening, finishing, resuming and the merge gate meet.
import { describe, expect, test } from 'vitest';
import { CANONICAL, EXPORT, targetOf, team } from '../specs/support.ts';
import * as classic from '../support/classic.ts';
import { follow } from '../support/clone.ts';
import { archivedIn, builtIn, withRemote } from '../support/finish.ts';
import { BRIEF, CHANGE, GOOD_SOURCE, project, SPEC } from '../support/project.ts';
import { carryOn, cloneOf, deliver, withTeammate } from '../support/team.ts';

const SOURCE = 'src/greet.js';
const SEMICOLONS = EXPORT.replace('by commas', 'by semicolons');
const BOTH = SEMICOLONS.replace('after the table', 'after the sheet');
const EXTRA = '\n## Requirement: export.zip Zip\n\nBig files are zipped.\n';

const lastScope = (p) =>
  p
    .packets()
    .at(-1)
    .scope.map(({ path }) => path);
const gate = (p, base = 'main') => p.commit().run('ci', '--base', base).codes;
const onBranch = (p) => {
  p.git('switch', '-q', '-c', 'feature');
  return p;
};
const exported = (p, name, text) =>
  p
    .begin(name)
    .write({ [targetOf(name)]: text })
    .finish(name);

test('reopened while another change is in shape, a change keeps its own files in its scope', () => {
  const p = onBranch(project());
  p.ok('new', 'other');
  deliver(p, 'greeting', { [SOURCE]: GOOD_SOURCE }, SPEC).commit();
  p.write({ 'src/more.js': '1;\n' }).ok('reopen', 'greeting');
  carryOn(p, 'greeting');
  expect(lastScope(p)).toEqual([SOURCE, 'src/more.js']);
  expect(gate(p)).toEqual(['ci-change-unverified']);
});

describe("a teammate's change that is being built arrives with a pull", () => {
  function pulled() {
    const p = project();
    const other = withTeammate(p);
    const { briefPath } = other.ok('new', 'theirs').artifacts;
    other.write({ [briefPath]: `${BRIEF}\nNo behavior change: a rename.\n` }).ok('next');
    other.ok('next', '--confirmed');
    other.commit().git('push', '-q');
    p.built().git('pull', '-q');
    return p;
  }

  test('mine goes on, after a repair too, and theirs is untouched', () => {
    const p = pulled();
    p.ok('doctor', '--repair');
    expect(p.handOff().change.status).toBe('done');
    expect(p.git('status', '--porcelain', 'docs/comet/changes/theirs')).toBe('');
  });

  test('theirs cannot be built here beside mine', () => {
    expect(pulled().run('next', 'theirs').codes).toEqual(['another-building']);
  });
});

describe('reopening in a fresh clone, after a rebase', () => {
  function cloned(p, other, files) {
    other
      .write({ ...files, 'theirs.js': '1;\n' })
      .commit()
      .git('push', '-q');
    p.commit().git('pull', '-q', '--rebase', '-X', 'theirs', 'origin', 'main');
    p.git('push', '-q', 'origin', 'feature');
    const clone = cloneOf(p, 'third', '-b', 'feature');
    expect(gate(clone, 'origin/main')).toEqual(['ci-spec-dropped']);
    clone.ok('reopen', 'greeting');
    carryOn(clone, 'greeting');
    expect(gate(clone, 'origin/main')).toEqual([]);
    return clone;
  }

  test("brings back upstream's requirement in Classic", () => {
    const p = classic.classicProject();
    const other = withTeammate(p);
    carryOn(onBranch(p).fixing('tweak').done(), 'greeting');
    const wave = classic.HELLO.replaceAll(/hello/gi, 'Wave');
    const clone = cloned(p, other, { [classic.CANONICAL]: `${classic.CANONICAL_TEXT}\n${wave}` });
    for (const text of [wave, classic.BY_NAME]) expect(clone.read(classic.CANONICAL)).toContain(text);
  });

  test("does so in Native, and leaves upstream's files out of the scope", () => {
    const p = team();
    const other = withTeammate(p);
    exported(onBranch(p), 'greeting', EXPORT + EXTRA);
    const theirs = '\n## Requirement: export.mail Mail\n\nFiles can be mailed.\n';
    const clone = cloned(p, other, { [CANONICAL]: EXPORT + theirs });
    for (const text of [EXTRA, theirs]) expect(clone.read(CANONICAL)).toContain(text);
    expect(lastScope(clone)).toEqual([SOURCE]);
  });
});

describe('a canonical spec that lost what was archived', () => {
  test.each([
    ['as it was', EXPORT, ['ci-spec-unapplied']],
    ['edited elsewhere', EXPORT.replace('after the table', 'after the sheet'), []],
  ])('and is %s gets it back by reopening', (_, text, codes) => {
    const p = onBranch(team());
    exported(p, 'one', SEMICOLONS);
    expect(gate(p.write({ [CANONICAL]: text }))).toEqual(codes);
    p.ok('reopen', 'one');
    expect(p.read(targetOf('one'))).toBe(SEMICOLONS);
    carryOn(p, 'one');
    expect(p.read(CANONICAL)).toBe(text.replace('by commas', 'by semicolons'));
  });

  test('does so in Classic, where that is the remedy for a refusal', () => {
    const p = onBranch(classic.classicProject());
    carryOn(p.fixing('tweak').done(), 'greeting');
    const spec = p.read(classic.CANONICAL);
    expect(gate(p.write({ [classic.CANONICAL]: classic.CANONICAL_TEXT }))).toEqual(['ci-spec-unapplied']);
    p.ok('reopen', 'greeting');
    carryOn(p, 'greeting');
    expect([p.read(classic.CANONICAL), gate(p)]).toEqual([spec, []]);
  });

  test('has the missing lines shown, if it kept others', () => {
    const p = team();
    exported(p, 'one', SEMICOLONS + EXTRA);
    expect(p.write({ [CANONICAL]: SEMICOLONS }).ok('reopen', 'one').findings).toMatchObject([
      { code: 'reopen-spec-adopted', message: expect.stringContaining('Big files are zipped.') },
    ]);
  });

  test('does not get back what a later change removed', () => {
    const p = onBranch(team());
    exported(p, 'one', EXPORT + EXTRA);
    exported(p, 'two', EXPORT);
    expect(gate(p)).toEqual([]);
    expect(p.ok('reopen', 'one').codes).toEqual(['reopen-spec-adopted']);
    carryOn(p, 'one');
    expect(p.read(CANONICAL)).toBe(EXPORT);
  });
});

test("after a root move, reopening restores the earlier change's text", () => {
  const p = team();
  exported(p, 'one', SEMICOLONS);
  exported(p, 'two', BOTH);
  p.commit().ok('root', 'move', '.notes');
  p.ok('reopen', 'two');
  expect(p.read(CANONICAL.replace('docs', '.notes'))).toBe(SEMICOLONS);
});

test("a file of the user's own that gets committed is not merged, until reopening has it verified", () => {
  const p = project().write({ 'mine.js': '1;\n', 'kept.js': '1;\n' });
  p.ok('new', 'greeting', '--isolation', 'branch');
  p.write({ [`${CHANGE}/brief.md`]: BRIEF, [`${CHANGE}/specs/greeting/spec.md`]: SPEC }).ok('next');
  p.ok('next', '--choose', 'confirm-without-edits');
  p.write({ [SOURCE]: GOOD_SOURCE }).handOff();
  p.git('add', 'mine.js');
  p.git('commit', '-q', '-m', 'Mine');
  expect(p.run('archive', 'greeting', '--finish', 'merge').codes).toEqual(['finish-strays']);
  p.ok('reopen', 'greeting');
  p.handOff();
  expect(lastScope(p)).toEqual(['mine.js', SOURCE]);
  p.ok('archive', 'greeting', '--finish', 'merge');
  p.ok('ci', '--base', 'main~2');
  expect(p.git('status', '--porcelain')).toBe('?? kept.js');
});

test('the main checkout points to the worktree of a change that was pushed', () => {
  const { p, finish } = archivedIn('worktree');
  withRemote(p);
  finish('push');
  expect(p.run('reopen', 'greeting').findings).toMatchObject([
    { code: 'change-in-worktree', message: expect.stringContaining('.worktrees/greeting') },
  ]);
});

/** Runs the Comet command that a text quotes. */
const runQuoted = (p, text) => p.ok(...text.match(/"comet (reopen.+?)"/)[1].split(' '));

describe("somebody else's commit on the change's branch", () => {
  function suggest(p) {
    p.git('push', '-q', '-u', 'origin', 'HEAD');
    const reviewer = cloneOf(p, 'reviewer', '-b', p.git('branch', '--show-current'));
    reviewer.write({ 'suggested.js': '1;\n' }).commit().git('push', '-q');
    p.git('pull', '-q');
  }

  test("is verified by reopening, and the main branch's commits are not", () => {
    const p = project();
    withTeammate(p).write({ 'theirs.js': '1;\n' }).commit().git('push', '-q');
    suggest(deliver(onBranch(p), 'greeting', { [SOURCE]: GOOD_SOURCE }, SPEC).commit());
    p.git('pull', '-q', '--no-rebase', 'origin', 'main');
    p.ok('reopen', 'greeting');
    carryOn(p, 'greeting');
    expect([lastScope(p), gate(p, 'origin/main')]).toEqual([[SOURCE, 'suggested.js'], []]);
  });

  test('is not merged unverified, even where Comet took it for upstream', () => {
    const start = project();
    withTeammate(start);
    const { p, finish } = builtIn('branch', start);
    suggest(p);
    p.handOff();
    const { codes, findings } = finish('merge');
    expect(codes).toEqual(['finish-strays']);
    runQuoted(p, findings[0].message);
    p.handOff();
    expect([finish('merge').codes, gate(p, 'origin/main')]).toEqual([[], []]);
  });
});

test("the gate's advice has work verified that was committed before the change began", () => {
  const p = onBranch(project()).write({ 'early.js': '1;\n' }).commit();
  deliver(p, 'greeting', { [SOURCE]: GOOD_SOURCE }, SPEC).commit();
  expect(p.run('reopen', 'greeting', '--since', '--all').exitCode).toBe(64);
  expect(p.run('reopen', 'greeting', '--since', 'nowhere').codes).toEqual(['since-unknown']);
  runQuoted(p, p.text('ci', '--base', 'main').stderr);
  carryOn(p, 'greeting');
  expect([lastScope(p), gate(p)]).toEqual([['early.js', SOURCE], []]);
});

test('a merged change may reword its own spec text', () => {
  const p = team();
  withTeammate(p);
  exported(p, 'one', SEMICOLONS);
  p.commit().git('push', '-q');
  onBranch(p).ok('reopen', 'one');
  carryOn(p.edit(targetOf('one'), 'semicolons', 'tabs'), 'one');
  expect(gate(p, 'origin/main')).toEqual([]);
});

test('off its branch, a change is not sent on to a handoff that would be refused', () => {
  const { p } = builtIn('branch');
  const { commandArgs } = onBranch(p).handOff().continuation;
  expect(commandArgs).toEqual(['comet', 'next', 'greeting']);
});

test('the advice for a lost Classic state begins a Classic change again', () => {
  const p = classic.classicProject().opened();
  p.write({ [classic.FLAT]: ': [' }).remove('.comet/runtime');
  const { message } = p.run('next', 'greeting').findings.at(-1);
  p.remove(classic.FLAT);
  const { artifacts } = p.ok(...message.match(/"comet (.+?)"/)[1].split(' '));
  expect(p.read(artifacts.tasksPath)).toBe(classic.DOCUMENTS[classic.TASKS]);
});

test('a root move in a clone keeps the committed work in the scope', () => {
  const p = project().built().commit();
  const clone = withTeammate(p);
  clone.ok('root', 'move', 'notes', '--confirmed');
  carryOn(clone, 'greeting');
  expect(lastScope(clone)).toEqual([SOURCE]);
});

test('a file whose starting version was never committed is judged whole in a clone', () => {
  const p = deliver(project(), 'greeting', { [SOURCE]: GOOD_SOURCE }).commit();
  deliver(p, 'later', { 'later.js': '1;\n' }).ok('reopen', 'greeting');
  const clone = withTeammate(p.write({ 'later.js': '2;\n' }).commit());
  carryOn(clone, 'greeting');
  expect(lastScope(clone)).toEqual(['later.js', SOURCE]);
});

test('in a shallow clone, a reopened change can take back a requirement that it added', () => {
  const p = team();
  withTeammate(p);
  exported(onBranch(p), 'one', SEMICOLONS + EXTRA);
  p.commit().git('push', '-q', 'origin', 'feature');
  const clone = cloneOf(p, 'shallow', '-b', 'feature', '--depth', '1');
  clone.ok('reopen', 'one');
  follow(clone.write({ [targetOf('one')]: SEMICOLONS }), 'one');
  expect(clone.read(CANONICAL)).toBe(SEMICOLONS);
});

test('a spec that was committed with conflict markers fails the gate', () => {
  const p = onBranch(team());
  exported(p, 'one', EXPORT + EXTRA);
  const conflicted = `${EXPORT}<<<<<<< HEAD${EXTRA}=======\nTheirs.\n>>>>>>> main\n`;
  expect(gate(p.write({ [CANONICAL]: conflicted }))).toEqual(['ci-spec-conflicted']);
});
