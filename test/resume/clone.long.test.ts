import { describe, expect, test } from 'vitest';
import { classicProject, FLAT, TASKS } from '../support/classic.ts';
import { checkOutWithCrlf, cloneOf, everything, follow } from '../support/clone.ts';
import { CHANGE, GOOD_SOURCE, IN_CLAUDE, project, STATE } from '../support/project.ts';

const SUBAGENT = { config: { verifier: { runner: 'subagent' } } };

function after(p, ...args) {
  p.run(...args);
  return p;
}
const handedOff = (p) => after(p, 'next', '--summary', 'Done.');

/** Builds when asked to. Files keep the line ends that they have. */
const builder = (p) => (result) => {
  if (!['builder-handoff', 'repair'].includes(result.continuation.action)) return;
  p.write({ 'src/greet.js': `${GOOD_SOURCE}// ${result.change.stateVersion}\n` });
  if (!p.exists(TASKS)) return;
  p.write({ [TASKS]: p.read(TASKS).replace('[ ]', '[x]') });
  if (!p.exists(result.artifacts.planPath)) p.write({ [result.artifacts.planPath]: '# Plan\n\nEdit src/greet.js.\n' });
};

// Where the change is left, and the steps that remain.
const POINTS = {
  'Native shape': [() => project().shaped(), ['confirm-shape', 'builder-handoff']],
  'Native, an open question': [() => after(project().shaped(), 'next'), ['confirm-shape', 'builder-handoff']],
  'Native build': [() => project().built(), ['builder-handoff']],
  'Native repair': [
    () =>
      handedOff(
        project()
          .built()
          .verifierWill({ results: { A1: 'failed' } }, {}),
      ),
    ['repair'],
  ],
  'Native, passed': [() => project().passed(), ['confirm-archive']],
  'Classic design': [() => classicProject().designing(), ['confirm-design', 'builder-handoff', 'confirm-archive']],
  'Classic build': [() => classicProject().building(), ['builder-handoff', 'confirm-archive']],
  'Classic, passed': [() => handedOff(classicProject().building().done()), ['confirm-archive']],
  'a hotfix in build': [() => classicProject().fixing(), ['builder-handoff', 'confirm-archive']],
  'a tweak in open': [() => classicProject().opened('tweak'), ['builder-handoff', 'confirm-archive']],
};

describe.each([
  ['LF to CRLF', false, true],
  ['CRLF to LF', true, false],
])('finished in another clone, %s', (_ends, here, there) => {
  test.each(Object.keys(POINTS))('%s', (point) => {
    const [begin, steps] = POINTS[point];
    const p = begin();
    if (here) {
      const { change } = p.ok('status');
      expect(checkOutWithCrlf(p).ok('status').change).toEqual(change);
      expect(p.ok('doctor').healthy).toBe(true);
      p.ok('next');
    }
    const { change, continuation } = p.ok('status');
    const clone = cloneOf(p, { autocrlf: there });
    expect(clone.read(clone.exists(STATE) ? STATE : FLAT).includes('\r\n')).toBe(there);
    expect(clone.ok('status')).toMatchObject({ change, continuation: { action: continuation.action } });
    expect(follow(clone, 'greeting', builder(clone))).toEqual(steps);
    // Presets have no Verifier, and a pass that arrives is not judged again.
    expect(p.packets()).toHaveLength(/hotfix|tweak/.test(point) ? 0 : point.includes('repair') ? 2 : 1);
  });
});

test('Classic open, with documents that were saved with CRLF from the start', () => {
  const p = classicProject().opened();
  checkOutWithCrlf(p).ok('next');
  const { artifacts } = p.ok('next', '--confirmed');
  p.edit(artifacts.designDocPath, '## Approach', '## Approach\r\n\r\nAn optional argument with a fallback.').ok('next');
  const clone = cloneOf(p);
  expect(follow(clone, 'greeting', builder(clone))).toEqual(['confirm-design', 'builder-handoff', 'confirm-archive']);
});

test('the answer to a question that was put in another clone holds', () => {
  const clone = cloneOf(after(project().shaped(), 'next'), { autocrlf: true });
  expect(clone.ok('next', '--confirmed').change.phase).toBe('build');
});

test('in mid-dispatch, the packet is made again before anybody is sent to read it', () => {
  const clone = cloneOf(handedOff(project(SUBAGENT).built()), { autocrlf: true });
  expect(clone.ok('status').continuation.action).toBe('verify');
  const { continuation, artifacts, acceptance = clone.state().acceptance } = clone.ok('next');
  expect(continuation.action).toBe('dispatch-verifier');
  expect(clone.read(`${artifacts.runtimeDir}/packet.md`)).toContain('Greeting Ada');
  const verdict = {
    summary: 'Fine.',
    acceptance: acceptance.map(({ id }) => ({ id, result: 'passed', reason: 'seen' })),
  };
  clone.ok('verdict', '--input', '-', { input: JSON.stringify(verdict) });
  expect(clone.ok('next', '--confirmed').change.status).toBe('done');
});

