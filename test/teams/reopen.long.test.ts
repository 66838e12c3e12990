import { describe, expect, test } from 'vitest';
import { ageLocks, killedAt } from '../store/kills.ts';
import * as classic from '../support/classic.ts';
import { CHANGE, GOOD_SOURCE, project, SPEC } from '../support/project.ts';
import { carryOn, cloneOf, deliver, withTeammate } from '../support/team.ts';

const SOURCE = 'src/greet.js';
const CANONICAL = 'docs/comet/specs/greeting/spec.md';
const AMENDED = `${GOOD_SOURCE}// Reviewed.\n`;
const OLD_SPEC = '# Greeting\n\nThe app says hello.\n';

const archived = (p = project()) => deliver(p, 'greeting', { [SOURCE]: GOOD_SOURCE }, SPEC);
const lastScope = (p) =>
  p
    .packets()
    .at(-1)
    .scope.map(({ path }) => path);
const since = (p) =>
  p
    .packets()
    .at(-1)
    .earlier.diff.match(/^[+-](?![+-]).*/gm);

test.each([
  ['nothing committed', {}, (p) => p],
  ['all committed', {}, (p) => p.commit()],
  ['no git', { git: false }, (p) => p],
])('with %s, only the difference is judged, and the same folder is updated', (_, options, commit) => {
  const p = archived(project(options));
  const folders = p.archived();
  commit(p);
  commit(p.write({ [SOURCE]: AMENDED }));
  expect(p.ok('reopen', 'greeting').change).toMatchObject({ phase: 'build', status: 'active' });
  expect([p.archived(), p.exists(CANONICAL), p.refusal(SOURCE)]).toEqual([[], false, null]);

  const { change, artifacts } = p.handOff();
  expect(change.status).toBe('done');
  expect([p.archived(), p.read(CANONICAL), lastScope(p), since(p)]).toEqual([
    folders,
    SPEC,
    [SOURCE],
    ['+// Reviewed.'],
  ]);
  expect(p.state(artifacts.statePath).history.map(({ outcome }) => outcome)).toEqual(['pass', 'pass']);
});

test('it returns to its folder on a later day, and can be reopened again', () => {
  const p = archived(project({ files: { [CANONICAL]: OLD_SPEC } })).commit();
  p.git('mv', `docs/comet/archive/${p.archived()[0]}`, 'docs/comet/archive/2020-02-02-greeting');
  for (const more of ['One more rule.\n', 'And another.\n']) {
    p.commit().ok('reopen', 'greeting');
    expect(p.read(CANONICAL)).toBe(OLD_SPEC);
    const spec = `${p.read(`${CHANGE}/specs/greeting/spec.md`)}\n${more}`;
    p.write({ [`${CHANGE}/specs/greeting/spec.md`]: spec });
    expect(carryOn(p, 'greeting')).toEqual(['builder-handoff', 'reconfirm-shape']);
    expect([p.archived(), p.read(CANONICAL)]).toEqual([['2020-02-02-greeting'], spec]);
  }
});

test('it is safe to repeat, and refuses what has no pass of ours', () => {
  const p = archived();
  expect(p.run('reopen', 'greeting', '--expected-state-version', '1').exitCode).toBe(73);
  const { change } = p.ok('reopen', 'greeting');
  expect(p.ok('reopen', 'greeting').change).toEqual(change);
  p.run('cancel', 'greeting', '--confirmed');
  const before = p.contents();
  expect(p.run('reopen', 'greeting')).toMatchObject({ exitCode: 65, codes: ['reopen-not-ours'] });
  expect(p.run('reopen', 'nothing').exitCode).toBe(64);
  expect(p.contents()).toEqual(before);
});

test('next finishes a reopening that was killed, and the archive is guarded again', () => {
  const p = archived().commit();
  p.text('reopen', 'greeting', { env: killedAt(p, { before: '^rmSync .*journal' }) });
  ageLocks(p);
  p.ok('next', 'greeting');
  p.write({ 'docs/comet/specs/other/spec.md': '# Other\n' });
  expect(p.handOff().continuation.action).toBe('confirm-settings');
});

