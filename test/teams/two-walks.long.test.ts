// The project builder holds every command of every test to two walks of the tree. These are the cases that would like
// more, and what the bound costs them in commands and Verifier runs.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CHILDREN, child, childrenOf, supervising, WIDE_BRIEF, withWorkers } from '../delegation/team.ts';
import { flowProject } from '../flow/support.ts';
import { done, runs, started } from '../protocol/support.ts';
import { archivedIn, builtIn, gitHook } from '../support/finish.ts';
import { GOOD_SOURCE, project } from '../support/project.ts';
import { cloneOf, withTeammate } from '../support/team.ts';

const SOURCE = 'src/greet.js';
const TEST = { id: 'test', run: 'node test/greet.test.js' };
const script = (id, code, more = {}) => ({ id, run: `node -e "${code}"`, ...more });
const writes = (file, text = '1') =>
  `fs.mkdirSync(path.dirname('${file}'), { recursive: true }); fs.writeFileSync('${file}', '${text}');`;
const formats = (file) => `fs.writeFileSync('${file}', fs.readFileSync('${file}', 'utf8').replace(/ +(?=\\n)/g, ''));`;
const FORMAT = script('format', formats(SOURCE));
const FINAL = script('last', '', { final: true });
const UNTIDY = { [SOURCE]: GOOD_SOURCE.replace('\n', ' \n') };
const OTHER = { 'lib/other.js': '1;\n' };
const checking = (...checks) => ({ files: OTHER, config: { checks: [TEST, ...checks] } });
const lastScope = (p) =>
  p
    .packets()
    .at(-1)
    .scope.map(({ path }) => path);

/** Runs a command, and each plain `next` that it asks for. Gives the last result, with each command's walks and the Verifier's runs. */
function cost(p, ...args) {
  const judged = p.packets().length;
  p.commands();
  let result = p.run(...args);
  for (let more = 3; more && result.codes.includes('work-left'); more--) {
    const action = expect.stringMatching(/^(?:verify|run-checks)$/);
    expect(result).toMatchObject({ exitCode: 0, continuation: { action, disposition: 'continue' } });
    result = p.run(...result.continuation.commandArgs.slice(1));
  }
  return { ...result, walks: p.commands().map(({ walks }) => walks), verifiers: p.packets().length - judged };
}
const handOff = (p) => cost(p, 'next', '--summary', 'Done.');
const AT_ONCE = { walks: [2], verifiers: 1, change: { status: 'done' } };