test('a change goes there and back', () => {
  const p = project().confirmed();
  p.configure({ native: { archive_confirmation: 'required' } });
  const clone = cloneOf(p, { autocrlf: true }).write({ 'src/greet.js': GOOD_SOURCE.replace('\n', '\r\n') });
  clone.handOff();
  clone.ok('next', '--confirmed');
  clone.commit();
  p.git('pull', '-q', '../clone', 'main');
  expect(follow(p, 'greeting')).toEqual(['confirm-archive']);
  expect(p.packets()).toHaveLength(1);
});

describe('a checkout that differs', () => {
  function unpushed(p = project().passed()) {
    p.git('add', 'docs', '.comet');
    p.git('commit', '-qm', 'The documents alone');
    return [p, cloneOf(p, { commit: false })];
  }
  const synced = (p) => p.contents(/^(?:\.git|\.comet\/runtime)\//);

  test('keeps its pass while the user fetches the code', () => {
    const [p, clone] = unpushed();
    const before = synced(clone);
    const asked = clone.ok('next');
    expect(asked).toMatchObject({ codes: ['resume-tree-differs'], continuation: { action: 'confirm-resume' } });
    expect(asked.findings[0].message).toContain('src/greet.js');
    expect(clone.run('next', '--confirmed').exitCode).toBe(65);
    expect(clone.run('archive', 'greeting', '--confirmed').exitCode).toBe(65);
    expect(clone.run('pause')).toMatchObject({ exitCode: 73, continuation: { action: 'confirm-resume' } });
    expect(clone.ok('next', '--choose', 'stop').continuation.disposition).toBe('blocked');
    expect(synced(clone)).toEqual(before);

    p.commit();
    clone.git('pull', '-q');
    expect(follow(clone, 'greeting')).toEqual(['confirm-archive']);
    expect(p.packets()).toHaveLength(1);
  });

  test('earns the pass again when the user goes on', () => {
    const [p, clone] = unpushed();
    expect(follow(clone, 'greeting', builder(clone))).toEqual(['confirm-resume', 'builder-handoff', 'confirm-archive']);
    expect(p.packets()).toHaveLength(2);
  });

  test('goes on only after the user has spoken', () => {
    const [, clone] = unpushed();
    clone.userSays('resume');
    clone.ok('next', IN_CLAUDE);
    expect(clone.run('next', '--choose', 'continue-here', IN_CLAUDE).codes).toContain('approval-needs-turn');
    clone.userSays();
    expect(clone.ok('next', '--choose', 'continue-here', IN_CLAUDE).change.phase).toBe('build');
  });

  test.each([
    ['a Classic pass', () => handedOff(classicProject().building().done()), 'resume-tree-differs'],
    ['a repair', POINTS['Native repair'][0], 'resume-work-missing'],
  ])('asks about %s whose code is not there', (_what, begin, code) => {
    expect(unpushed(begin())[1].ok('next').codes).toEqual([code]);
  });

  test.each([
    ['resume-branch-differs', (c) => c.git('switch', '-qc', 'other'), ['confirm-resume', 'confirm-archive']],
    ['resume-branch-differs', (c) => c.git('switch', '-q', '--detach'), ['confirm-resume', 'confirm-archive']],
    [
      'resume-documents-differ',
      (c) => c.edit(`${CHANGE}/brief.md`, 'Other languages', 'Farewells'),
      ['confirm-resume', 'reconfirm-shape', 'builder-handoff', 'confirm-archive'],
    ],
    [
      'resume-root-differs',
      (c) => c.git('mv', 'docs', 'notes') + c.configure({ native: { artifact_root: 'notes' } }),
      ['confirm-resume', 'confirm-settings', 'confirm-archive'],
    ],
  ])('%s', (code, alter, steps) => {
    const clone = cloneOf(project().passed());
    alter(clone);
    const before = everything(clone);
    expect(clone.ok('resume-probe')).toMatchObject({ action: 'ask_user', codes: expect.arrayContaining([code]) });
    expect(everything(clone)).toEqual(before);
    expect(clone.ok('next').codes).toEqual([code]);
    expect(follow(clone, 'greeting')).toEqual(steps);
  });

  test('binds an isolated change to this branch when the user goes on', () => {
    const p = project();
    p.ok('new', 'greeting', '--isolation', 'branch');
    const clone = cloneOf(p);
    clone.git('switch', '-qc', 'mine');
    clone.run('next', '--choose', 'continue-here');
    expect(clone.state().workspace.change_branch).toBe('mine');
  });
});

describe('ordinary local work asks nothing', () => {
  test('in the clone that wrote the state', () => {
    const p = checkOutWithCrlf(project().passed());
    p.git('switch', '-qc', 'other');
    expect(follow(p, 'greeting')).toEqual(['confirm-archive']);
  });

  test('once the state has been picked up', () => {
    const clone = cloneOf(project().passed());
    clone.ok('next');
    clone.git('switch', '-qc', 'other');
    expect(clone.write({ 'src/more.js': '' }).run('next').codes).toEqual(['evidence-stale']);
  });
});
