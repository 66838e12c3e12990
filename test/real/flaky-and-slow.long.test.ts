import { describe, expect, test } from 'vitest';
import { GOOD_SOURCE, project } from '../support/project.ts';
import { withTeammate } from '../support/team.ts';

const SOURCE = 'src/greet.js';
const FAILS_ONCE = '[ -e "$TMPDIR/seen" ] || { echo > "$TMPDIR/seen"; exit 1; }';
const noting = (id, more = {}, then = 'true') => ({ id, run: `echo ${id} >> "$TMPDIR/ran"; ${then}`, ...more });
const ran = (p) => (p.exists('../ran') ? p.read('../ran').trim().split('\n') : []);
const checking = (...checks) => project({ config: { checks } }).built();

describe('a failure and a pass on the same files', () => {
  test.each([
    ['a retry', { retries: 1 }, (p) => p.handOff()],
    ['a rerun on request', {}, (p) => p.handOff() && p.run('next', '--choose', 'rerun')],
    ['handing off again', {}, (p) => p.handOff() && p.handOff()],
  ])('by %s are reported as flaky and cost no budget', (_, settings, act) => {
    const p = checking({ id: 'test', run: FAILS_ONCE, ...settings });
    const { change, artifacts } = act(p);
    expect(change.status).toBe('done');
    expect(p.state(artifacts.statePath).loop.failed_iteration_count).toBe(0);
    expect(p.read(artifacts.reportPath)).toContain('| passed (flaky) |');
    expect(p.packets()[0].flags.map(({ code }) => code)).toEqual(['note-flaky-whole']);
  });

  test('are not claimed when the files differ', () => {
    const p = checking({ id: 'test', run: FAILS_ONCE });
    p.handOff();
    const { artifacts } = p.write({ [SOURCE]: `${GOOD_SOURCE}\n` }).handOff();
    expect(p.read(artifacts.reportPath)).not.toContain('flaky');
    expect(p.state(artifacts.statePath).loop.failed_iteration_count).toBe(1);
  });
});

test('a check that always fails uses its retries, and reruns come to an end', () => {
  const p = checking(noting('test', { retries: 1 }, 'false'));
  p.handOff();
  const codes = [1, 2, 3, 4].map(() => p.run('next', '--choose', 'rerun').codes.join());
  expect(codes).toEqual(['check-failed', 'check-failed', 'check-failed', 'looks-spent']);
  expect([ran(p).length, p.state().loop.failed_iteration_count]).toEqual([8, 1]);
});

test('a timeout offers a longer limit and costs no budget', () => {
  const p = checking({
    id: 'slow',
    run: `node -e "if (!fs.existsSync('../go')) setTimeout(() => {}, 60000)"`,
    timeout: 1.5,
  });
  expect(p.handOff()).toMatchObject({ codes: ['check-timed-out'], continuation: { action: 'confirm-longer-limit' } });
  expect(p.state().loop.failed_iteration_count).toBe(0);
  const { change, artifacts } = p.write({ '../go': '' }).ok('next', '--choose', 'confirm');
  expect([change.status, p.state(artifacts.statePath).limits]).toEqual(['done', [{ id: 'slow', seconds: 5 }]]);
});

test('quick checks run first and stop the round', () => {
  const p = checking(noting('suite'), noting('lint', { quick: true }, FAILS_ONCE), noting('types', { quick: true }));
  expect([p.handOff().codes, ran(p)]).toEqual([['check-failed'], ['lint', 'types']]);
  expect([p.handOff().change.status, ran(p).slice(2)]).toEqual(['done', ['lint', 'suite']]);
});

describe('a final check', () => {
  test('runs once, when the Verifier has passed everything', () => {
    const p = checking(noting('e2e', { final: true }), noting('unit')).verifierWill({ results: { A1: 'failed' } }, {});
    p.handOff();
    expect(p.write({ [SOURCE]: `${GOOD_SOURCE}\n` }).handOff().change.status).toBe('done');
    expect(ran(p)).toEqual(['unit', 'unit', 'e2e']);
    expect(p.packets()[1].checks.map(({ status }) => status)).toEqual(['passed', 'runs-after-you']);
  });

  test('still blocks when it fails', () => {
    const p = checking(noting('e2e', { final: true }, 'false'));
    expect(p.handOff()).toMatchObject({ exitCode: 65, codes: ['check-failed'], change: { phase: 'build' } });
    expect(p.run('archive', 'greeting').exitCode).toBe(65);
  });
});

test('parallel checks run side by side', () => {
  // Each ends only when it has seen the other start.
  const waits = (id, other) =>
    noting(
      id,
      { parallel: true, timeout: 60 },
      `node -e "setInterval(() => /${other}/.test(fs.readFileSync('../ran')) && process.exit(), 20)"`,
    );
  expect(checking(waits('one', 'two'), waits('two', 'one')).handOff().change.status).toBe('done');
});

describe('inputs', () => {
  const files = { 'lib/a.js': '1;\n' };
  const both = [noting('src', { inputs: ['src', 'not-yet'] }), noting('lib', { inputs: ['lib/**/*.js'] })];

  test('that the change does not touch spare the check, and the report says so', () => {
    const p = project({ files, config: { checks: both } }).built();
    expect(p.read(p.handOff().artifacts.reportPath)).toContain('not run: the change touches none of its inputs');
    expect(ran(p)).toEqual(['src']);
  });

  test('spare nothing when they name no file, or when a changed file is in none', () => {
    const mistyped = checking(noting('src', { inputs: ['src'] }), noting('typo', { inputs: ['scr'] }));
    mistyped.handOff();
    expect(ran(mistyped)).toEqual(['src', 'typo']);
    const p = project({ files, config: { checks: both } }).built();
    p.write({ 'babel.config.js': '1;\n' }).handOff();
    expect([ran(p), p.packets()[0].flags.at(-1).code]).toEqual([['src', 'lib'], 'flag-unchecked']);
  });

  test('keep a pass across a pull elsewhere, and lose it to a pull among them', () => {
    const p = project({ files, config: { checks: both, native: { archive_confirmation: 'required' } } });
    const other = withTeammate(p);
    p.built().commit().handOff();
    for (const [file, runs] of [
      ['lib/b.js', 1],
      ['src/theirs.js', 2],
      ['not-yet/c.js', 3],
    ]) {
      other
        .write({ [file]: '1;\n' })
        .commit()
        .git('push', '-q');
      p.git('pull', '-q', '--rebase', '--autostash');
      expect([p.handOff().continuation.action, ran(p).length], file).toEqual(['confirm-archive', runs]);
    }
  });
});
