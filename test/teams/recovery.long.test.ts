import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { classicProject, DELTA } from '../support/classic.ts';
import { BRIEF, CHANGE, GOOD_SOURCE, project } from '../support/project.ts';
import { cloneOf, withTeammate } from '../support/team.ts';

const SOURCE = 'src/greet.js';
const reword = (p) => p.edit(`${CHANGE}/brief.md`, 'Greeting nobody', 'Greeting no one');
const checkRuns = (p) => p.read('.comet/runtime/events.jsonl').match(/"check-passed"/g).length;

describe('after a pass', () => {
  test('one file costs one command, and the Verifier is shown what changed', () => {
    const p = project().passed();
    expect(p.write({ [SOURCE]: `${GOOD_SOURCE}// Amended.\n` }).handOff().continuation.action).toBe('confirm-archive');
    const { earlier } = p.packets()[1];
    expect(earlier.acceptance.map(({ result }) => result)).toEqual(['passed', 'passed']);
    expect(earlier.diff.match(/^[+-](?![+-]).*/gm)).toEqual(['+// Amended.']);
  });

  test('one requirement costs one command and one confirmation, and no check is run again', () => {
    const p = reword(project().passed());
    const asked = p.handOff();
    expect(asked.continuation.action).toBe('reconfirm-shape');
    expect(asked.continuation.instructions).not.toContain('Ada');
    expect(p.ok('next', '--choose', 'confirm').continuation.action).toBe('confirm-archive');
    expect(p.packets()[1].earlier.acceptance.map(({ id }) => id)).toEqual(['A1']);
    expect(checkRuns(p)).toBe(1);
  });

  test.each([
    [['--choose', 'confirm-and-verify'], 'confirm-archive'],
    [['--choose', 'confirm', '--summary', 'Reworded.'], 'confirm-archive'],
    [['--choose', 'confirm'], 'builder-handoff'],
  ])('a plain next, then %j, leads to %s', (answer, action) => {
    const p = reword(project().passed());
    p.ok('next');
    expect(p.ok('next', ...answer).continuation.action).toBe(action);
    expect(p.state().held_handoff).toBeNull();
  });

  test('a handoff that waits is stored without credentials', () => {
    const p = reword(project().passed());
    const token = `ghp_${'a1'.repeat(18)}`;
    p.ok('next', '--summary', `Used ${token}.`);
    expect(p.state().held_handoff.summary).toMatch(/^Used /);
    expect(p.read(`${CHANGE}/comet-state.yaml`)).not.toContain(token);
  });

  test('the same holds in Classic', () => {
    const p = classicProject().fixing('tweak').done();
    expect(p.handOff().continuation.action).toBe('confirm-archive');
    expect(p.edit(DELTA, 'the name is Ada', 'the name is "Ada" itself').handOff().continuation.action).toBe(
      'reconfirm-shape',
    );
    expect(p.ok('next', '--choose', 'confirm').continuation.action).toBe('confirm-archive');
  });
});

describe('a scope that cannot be shown to be complete', () => {
  const ignoring = () => {
    const p = project().built(BRIEF.replace('None', '- build/table.js — the words.'));
    return p.write({ 'build/table.js': '1;\n' });
  };

  test('stops before any check, and the acceptance is in the packet and the report', () => {
    const p = ignoring();
    expect(p.handOff().continuation).toMatchObject({
      action: 'confirm-partial-scope',
      instructions: expect.stringContaining('build/table.js'),
    });
    expect(p.state().checks).toEqual([]);
    const { change, artifacts } = p.ok('next', '--choose', 'accept-partial');
    expect(change.status).toBe('done');
    expect(p.packets()[0].flags.map(({ code }) => code)).toEqual(['scope-ignored']);
    expect(p.read(artifacts.reportPath)).toContain('Partial scope');
  });

  test('is accepted for those files only', () => {
    const p = ignoring().verifierWill({ results: { A1: 'failed' } }, {});
    p.handOff();
    p.run('next', '--choose', 'accept-partial');
    expect(p.write({ [SOURCE]: `${GOOD_SOURCE}\n` }).handOff().continuation.action).toBe('confirm-partial-scope');
  });

  test('needs no answer once the cause is gone', () => {
    const p = ignoring();
    p.handOff();
    p.git('add', '-f', 'build/table.js');
    expect(p.handOff().change.status).toBe('done');
  });

  test('is not claimed of a planned folder that merely holds ignored files', () => {
    const p = project().built(BRIEF.replace('src/greet.js', 'src/'));
    expect(p.write({ 'src/build/cache.js': '1;\n' }).handOff().change.status).toBe('done');
  });

  test("is not claimed of a host's own worktree inside the project", () => {
    const p = project().built();
    p.git('worktree', 'add', '-q', '.claude/worktrees/agent');
    expect(p.handOff().change.status).toBe('done');
  });

  test('includes a file that git cannot read', () => {
    const p = project({ files: { 'src/pipe': 'text\n' } }).built();
    p.remove('src/pipe');
    execFileSync('mkfifo', [p.file('src/pipe')]);
    expect(p.handOff().continuation.instructions).toMatch(/cannot read.*src\/pipe/);
  });

  test('includes a shallow clone that lacks the base, until it is deepened', () => {
    const p = project();
    withTeammate(p);
    p.built().commit().commit().git('push', '-q');
    const shallow = cloneOf(p, 'shallow', '--depth', '1');
    expect(shallow.handOff().continuation.action).toBe('confirm-partial-scope');
    shallow.git('fetch', '-q', '--unshallow');
    expect(shallow.handOff().change.status).toBe('done');
    expect(p.packets()[0].scope).toEqual([{ path: SOURCE, status: 'modified' }]);
  });
});