test('an uncommitted spec that the change replaced comes back whole', () => {
  const p = deliver(project(), 'first', { [SOURCE]: `${GOOD_SOURCE}\n` }, OLD_SPEC);
  archived(p).ok('reopen', 'greeting');
  expect(p.read(CANONICAL)).toBe(OLD_SPEC);
  carryOn(p, 'greeting');
  expect(p.read(CANONICAL)).toBe(SPEC);
});

test("a later change's files stay out of the scope, and its spec text stays in the spec", () => {
  const later = `${SPEC}\n## Leaving\n\nThe app says goodbye.\n`;
  const p = deliver(archived().commit(), 'farewell', { 'src/bye.js': '1;\n' }, later).commit();
  p.write({ [SOURCE]: AMENDED }).ok('reopen', 'greeting');
  expect(p.read(CANONICAL)).toBe(later);
  carryOn(p, 'greeting');
  expect([p.read(CANONICAL), lastScope(p)]).toEqual([later, [SOURCE]]);
});

test('while another change is being built, nothing moves', () => {
  const p = deliver(project(), 'first', { [SOURCE]: GOOD_SOURCE }).confirmed();
  expect(p.run('reopen', 'first')).toMatchObject({ exitCode: 73, codes: ['another-building'] });
  expect(p.archived()).toHaveLength(1);
});

describe("others' work stays out of the scope", () => {
  function team() {
    const p = project();
    const other = withTeammate(p);
    p.git('switch', '-q', '-c', 'feature');
    archived(p).commit().git('push', '-q', '-u', 'origin', 'feature');
    other.write({ 'theirs.js': '1;\n' }).commit().git('push', '-q');
    return { p, other };
  }
  function amend(p) {
    p.write({ [SOURCE]: AMENDED })
      .commit()
      .ok('reopen', 'greeting');
    expect(carryOn(p, 'greeting')).toEqual(['builder-handoff']);
    expect([p.exists('theirs.js'), lastScope(p), since(p)]).toEqual([true, [SOURCE], ['+// Reviewed.']]);
  }

  test.each(['--rebase', '--no-rebase'])('after pull %s', (way) => {
    const { p } = team();
    p.git('pull', '-q', way, 'origin', 'main');
    amend(p);
  });

  test('in another clone', () => {
    const clone = cloneOf(team().p, 'third', '-b', 'feature');
    clone.git('merge', '-q', 'origin/main');
    amend(clone);
  });

  test('on the main branch, after a squash merge', () => {
    const { p, other } = team();
    other.git('fetch', '-q');
    other.git('merge', '-q', '--squash', 'origin/feature');
    other.commit().write({ 'later.js': '1;\n' }).commit().git('push', '-q');
    p.git('switch', '-q', 'main');
    p.git('pull', '-q');
    amend(p);
  });
});

describe('in Classic', () => {
  function tweaked() {
    const p = classic.classicProject().fixing('tweak').done();
    carryOn(p, 'greeting');
    return p.commit();
  }

  test('the delta is applied once', () => {
    const p = tweaked();
    const spec = p.read(classic.CANONICAL);
    p.write({ [SOURCE]: AMENDED }).ok('reopen', 'greeting');
    expect(p.read(classic.CANONICAL)).toBe(classic.CANONICAL_TEXT);
    expect(carryOn(p, 'greeting')).toEqual(['builder-handoff', 'confirm-archive']);
    expect(p.read(classic.CANONICAL)).toBe(spec);
  });

  test('a spec that was edited since is left alone', () => {
    const p = tweaked().edit(classic.CANONICAL, 'a person', 'anyone');
    const before = p.contents(/^\.git\/|^\.comet\/runtime/);
    expect(p.run('reopen', 'greeting')).toMatchObject({ exitCode: 73, codes: ['reopen-spec-rewritten'] });
    expect(p.contents(/^\.git\/|^\.comet\/runtime/)).toEqual(before);
  });
});
