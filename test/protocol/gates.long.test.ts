import { describe, expect, test } from 'vitest';
import { ci, onBranch } from '../ci/branch.ts';
import { IN_CLAUDE } from '../support/project.ts';
import { agentWrites, at, done, FOLDER, holdsWord, runs, started, withProtocol } from './support.ts';

const draft = { id: 'draft', writes: ['posts'], checks: [{ id: 'word', run: holdsWord('posts/a.md', 'good') }] };
const polish = { id: 'polish', writes: ['posts'] };
const notes = { id: 'notes', artifacts: ['NOTES.md'] };
const [GOOD, BAD] = [{ 'posts/a.md': 'good' }, { 'posts/a.md': 'poor' }];
const NOTES = { [`${FOLDER}/NOTES.md`]: 'good notes' };

describe('evidence', () => {
  test('no command runs before the user has seen it, and a check that passed needs no further word', () => {
    const p = withProtocol({ nodes: [draft] }, { files: GOOD });
    p.ok('new', 'job', '--workflow', 'own');
    expect(done(p, '--confirmed').codes).toEqual(['approval-unseen']);
    expect(done(p).continuation.instructions).toContain('Check draft/word: node -e');
    expect(runs(p)).toBe(0);

    p.ok('next', '--confirmed');
    expect(done(p).summary).toContain('Checks passed: 1. No Verifier judged it.');
    expect(runs(p)).toBe(1);
  });

  test("a later node that breaks an earlier node's check cannot be archived, unless that check is for once", () => {
    const broken = (checks) => {
      const p = started({ nodes: [{ ...draft, checks }, polish] });
      done(p.write(GOOD));
      return done(p.write(BAD));
    };
    expect(broken(draft.checks)).toMatchObject({ codes: ['check-failed'], change: { phase: 'polish' } });
    expect(at(broken([{ ...draft.checks[0], once: true }]))).toBe('evidence confirm-archive');
  });

  test('a file edited after the pass goes to the user, and is then checked again', () => {
    const p = started({ nodes: [draft] }, { config: { native: { archive_confirmation: 'required' } } });
    expect(at(done(p.write(GOOD)))).toBe('evidence confirm-archive');
    expect(p.refusal('posts/a.md')).not.toBeNull();

    expect(p.write(BAD).run('archive', 'job').exitCode).toBe(65);
    expect(at(p.run('next'))).toBe('evidence confirm-stray-writes');
    expect(p.run('next', '--confirmed').codes).toEqual(['evidence-stale']);
    expect(p.run('next')).toMatchObject({ codes: ['check-failed'], change: { phase: 'draft' } });
  });

  test("a check that reads the change's folder is bound to the artifacts there, and CI can rerun it", () => {
    const checks = [{ id: 'word', run: holdsWord('.specs/<change-id>/NOTES.md', 'good') }];
    const p = onBranch(started({ nodes: [{ ...notes, checks, questions: ['Fine?'] }] }));
    done(p.write(NOTES));
    p.write({ [`${FOLDER}/NOTES.md`]: 'poor notes' });
    expect(p.run('next', '--confirmed').codes).toEqual(['protocol-artifacts-stale']);
    expect(done(p).codes).toEqual(['check-failed']);

    done(p.write(NOTES));
    expect(p.ok('next', '--confirmed').change.status).toBe('done');
    const before = runs(p);
    expect(ci(p.commit(), '--rerun-checks').exitCode).toBe(0);
    expect(runs(p)).toBe(before + 1);
  });

  test("the config's checks run at the end or where a node names them, and a changed one is shown first", () => {
    const config = { checks: [{ id: 'test', run: holdsWord('posts/a.md', 'good') }] };
    const p = started({ nodes: [polish, { id: 'gate', checks: ['test'] }, notes] }, { config });
    expect(done(p.write(BAD))).toMatchObject({ codes: ['check-failed'], change: { phase: 'polish' } });
    expect(done(p.write(GOOD)).change.phase).toBe('notes');

    p.configure({ checks: [...config.checks, { id: 'more', run: holdsWord('README.md', 'Sample') }] });
    expect(done(p.write(NOTES)).continuation.instructions).toContain('Check more:');
    expect(runs(p)).toBe(2);
    expect(p.ok('next', '--confirmed').summary).toContain('Checks passed: 2');
  });

  test('a manual item goes to the user, whose no leads back to the work', () => {
    const p = started({ nodes: [polish], acceptance: ['It prints well. [manual]'] });
    expect(at(done(p.write(GOOD)))).toBe('evidence judge-manual');
    expect(at(p.run('next', '--results', 'A1=fail: cut off'))).toBe('polish work-polish');
    done(p.write({ 'posts/a.md': 'narrower' }));
    expect(p.ok('next', '--choose', 'pass').change.status).toBe('done');
    expect(p.packets()).toEqual([]);
  });

  test('a check that failed before the change is no dead end', () => {
    const p = started({ nodes: [polish] }, { config: { checks: [{ id: 'old', run: 'node -e "process.exit(1)"' }] } });
    expect(done(p.write(GOOD)).continuation.instructions).toContain('--choose compare');
    expect(at(done(p, '--choose', 'compare'))).toBe('evidence confirm-old-failures');
    expect(at(p.ok('next', '--confirmed'))).toBe('evidence confirm-archive');
  });

  test('an artifact that a later node empties sends the work back to its own node', () => {
    const p = started({ nodes: [notes, { id: 'tidy', writes: ['.specs/<change-id>'] }] });
    done(p.write(NOTES));
    const emptied = done(agentWrites(p, { [`${FOLDER}/NOTES.md`]: '<!-- gone -->' }));
    expect(emptied).toMatchObject({ codes: ['protocol-artifact-empty'], change: { phase: 'notes' } });
  });
});

