import { describe, expect, test } from 'vitest';
import { BRIEF, GOOD_SOURCE, project } from '../support/project.ts';
import { carryOn, cloneOf, deliver, withTeammate } from '../support/team.ts';

const SOURCE = 'src/greet.js';
const CANONICAL = 'docs/comet/specs/greeting/spec.md';
const LIST = 'first\n2\n3\n4\n5\n6\n7\n8\nlast\n';
const requirement = (id, text) => `\n## Requirement: ${id}\n\n${text}\n`;
const BASE_SPEC = `# Greeting\n${requirement('hello', 'It says hello.')}${requirement('middle', 'It waits.\n\nIt listens.')}${requirement('bye', 'It says bye.')}`;

/** The gate, run as a pull request runs it: in a fresh clone of what was pushed. */
function gate(p, base = 'origin/main') {
  p.git('push', '-q', '-f', 'origin', 'HEAD');
  const clone = cloneOf(p, `ci-${Math.random()}`, '-b', p.git('branch', '--show-current'));
  return clone.run('ci', '--base', base, '--rerun-checks').codes;
}

function team() {
  const p = project({ files: { 'list.txt.js': LIST, [CANONICAL]: BASE_SPEC } });
  const other = withTeammate(p);
  p.git('switch', '-q', '-c', 'feature');
  return { p, other };
}

function amended(p) {
  p.ok('reopen', 'greeting');
  const actions = carryOn(p, 'greeting');
  p.commit();
  return actions;
}

test('a pull and a rebase in mid-change', () => {
  const { p, other } = team();
  p.built().edit('list.txt.js', 'last', 'mine').commit();
  other.edit('list.txt.js', 'first', 'theirs').commit().git('push', '-q');
  p.git('pull', '-q', '--no-rebase', 'origin', 'main');
  other.write({ 'theirs.js': '1;\n' }).commit().git('push', '-q');
  p.git('pull', '-q', '--rebase', 'origin', 'main');
  carryOn(p, 'greeting');
  expect(p.packets()[0].scope.map(({ path }) => path)).toEqual(['list.txt.js', SOURCE]);
  expect(gate(p.commit())).toEqual([]);
});

test('a review commit after archive, and then a squash merge', () => {
  const { p, other } = team();
  deliver(p, 'greeting', { [SOURCE]: GOOD_SOURCE }).commit();
  p.write({ [SOURCE]: `${GOOD_SOURCE}// Reviewed.\n`, 'src/more.js': '1;\n' }).commit();
  expect(gate(p).sort()).toEqual(['ci-file-changed', 'ci-file-unverified']);
  expect(amended(p)).toEqual(['builder-handoff']);
  expect(gate(p)).toEqual([]);

  other.write({ 'theirs.js': '1;\n' }).commit().git('fetch', '-q');
  other.git('merge', '-q', '--squash', 'origin/feature');
  expect(gate(other.commit(), 'HEAD~')).toEqual([]);
});

test('a rebase after archive, over an edit to the same file', () => {
  const { p, other } = team();
  deliver(p, 'greeting', { [SOURCE]: GOOD_SOURCE, 'list.txt.js': LIST.replace('last', 'mine') }).commit();
  other.edit('list.txt.js', 'first', 'theirs').commit().git('push', '-q');
  p.git('pull', '-q', '--rebase', 'origin', 'main');
  expect(gate(p)).toEqual(['ci-file-changed']);
  amended(p);
  expect(gate(p)).toEqual([]);
});

test('work that was committed before the change began', () => {
  const { p } = team();
  p.write({ [SOURCE]: GOOD_SOURCE }).commit();
  expect(gate(p)).toEqual(['ci-file-unverified']);
  expect(p.run('new', 'greeting', '--since', 'nowhere')).toMatchObject({ exitCode: 64, codes: ['since-unknown'] });
  const { briefPath } = p.ok('new', 'greeting', '--since', 'origin/main').artifacts;
  p.write({ [briefPath]: `${BRIEF}\n# Decisions\n\nNo behavior change: only internals.\n` });
  expect(p.ok('next').continuation.instructions).toContain(SOURCE);
  carryOn(p, 'greeting');
  expect(gate(p.commit())).toEqual([]);
});

describe('two branches that archive one capability', () => {
  function both(ours, theirs) {
    const { p, other } = team();
    deliver(p, 'greeting', { [SOURCE]: GOOD_SOURCE }, ours).commit();
    deliver(other, 'theirs', { [SOURCE]: GOOD_SOURCE, 'theirs.js': '1;\n' }, theirs)
      .commit()
      .git('push', '-q');
    return p;
  }
  const [MINE, THEIRS] = [requirement('name', 'It uses the name.'), requirement('wave', 'It waves.')];

  test('pass as they are where git merges the spec', () => {
    const p = both(BASE_SPEC.replace('hello.', 'hi.'), BASE_SPEC.replace('bye.', 'farewell.'));
    p.git('pull', '-q', '--no-rebase', 'origin', 'main');
    const merged = p.read(CANONICAL);
    expect(gate(p)).toEqual([]);
    amended(p);
    expect([p.read(CANONICAL), gate(p)]).toEqual([merged, []]);
  });

  test.each([
    ['--no-rebase', 'ours', 'ci-spec-dropped'],
    ['--no-rebase', 'theirs', 'ci-spec-unapplied'],
    ['--rebase', 'theirs', 'ci-spec-dropped'],
    ['--rebase', 'ours', 'ci-spec-unapplied'],
  ])('keep both texts after pull %s settled for %s', (way, side, code) => {
    const p = both(BASE_SPEC + MINE, BASE_SPEC + THEIRS);
    p.git('pull', '-q', way, '-X', side, 'origin', 'main');
    expect(gate(p)).toEqual([code]);
    expect(amended(p)).toEqual(['builder-handoff']);
    for (const text of [BASE_SPEC, MINE, THEIRS]) expect(p.read(CANONICAL)).toContain(text);
    expect(gate(p)).toEqual([]);
  });

  test('stop at the same requirement, and pass once it is rebased', () => {
    const p = both(BASE_SPEC.replace('hello.', 'hi.'), BASE_SPEC.replace('hello.', 'howdy.'));
    p.git('pull', '-q', '--no-rebase', '-X', 'ours', 'origin', 'main');
    const { specsDir } = p.ok('reopen', 'greeting').artifacts;
    const stopped = p.handOff();
    expect(stopped.exitCode).toBe(73);
    expect(JSON.stringify(stopped.findings)).toMatch(/hi\..*howdy\.|howdy\..*hi\./);
    p.edit(`${specsDir}/greeting/spec.md`, 'hi.', 'hi or howdy.').ok('spec', 'rebase', 'greeting');
    expect(carryOn(p, 'greeting')).toContain('reconfirm-shape');
    expect(gate(p.commit())).toEqual([]);
  });
});