describe('a handoff', () => {
  test.each([
    ['a plain check', []],
    ['a check that writes a cache', [script('lint', writes('.eslintcache'))]],
    ['a final check', [FINAL]],
    ['a final check that writes a cache', [script('last', writes('.eslintcache'), { final: true })]],
    ['a formatter', [FORMAT]],
    ['a formatter and a final check', [FORMAT, FINAL]],
  ])('with %s is one command', (_, checks) => {
    const p = project(checking(...checks))
      .built()
      .write(UNTIDY);
    expect(handOff(p)).toMatchObject(AT_ONCE);
  });

  test('with a final check that rewrites the scope has the new text judged, in one command', () => {
    const p = project(checking({ ...FORMAT, final: true })).built();
    expect(handOff(p.write(UNTIDY))).toMatchObject({ ...AT_ONCE, verifiers: 2 });
  });

  test.each([
    ['a check', [script('no', 'process.exit(1)')], {}, 0],
    ['a final check', [script('no', 'process.exit(1)', { final: true })], {}, 1],
    ['an item', [FINAL], { results: { A1: 'failed' } }, 1],
  ])('that fails %s is one command', (_, checks, answer, verifiers) => {
    const p = project(checking(...checks))
      .built()
      .verifierWill(answer);
    expect(handOff(p)).toMatchObject({ walks: [2], verifiers, continuation: { action: 'repair' } });
  });

  test('asks the Verifier again, and runs the checks that it asks for, within the bound', () => {
    const asking = (run) => ({ acceptance: [], request_checks: [{ id: 'more', run }] });
    const p = project(checking(FINAL)).built();
    p.verifierWill(asking(TEST.run), asking('node -v'), { exit: 1 }, {});
    expect(handOff(p)).toMatchObject({
      walks: [2],
      verifiers: 2,
      continuation: { action: 'confirm-requested-checks' },
    });
    expect(cost(p, 'next', '--choose', 'confirm')).toMatchObject({ walks: [2], verifiers: 1, exitCode: 65 });
    expect(cost(p, 'next')).toMatchObject(AT_ONCE);
  });

  test('sees edits to files that git is told not to look at', () => {
    const p = project(checking(FORMAT)).confirmed();
    p.git('update-index', '--assume-unchanged', SOURCE);
    p.git('update-index', '--skip-worktree', 'lib/other.js');
    expect(handOff(p.write({ ...UNTIDY, 'lib/other.js': '2;\n' }))).toMatchObject(AT_ONCE);
    expect(lastScope(p)).toEqual(['lib/other.js', SOURCE]);
  });

  test('keeps in its scope what is unstaged while the checks run', () => {
    const p = project(checking(FORMAT, { id: 'unstage', run: 'git reset -q' })).built();
    p.write({ ...UNTIDY, 'lib/other.js': '2;\n' }).git('add', 'lib');
    expect(handOff(p)).toMatchObject(AT_ONCE);
    expect(lastScope(p)).toEqual(['lib/other.js', SOURCE]);
  });

  test('is one command in a folder without git, too', () => {
    const p = project({ ...checking(FORMAT, FINAL), git: false }).built();
    expect(handOff(p.write(UNTIDY))).toMatchObject(AT_ONCE);
  });
});