describe('the audit', () => {
  test("names what changed outside the node's paths, prose and earlier artifacts too, until it is undone", () => {
    const p = started({ nodes: [notes, draft] });
    done(p.write(NOTES));
    p.write({ ...GOOD, 'README.md': 'Mine\n', [`${FOLDER}/NOTES.md`]: 'rewritten' });
    const told = p.shellHook('node script.js', 'PostToolUse').additionalContext;
    expect(told).toContain('README.md');
    expect(told).not.toContain('posts/a.md');
    expect(done(p).continuation.instructions).toContain(`draft may write: README.md, ${FOLDER}/NOTES.md\n`);

    p.write({ ...NOTES, 'README.md': '# Sample\n' });
    expect(p.ok('next').change.status).toBe('done');
  });

  test.each([
    ['confirm', ['posts/a.md', 'src/greet.js']],
    ['confirm-without-edits', ['posts/a.md']],
  ])('after %s, which only the user can say, the scope is %s', (choice, scope) => {
    const p = started({ nodes: [draft] }).write({ ...GOOD, 'src/greet.js': '' });
    p.userSays('go on');
    done(p, IN_CLAUDE);
    expect(p.run('next', '--choose', choice, IN_CLAUDE).codes).toEqual(['approval-needs-turn']);
    p.userSays();
    const { statePath } = p.ok('next', '--choose', choice, IN_CLAUDE).artifacts;
    expect(p.state(statePath).builder_handoff.scope.map(({ path }) => path)).toEqual(scope);
  });

  test('does not blame the agent for what a check writes', () => {
    const run = `node -e "require('fs').writeFileSync('src/greet.js', '// formatted')"`;
    const p = started({ nodes: [{ ...polish, checks: [{ id: 'format', run }] }, notes] });
    expect(done(p.write(GOOD))).toMatchObject({ exitCode: 0, codes: ['check-rewrote-source', 'work-left'] });
    expect(at(p.ok('next'))).toBe('notes work-notes');
  });

  test("opening the whole project opens nothing of Comet's", () => {
    const p = started({ nodes: [{ id: 'all', writes: ['.', '.specs/<change-id>', '.specs/LESSONS.md'] }] });
    agentWrites(p, { 'src/x.js': '', [`${FOLDER}/any/note.md`]: '', '.specs/LESSONS.md': '' });
    const closed = ['.comet/config.yaml', '.specs/other/x.md', `${FOLDER}/protocol.json`, `${FOLDER}/comet-state.yaml`];
    for (const file of closed) expect(p.refusal(file), file).not.toBeNull();
  });
});

