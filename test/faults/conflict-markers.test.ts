import { expect, test } from 'vitest';
import { FOLDER as FLOW, FLOW_STATE, flowProject } from '../flow/support.ts';
import { done, FOLDER as JOB, started } from '../protocol/support.ts';
import { CANONICAL, classicProject, DELTA, FLAT, FOLDER, TASKS } from '../support/classic.ts';
import { CHANGE, project, STATE } from '../support/project.ts';

const CONFLICT = '<<<<<<< HEAD\n- Ours.\n=======\n- Theirs.\n>>>>>>> main\n';

/** A conflict in each file in turn stops `next` and changes nothing. Gives what it does once all are settled. */
function expectStops(p, files, next = () => p.run('next', '--choose', 'confirm')) {
  for (const path of files) {
    const text = p.read(path);
    const before = p.write({ [path]: text + CONFLICT }).contents(/^\.git\/|^\.comet\/runtime\//);
    const { exitCode, findings } = next();
    const line = text.split('\n').length;
    expect([exitCode, findings?.[0]], path).toMatchObject([65, { code: 'merge-conflict', path, line }]);
    expect(p.contents(/^\.git\/|^\.comet\/runtime\//), path).toEqual(before);
    p.write({ [path]: text });
  }
  return next();
}

test('Native archives no conflict, and keeps its pass', () => {
  const p = project().passed();
  const settled = expectStops(p, [
    `${CHANGE}/brief.md`,
    `${CHANGE}/specs/greeting/spec.md`,
    STATE,
    '.comet/config.yaml',
  ]);
  expect(settled.change.status).toBe('done');
  expect(p.packets()).toHaveLength(1);
});

test('nor does Classic', () => {
  const p = classicProject().fixing('tweak').done();
  expect(p.handOff().continuation.action).toBe('confirm-archive');
  const settled = expectStops(p, [
    `${FOLDER}/proposal.md`,
    TASKS,
    DELTA,
    CANONICAL,
    FLAT,
    `${FOLDER}/.comet/run-state.json`,
  ]);
  expect(settled.change.status).toBe('done');
});

test('nor does Flow, which puts its own state right', () => {
  const p = flowProject().verified();
  p.edit(FLOW_STATE, /$/, CONFLICT).ok('next');
  const settled = expectStops(
    p,
    ['REQUIREMENT.md', 'TASK.md', 'TEST.md', 'REVIEW.md'].map((name) => `${FLOW}/${name}`),
  );
  expect(settled.change.status).toBe('done');
});

test("nor does a protocol's node pass with one", () => {
  const p = started({ nodes: [{ id: 'notes', artifacts: ['NOTES.md'] }] });
  const settled = expectStops(p.write({ [`${JOB}/NOTES.md`]: 'Some notes.\n' }), [`${JOB}/NOTES.md`], () => done(p));
  expect([settled.exitCode, settled.change.phase]).toEqual([0, expect.not.stringMatching('notes')]);
});