describe('a check that writes source outside the scope', () => {
  const copying = (to) =>
    script(
      'generate',
      `const to = ${to}; fs.mkdirSync(path.dirname(to), { recursive: true }); fs.copyFileSync('${SOURCE}', to);`,
    );
  const BY_SIZE = `fs.statSync('${SOURCE}').size`;

  test.each([
    ['rewrites a file', `'lib/other.js'`],
    ['creates a file', `'lib/' + ${BY_SIZE} + '.js'`],
    ['creates a folder', `'lib/' + ${BY_SIZE} + '/made.js'`],
  ])('costs a command and a Verifier run the first time that it %s there, and never again', (_, to) => {
    const p = project(checking(copying(to))).built();
    expect(handOff(p)).toMatchObject({ ...AT_ONCE, walks: [2, 2], verifiers: 2 });
    expect(lastScope(p)).toEqual([expect.stringMatching(/^lib\//), SOURCE]);
    p.commit().git('rm', '-rq', 'docs/comet');
    p.commit()
      .built()
      .write({ [SOURCE]: `${GOOD_SOURCE}// More.\n` });
    expect(handOff(p)).toMatchObject(AT_ONCE);
    expect(lastScope(p)).toEqual([expect.stringMatching(/^lib\//), SOURCE]);
  });

  test('comes to an end when it writes something new every time', () => {
    const stamp = script('stamp', `fs.writeFileSync('lib/other.js', process.hrtime() + ';'); ${writes('gen/a.js')}`);
    expect(handOff(project(checking(stamp)).built())).toMatchObject({ ...AT_ONCE, walks: [2, 2], verifiers: 2 });
  });

  test.each([
    ['creates', 'gen/made.js', [2]],
    ['rewrites', 'lib/other.js', [2, 2]],
  ])('gives a subagent only the packet with what it %s', (_, file, walks) => {
    const p = project(checking(script('generate', writes(file))));
    p.configure({ verifier: { runner: 'subagent' } })
      .commit()
      .built();
    const result = handOff(p);
    expect(result).toMatchObject({ walks, continuation: { action: 'dispatch-verifier' } });
    expect(p.read(`${result.artifacts.runtimeDir}/packet.md`)).toContain(file);
  });

  test('leaves no work when a subagent has its packet and the new tests have been tried', () => {
    const checks = [{ ...TEST, prove: true }, script('generate', writes('test/made.test.js'))];
    const p = project({ config: { checks, verifier: { runner: 'subagent' } } }).built();
    const { codes, continuation } = p.handOff();
    expect([codes, continuation.action]).toEqual([[], 'dispatch-verifier']);
    expect(p.state().checks[0].proof).toBeDefined();
  });

  test('is known in every worktree once it has done so in one', () => {
    const { p, w } = builtIn('worktree', project(checking(script('generate', writes('gen/made.js')))));
    expect(handOff(w)).toMatchObject({ walks: [2, 2], verifiers: 2 });
    p.git('worktree', 'add', '-q', '../second');
    expect(handOff(p.at('second').built())).toMatchObject(AT_ONCE);
  });

  test('may remove a folder where it has written before, as a final check too', () => {
    const clears = `fs.rmSync('lib/old', { recursive: true, force: true });`;
    const checks = [TEST, script('generate', writes('lib/made.js')), script('clear', clears, { final: true })];
    const p = project({ files: { 'lib/old/made.js': '1;\n' }, config: { checks } }).built();
    p.write({ '.comet/runtime/folders-checks-write.json': '["lib"]' });
    expect(handOff(p)).toMatchObject({ ...AT_ONCE, verifiers: 2 });
  });
});

describe('an edit while the Verifier is judging', () => {
  const deleting = [
    'node',
    '-e',
    `fs.rmSync('lib/other.js'); require('${import.meta.dirname}/../support/verifier.cjs')`,
  ];
  const touchesFolder = `${writes('lib/passing')} fs.rmSync('lib/passing');`;

  test.each([
    ['a new data file', 'data.json', []],
    ['a new data file, before a final check', 'data.json', [FINAL]],
    ['a file outside the scope, before a final check', 'lib/other.js', [FINAL]],
    [
      'a new data file that a final check rewrites',
      'data.json',
      [script('last', formats('data.json'), { final: true })],
    ],
    ['a file that a final check would rewrite', SOURCE, [{ ...FORMAT, final: true }]],
    ['a deletion, before a final check that writes beside it', '', [{ ...FINAL, ...script('last', touchesFolder) }]],
  ])("is no check's, and leaves no pass and no cost: %s", (_, file, checks) => {
    const p = project(checking(script('lint', writes('.eslintcache')), ...checks));
    if (file) p.verifierWill({ writes: { [file]: `${GOOD_SOURCE}// Edited. \n` } });
    else p.configure({ verifier: { runner: 'command', command: deleting } }).commit();
    expect(handOff(p.built())).toMatchObject({
      walks: [2],
      findings: [{ code: 'evidence-stale', message: expect.stringMatching(`: ${file || 'lib/other.js'}$`) }],
    });
    const state = p.state();
    expect(state).toMatchObject({ phase: 'build', verification: null, earlier: null, history: [] });
    expect(state.loop.failed_iteration_count).toBe(0);
    expect(state.checks.map(({ id }) => id)).toEqual(['test', 'lint']);
  });
});

describe('a kill', () => {
  async function killedOnce(p, isDue) {
    const { child, done: ended } = p.start('next', '--summary', 'Done.');
    await expect.poll(isDue, { timeout: 20_000 }).toBe(true);
    child.kill();
    await ended;
    return p;
  }
  const waitsOnce = `if (!fs.existsSync('../begun')) { ${writes('../begun')} setTimeout(() => {}, 20000); }`;
  const slowFinal = checking(script('last', waitsOnce, { final: true }));

  test("leaves what a check wrote known as the check's", async () => {
    const p = project(checking(script('lint', writes('.eslintcache'))));
    await killedOnce(p.built().verifierWill({ sleepMs: 20_000 }, {}), () => p.read('../script.json') === '[{}]');
    expect(cost(p, 'next')).toMatchObject(AT_ONCE);
    expect(lastScope(p)).toEqual([SOURCE]);
  });

  test('does so too where the note has no times, as release 0.1.0 leaves it', async () => {
    const p = project(checking(script('lint', writes('.eslintcache'))));
    await killedOnce(p.built().verifierWill({ sleepMs: 20_000 }, {}), () => p.read('../script.json') === '[{}]');
    const [file] = Object.keys(p.contents()).filter((name) => name.includes('unaccounted'));
    p.write({ [file]: JSON.stringify({ ...JSON.parse(p.read(file)), runs: undefined }) });
    expect(cost(p, 'next')).toMatchObject(AT_ONCE);
    expect(lastScope(p)).toEqual([SOURCE]);
  });

  test("during a final check keeps the Verifier's answer", async () => {
    const p = project(slowFinal).built();
    await killedOnce(p, () => p.exists('../begun'));
    expect(cost(p, 'next')).toMatchObject({ ...AT_ONCE, verifiers: 0 });
  });

  test('during a final check does not keep a pass on edited files', async () => {
    const p = project(slowFinal)
      .built()
      .verifierWill({ writes: { 'lib/other.js': '2;\n' } });
    await killedOnce(p, () => p.exists('../begun'));
    expect(p.run('next').codes).toEqual(['evidence-stale']);
    expect(p.state()).toMatchObject({ verification: null, earlier: null, history: [] });
  });
});

describe('a delegation', () => {
  test('hands out with one walk, and with a set-up command takes two', () => {
    for (const [delegation, walks] of [
      [{}, [1]],
      [{ setup: 'node -v' }, [2]],
    ]) {
      const p = withWorkers(project({ config: { delegation } })).shaped(WIDE_BRIEF);
      p.write({ [CHILDREN]: childrenOf([child('greet')]) }).ok('next');
      expect(cost(p, 'next', '--choose', 'confirm')).toMatchObject({ walks, tasks: [{ id: 'greet' }] });
    }
  });

  test.each([
    ['plain checks', []],
    ['a formatter and a final check', [FORMAT, FINAL]],
  ])('ends in one command with %s', (_, checks) => {
    const p = supervising([child('greet', { covers: ['A1', 'A2'] })], checking(...checks));
    p.commands();
    p.deliver('greet', UNTIDY);
    expect(p.commands()).toMatchObject([{ walks: 0, taskWalks: 2 }]);
    expect(cost(p, 'next')).toMatchObject({ ...AT_ONCE, verifiers: 2 });
  });

  test("asks about an edit that was made during the last review, and takes it for no check's", () => {
    const p = supervising([child('greet', { covers: ['A1', 'A2'] })], checking()).deliver('greet');
    p.verifierWill({ writes: { 'lib/other.js': '2;\n', 'data.json': '{}' } }, {});
    const { walks, continuation, findings } = cost(p, 'next');
    expect([walks, continuation.action]).toEqual([[2], 'confirm-takeover']);
    expect(findings.at(-1).message).toContain('data.json, lib/other.js');
    expect(p.state()).toMatchObject({ verification: null, checks: [], history: [] });
  });

  test('lands beside an edit that was made to the same file during the last review', () => {
    const lines = (first, last) => `${first};\n2;\n3;\n4;\n${last};\n`;
    const task = child('greet', { covers: ['A1', 'A2'], writes: ['src/'] });
    const p = supervising([task], { files: { 'src/list.js': lines(1, 5) } });
    p.deliver('greet', { [SOURCE]: GOOD_SOURCE, 'src/list.js': lines(0, 5) });
    p.verifierWill({ writes: { 'src/list.js': lines(1, 6) } }, {}).run('next');
    expect(p.read('src/list.js')).toBe(lines(0, 6));
  });

  /** Tasks that bring the files, and a first review during which the code runs in the project. */
  function reviewedWhile(code, files) {
    const edits = `if (!fs.existsSync('../begun')) { ${writes('../begun')} ${code} }`;
    const inProject = `const here = process.cwd(); process.chdir(process.env.TMPDIR + '/project'); ${edits} process.chdir(here);`;
    const command = ['node', '-e', `${inProject} require('${import.meta.dirname}/../support/verifier.cjs')`];
    const task = child('greet', { covers: ['A1', 'A2'], writes: ['src/', 'lib/'] });
    const p = supervising([task], { files: OTHER, config: { verifier: { runner: 'command', command } } });
    return p.deliver('greet', { [SOURCE]: GOOD_SOURCE, ...files });
  }

  test('lands in a file that was renamed during the last review', () => {
    const p = reviewedWhile(`fs.renameSync('lib/other.js', 'lib/moved.js');`, { 'lib/other.js': '2;\n' });
    expect(cost(p, 'next')).toMatchObject({ walks: [2], continuation: { action: 'confirm-takeover' } });
    expect([p.read('lib/moved.js'), p.exists('lib/other.js')]).toEqual(['2;\n', false]);
  });

  test('keeps, as a conflict, a file that was put in the place of a new folder during the last review', () => {
    const p = reviewedWhile(writes('lib/new', 'mine'), { 'lib/new/file.js': '1;\n' });
    expect(cost(p, 'next')).toMatchObject({ walks: [2], codes: ['landing-conflicts'] });
    expect(Object.values(p.contents(/^(?!lib\/)/))).toContain('mine');
  });

  test('in a subfolder, gives workers the uncommitted files beside the project too', () => {
    const p = withWorkers(project({ folder: 'top/app', git: false }));
    const top = p.at('top');
    top.git('init', '-q', '-b', 'main');
    top.commit().write({ 'beside/new.js': '1;\n' });
    p.shaped(WIDE_BRIEF)
      .write({ [CHILDREN]: childrenOf([child('greet')]) })
      .ok('next');
    const { walks, tasks } = cost(p, 'next', '--choose', 'confirm');
    expect([walks, p.exists(`${tasks[0].worktree}/../beside/new.js`)]).toEqual([[1], true]);
  });

  test('lands in a file that was renamed meanwhile, and touched since', () => {
    const p = supervising([child('greet', { covers: ['A1', 'A2'], writes: ['src/', 'lib/'] })], checking());
    p.deliver('greet', { [SOURCE]: GOOD_SOURCE, 'lib/other.js': '2;\n' }).git('mv', 'lib/other.js', 'lib/moved.js');
    fs.utimesSync(p.file('lib/moved.js'), 1, 1);
    p.run('next');
    p.run('next', '--choose', 'confirm');
    expect(p.read('lib/moved.js')).toBe('2;\n');
  });

  test('in Flow lands, and later verifies, with two each', () => {
    const f = flowProject(checking(FINAL)).executing();
    f.commands();
    expect(f.finish('T01').change.phase).toBe('review');
    expect(f.commands()).toMatchObject([{ walks: 0 }, { walks: 2 }]);
    expect(handOff(f.document('REVIEW.md'))).toMatchObject({ walks: [2], continuation: { action: 'confirm-archive' } });
  });
});

describe('a protocol', () => {
  const write = { id: 'write', writes: ['src'], checks: [TEST] };

  test('runs the checks of several nodes in one command', () => {
    const p = started({
      nodes: [write, { id: 'tidy', checks: [FORMAT] }, { id: 'more', checks: [script('more', '')] }],
    });
    expect(handOff(p.write(UNTIDY))).toMatchObject({ ...AT_ONCE, verifiers: 0 });
  });

  test('does not blame a later node for what a check wrote in a new place', () => {
    const first = { ...write, checks: [script('generate', writes('gen/made.js') + writes('README.md'))] };
    const p = started({ nodes: [first, { id: 'more', checks: [script('more', '')] }] });
    expect(done(p.write(UNTIDY)).codes).toEqual(['check-rewrote-source', 'work-left']);
    expect(cost(p, 'next')).toMatchObject({ ...AT_ONCE, verifiers: 0 });
  });

  const counted = (code, more) => script('fix', `fs.appendFileSync('../runs', 'x'); ${code}`, more);
  const more = { id: 'more', checks: [script('more', '')] };

  test('runs a `once` check again on what it rewrote, before any later check', () => {
    const p = started({ nodes: [{ ...write, checks: [counted(writes('README.md'), { once: true })] }, more] });
    expect(handOff(p.write(UNTIDY)).change.status).toBe('done');
    expect(runs(p)).toBe(2);
  });

  test('charges nothing for a check that fails as it puts a file right', () => {
    const mends = `const was = fs.readFileSync('README.md', 'utf8'); ${writes('README.md')} process.exit(+(was !== '1'));`;
    const p = started({
      nodes: [
        { id: 'write', writes: ['src'] },
        { id: 'before', checks: [script('before', '')] },
        { id: 'mend', checks: [counted(mends)], on_failure: 'recover', on_success: 'end' },
        { id: 'recover', checks: [script('recover', writes('../recovered'))], on_success: 'write' },
      ],
    });
    expect(handOff(p.write(UNTIDY))).toMatchObject({ exitCode: 0, change: { status: 'done' } });
    expect([runs(p), p.exists('../recovered')]).toEqual([2, false]);
  });
});

describe('other commands', () => {
  const ASKING = { config: { native: { archive_confirmation: 'required' } } };

  test.each([
    ['branch', `node -e "${formats(SOURCE)}"`],
    ['worktree', 'echo >> README.md; git add README.md'],
  ])('archiving and merging a %s, with the hook %s', (mode, hook) => {
    const { p, w } = builtIn(mode, project(ASKING));
    gitHook(p, 'pre-commit', hook);
    w.handOff();
    expect(cost(w, 'archive', 'greeting', '--dry-run', '--finish', 'merge')).toMatchObject({ walks: [2] });
    expect(cost(w, 'archive', 'greeting', '--confirmed', '--finish', 'merge')).toMatchObject({
      walks: [2],
      exitCode: 0,
    });
  });

  test.each([
    [SOURCE, 'finish-drifted'],
    ['test/greet.test.js', 'finish-strays'],
  ])('a finish whose hook rewrites %s', (file, finding) => {
    const { p, w } = archivedIn('branch');
    gitHook(p, 'pre-commit', `echo >> ${file}; git add ${file}`);
    const { walks, codes } = cost(w, 'archive', 'greeting', '--finish', 'merge');
    expect([walks, codes]).toEqual([[2], ['finish-hook-rewrote', finding]]);
  });

  test('a handoff in a fresh clone, archiving with a push, and reopening', () => {
    const p = project(ASKING);
    withTeammate(p);
    p.built().handOff();
    p.commit().git('push', '-q');
    const clone = cloneOf(p, 'clone');
    clone.ok('next', '--choose', 'revise-implementation');
    clone.remove('.comet/runtime');
    expect(handOff(clone)).toMatchObject({ walks: [2], continuation: { action: 'confirm-archive' } });
    const pushed = cost(clone, 'archive', 'greeting', '--confirmed', '--finish', 'push');
    expect(pushed).toMatchObject({ walks: [1], exitCode: 0 });
    expect(clone.git('status', '--porcelain', '-b')).toBe('## main...origin/main');
    expect(cost(clone, 'reopen', 'greeting')).toMatchObject({ walks: [2], exitCode: 0 });
  });

  test('reopening a change that left edits out', () => {
    const p = project(checking()).shaped().write({ 'lib/other.js': '2;\n' });
    p.run('next');
    p.ok('next', '--choose', 'confirm-without-edits');
    p.write({ [SOURCE]: GOOD_SOURCE }).handOff();
    expect(cost(p, 'reopen', 'greeting')).toMatchObject({ walks: [2], exitCode: 0 });
    expect(Object.keys(p.state().workspace.left_out)).toEqual(['lib/other.js']);
  });

  test('moving the root of many changes', () => {
    const p = project();
    for (const name of ['one', 'two', 'three']) p.ok('new', name);
    expect(cost(p, 'root', 'move', 'notes')).toMatchObject({ walks: [1], exitCode: 0 });
  });

  test('repairing a change that has lost its packet', () => {
    const p = project({ config: { verifier: { runner: 'subagent' } } }).built();
    const { runtimeDir } = p.handOff().artifacts;
    p.remove('.comet/runtime');
    expect(cost(p, 'resume-probe').walks).toEqual([1]);
    expect(cost(p, 'doctor', '--repair').walks).toEqual([1]);
    expect(p.exists(`${runtimeDir}/packet.md`)).toBe(true);
  });
});