describe('failure edges', () => {
  test('a loop stops for the user when its budget is spent, and goes on or starts again as they say', () => {
    const p = started({ max_failures: 2, nodes: [notes, draft] });
    done(p.write(NOTES));
    expect(at(done(p.write(BAD)))).toBe('draft work-draft');
    expect(at(done(p))).toBe('draft resolve-loop-stop');
    expect(at(done(p.write(GOOD)))).toBe('draft resolve-loop-stop');
    expect(runs(p)).toBe(2);

    expect(at(p.ok('next', '--choose', 'revise-implementation'))).toBe('draft work-draft');
    done(p.write(BAD));
    done(p);
    p.ok('next', '--choose', 'revise-requirements');
    p.ok('next');
    expect(at(p.ok('next', '--confirmed'))).toBe('notes work-notes');
    done(p);
    expect(done(p.write(GOOD)).change.status).toBe('done');
  });

  test('the agent can take the failure edge or go back with a reason, but never forward', () => {
    const p = started({ nodes: [notes, draft, { id: 'review', artifacts: ['REVIEW.md'], on_failure: 'draft' }] });
    expect(p.run('next', '--choose', 'back-to-review', '--note', 'x').codes).toEqual(['choice-unasked']);
    done(p.write(NOTES));
    expect(done(p.write(GOOD)).continuation.instructions).toContain('--choose fail');
    expect(p.run('next', '--choose', 'fail').codes).toEqual(['protocol-note-missing']);

    const back = p.ok('next', '--choose', 'fail', '--note', 'Too long.');
    expect(at(back)).toBe('draft work-draft');
    expect(back.continuation.instructions).toContain('review failed: Too long.');
    expect(at(p.ok('next', '--choose', 'back-to-notes', '--note', 'Wrong topic.'))).toBe('notes work-notes');
    expect(p.refusal('posts/a.md')).not.toBeNull();
    expect(p.state(`${FOLDER}/comet-state.yaml`).loop.failed_iteration_count).toBe(2);
  });

  test('nodes that only check cannot loop past the budget', () => {
    const failing = [{ id: 'no', run: holdsWord('README.md', 'absent') }];
    const nodes = [polish, { id: 'a' }, { id: 'b', checks: failing, on_failure: 'a' }];
    const p = started({ max_failures: 3, nodes });
    const stops = [done(p), p.run('next'), p.run('next'), p.run('next')].map(at);
    expect(stops).toEqual(['b run-checks', 'b run-checks', 'a resolve-loop-stop', 'a resolve-loop-stop']);
    expect(runs(p)).toBe(3);
  });

  test('questions come in turn, and a no leads back to the last work, after which all are put again', () => {
    const p = started({ nodes: [polish, { id: 'approve', questions: ['Legal?', 'Kind?'] }] });
    expect(at(done(p.write(GOOD)))).toBe('approve approve/1');
    expect(at(p.ok('next', '--confirmed'))).toBe('approve approve/2');
    expect(at(p.ok('next', '--choose', 'reject'))).toBe('polish work-polish');
    expect(at(done(p))).toBe('approve approve/1');
  });
});

test('a check that ends otherwise than it fails has judged nothing, and one that is shown comes before the question', () => {
  const run = `node -e "console.log('It costs 9.'); process.exit(+require('fs').readFileSync('../code', 'utf8'))"`;
  const checks = [{ id: 'price', run, show: true, fails_with: 3 }];
  const p = started({ nodes: [{ id: 'quote', writes: ['quote.md'], checks, questions: ['Buy?'] }] });
  const failures = () => p.state(`${FOLDER}/comet-state.yaml`).loop.failed_iteration_count;

  expect(done(p.write({ '../code': '3' })).codes).toEqual(['check-failed']);
  expect(done(p.write({ '../code': '1', 'quote.md': 'Nine.\n' })).codes).toEqual(['protocol-inconclusive']);
  expect(failures()).toBe(1);
  expect(p.write({ '../code': '0' }).text('next').stdout).toMatch(/It costs 9\.\n.*\nASK USER: Buy\?/);
});
