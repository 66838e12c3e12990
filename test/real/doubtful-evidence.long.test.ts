import { describe, expect, test } from 'vitest';
import { proofFrom } from '../../src/evidence/proof.ts';
import { classicProject, TASKS } from '../support/classic.ts';
import { cloneOf } from '../support/clone.ts';
import { BRIEF, CHANGE, GOOD_SOURCE, project, STATE } from '../support/project.ts';
import { RUNNERS } from '../support/runners.ts';

const SOURCE = 'src/greet.js';
const REPORT = `${CHANGE}/verification.md`;
const ASKING = { native: { archive_confirmation: 'required' } };
const checking = (checks, files = {}, config = {}) => project({ files, config: { checks, ...config } });
const compare = (p, ...more) => p.run('next', '--choose', 'compare', ...more);

describe("a file that is no check's input", () => {
  const reads = { id: 'test', run: `node -e "fs.existsSync('set-up.js') && require('./set-up.js')"`, inputs: ['lib'] };
  const files = { 'lib/a.js': '1;\n' };
  const broken = { 'set-up.js': 'throw 1;\n' };

  test('voids the passes when it is edited, and its repair is not called flaky', () => {
    const p = checking([reads], files, ASKING).built();
    expect(p.handOff().continuation.action).toBe('confirm-archive');
    expect(p.write(broken).handOff().codes).toContain('check-failed');
    expect(p.write({ 'set-up.js': '1;\n' }).handOff().continuation.instructions).not.toContain('flaky');
  });

  test('runs the checks when all of them are quick', () => {
    const p = checking([{ ...reads, quick: true }], files).built();
    expect(p.write(broken).handOff().codes).toEqual(['check-failed']);
  });

  test("is not claimed by the brief's own command", () => {
    const p = checking([reads], files).built(
      `${BRIEF}\n# Verification expectations\n\n- \`node test/greet.test.js\`\n`,
    );
    expect(p.write(broken).handOff().codes).toEqual(['check-failed']);
    expect(p.state().checks.map(({ id }) => id)).toContain('brief-1');
  });
});

test('a hotfix on which no check ran says so, in the question and in the report', () => {
  const p = classicProject({ config: { checks: [{ id: 'test', run: 'false', inputs: ['src'] }] } }).fixing();
  p.write({ [TASKS]: p.read(TASKS).replace('[ ]', '[x]'), 'README.md': '# Mended\n' });
  expect(p.handOff().continuation.instructions).toContain('No check ran');
  const report = p.read(p.ok('next', '--choose', 'confirm').artifacts.reportPath);
  expect(report).toContain('No check ran');
  expect(report).not.toContain('the checks passed');
});

describe('comet ci', () => {
  const gate = (p) => p.commit().run('ci', '--base', 'main', '--rerun-checks');
  const onBranch = (p) => {
    p.git('checkout', '-qb', 'work');
    return p.built();
  };

  test('does not wake an unaffected check for a document', () => {
    const checks = [
      { id: 'src', run: 'true', inputs: ['src'] },
      { id: 'rotten', run: 'false', inputs: ['test'] },
    ];
    const p = onBranch(checking(checks)).write({ 'README.md': '# Greets\n' });
    expect(p.handOff().change.status).toBe('done');
    expect(gate(p).exitCode).toBe(0);
  });

  test('runs a command that two checks share for the inputs of either', () => {
    const run = '[ ! -e "$TMPDIR/broken" ]';
    const p = onBranch(
      checking([
        { id: 'one', run, inputs: ['test'] },
        { id: 'two', run, inputs: ['src'] },
        { id: 'other', run: 'true', inputs: ['src'] },
      ]),
    );
    p.handOff();
    expect(gate(p.write({ '../broken': '' })).codes).toEqual(['ci-check-failed']);
  });
});

describe('comparing as a whole', () => {
  const printing = (before, now) =>
    checking([{ id: 'lint', run: 'node lint.js' }], {
      'lint.js': "console.log(require('fs').readFileSync('said', 'utf8')); process.exitCode = 1;\n",
      said: before,
    })
      .built()
      .write({ said: now });
  const tsc = (file, line) => `src/${file}.ts(${line},7): error TS2322: Type 'string' is not assignable.\n`;
  const eslint = '  3:1  error  Unexpected var  no-var\n';
  const long = 'still checking, and all is well\n'.repeat(4000);

  test.each([
    ['the same error in another file', tsc('old', 1), tsc('new', 1)],
    ['one more error of a kind', eslint, eslint + eslint],
    ['an error early in a long log', long + eslint, tsc('new', 1) + long + eslint],
  ])('takes %s for new, and shows it', (_, before, now) => {
    const { codes, findings } = printing(before, now).handOff('--choose', 'compare');
    expect(codes).toEqual(['check-failed', 'base-differs', 'base-lacks']);
    expect(findings[2].message).toContain(now.split('\n')[0].trim());
  });

  test('takes an error that has moved for old', () => {
    const { action, instructions } = printing(tsc('old', 1), tsc('old', 20)).handOff(
      '--choose',
      'compare',
    ).continuation;
    expect([action, instructions]).toEqual(['confirm-old-failures', expect.not.stringContaining('Only with')]);
  });

  test('shows the user a new line that it cannot tell for an error', () => {
    const old = '[warn] old.js\n'.repeat(20);
    expect(printing(old, `${old}[warn] new.js\n`).handOff('--choose', 'compare').continuation.instructions).toMatch(
      /Only with the change.*\n\[warn\] new\.js/,
    );
  });

  test('runs the check again in a clone that lacks its log', () => {
    const p = printing(tsc('old', 1), tsc('old', 1) + tsc('new', 1));
    p.handOff();
    const clone = cloneOf(p);
    clone.run('next', 'greeting');
    expect(clone.run('next', 'greeting', '--choose', 'compare').codes).toContain('base-lacks');
  });

  test("keeps the copy's path out of the state", () => {
    const p = checking([{ id: 'old', run: 'node old.js' }], { 'old.js': 'throw new Error("boom");\n' }).built();
    expect(p.handOff('--choose', 'compare').continuation.instructions).toContain('Before:\n./old.js:1');
    expect(p.read(STATE)).not.toContain('comet-copy');
  });
});

describe("the base's result", () => {
  const needing = (code) => checking([{ id: 'test', run: `[ -e "$TMPDIR/ready" ] || exit ${code}; exit 1` }]).built();
  const readied = (p) => p.write({ '../ready': '', [SOURCE]: `${GOOD_SOURCE}\n` });

  test('is not kept when its program was missing', () => {
    const p = needing(127);
    p.handOff('--choose', 'compare');
    expect(readied(p).handOff().continuation.action).toBe('confirm-old-failures');
  });

  test('is got anew by comparing again', () => {
    const p = needing(3);
    p.handOff('--choose', 'compare');
    expect(readied(p).handOff().codes).toContain('base-differs');
    expect(compare(p).continuation.action).toBe('confirm-old-failures');
  });
});

test('a test that fails on the base only for want of build output is shown with both causes', () => {
  const p = checking([{ id: 'test', run: RUNNERS.node.run }], {
    'build/x': '',
    'spec/a.test.mjs': `import fs from 'node:fs';\nimport { test } from 'node:test';
test('built', () => { fs.statSync('build/x'); throw new Error('a real fault'); });\n`,
  }).built();
  expect(p.handOff('--choose', 'compare').continuation.instructions).toMatch(
    /another message before: built\n.*\nbuilt: ENOENT.*\nNow:\nbuilt: a real fault/,
  );
});

test('under Vitest, a test that stops failing beside an old failure is reported as flaky', () => {
  const p = checking([{ id: 'test', run: RUNNERS.vitest.run }], {
    ...RUNNERS.vitest.files,
    'spec/race.test.mjs': `import fs from 'node:fs';
test('races', () => { const seen = process.env.TMPDIR + '/seen'; if (!fs.existsSync(seen)) throw fs.writeFileSync(seen, '') ?? new Error('late'); });\n`,
  }).built();
  p.handOff();
  p.run('next', '--choose', 'rerun');
  expect(compare(p).continuation.instructions).toMatch(/Flaky in check test.*races/);
});

test('a check that fails anyway proves nothing by failing without the source', () => {
  const run = { status: 'failed', exit_code: 1, results: null };
  expect([false, true].map((failsAnyway) => proofFrom(run, [], failsAnyway).result)).toEqual(['proved', 'unknown']);
});

test('Classic names compare and rerun in its question about a failed check', () => {
  const p = classicProject({ config: { checks: [{ id: 'test', run: 'false' }] } });
  expect(p.fixing().done().handOff().continuation.instructions).toMatch(/--choose compare\n.*--choose rerun/);
});

describe('after a timeout', () => {
  const slow = { id: 'slow', run: 'node -e "setTimeout(() => {}, 1000)"', timeout: 0.3 };

  test('a longer limit in the config is used, and no longer one offered', () => {
    const p = checking([slow]).built();
    expect(p.handOff().codes).toEqual(['check-timed-out']);
    expect(p.configure({ checks: [{ ...slow, timeout: 60 }] }).ok('next').continuation.action).toBe('confirm-settings');
    expect(p.ok('next', '--choose', 'confirm').change.status).toBe('done');
  });

  test('of a final check, the report claims no pass', () => {
    const p = checking([{ ...slow, final: true }]).built();
    expect(p.handOff().codes).toEqual(['check-timed-out']);
    expect(p.read(REPORT)).toContain('greeting: Not verified yet');
  });

  test('a rerun of files that failed earlier takes nothing off the budget', () => {
    const run = `node -e "/slow/.test(fs.readFileSync('${SOURCE}')) ? setTimeout(() => {}, 60000) : process.exit(1)"`;
    const p = checking([{ id: 'test', run, timeout: 2 }]).built();
    p.handOff();
    p.write({ [SOURCE]: '// slow\n' }).handOff();
    p.ok('next', '--choose', 'revise-implementation');
    expect(p.write({ [SOURCE]: GOOD_SOURCE }).run('next', '--choose', 'rerun').codes).toEqual(['check-failed']);
    expect(p.state().loop.failed_iteration_count).toBe(2);
  });
});

test('a pass is earned again when the check gains artifacts', () => {
  const check = { id: 'shots', run: 'echo seen > shot.txt' };
  const p = checking([check], { '.gitignore': 'shot.txt\n' }, ASKING).built();
  p.handOff();
  p.configure({ checks: [{ ...check, artifacts: ['shot.txt'] }] }).run('next');
  p.ok('next', '--choose', 'confirm');
  p.handOff();
  expect(p.state().checks[0].artifacts).toEqual(['shot.txt']);
});

describe('after a final check has failed', () => {
  const once = { id: 'e2e', final: true, run: '[ -e "$TMPDIR/seen" ] || { echo > "$TMPDIR/seen"; exit 1; }' };
  function failed() {
    const p = checking([once]).built(`${BRIEF}- [manual] It sounds friendly.\n`);
    p.write({ 'stray.js': '1;\n' }).handOff();
    expect(p.run('next', '--choose', 'pass').codes).toEqual(['check-failed']);
    expect(p.read(REPORT)).toContain('greeting: Failed');
    return p;
  }

  test.each([
    ['a rerun', (p) => p.run('next', '--choose', 'rerun')],
    ['a new handoff', (p) => p.handOff()],
  ])('%s has nobody judge the same files again', (_, act) => {
    const p = failed();
    const { change, artifacts } = act(p);
    expect([change.status, p.packets().length]).toEqual(['done', 1]);
    expect(p.state(artifacts.statePath).loop.failed_iteration_count).toBe(0);
    expect(p.read(artifacts.reportPath)).toMatch(/passed \(by the user\)[\s\S]*directory structure: stray\.js/);
  });

  test('in Classic, an old failure is accepted with the pass standing', () => {
    const p = classicProject({ config: { checks: [{ ...once, run: 'false' }] } })
      .fixing('tweak')
      .done();
    expect(p.handOff().continuation.action).toBe('resolve-loop-stop');
    const asked = p.packets().length;
    expect(compare(p).continuation.action).toBe('confirm-old-failures');
    expect(p.ok('next', '--choose', 'confirm').continuation.action).toBe('confirm-archive');
    expect([p.ok('next', '--choose', 'confirm').change.status, p.packets().length]).toEqual(['done', asked]);
  });

  test('an edit has everything judged again', () => {
    const p = failed().write({ [SOURCE]: `${GOOD_SOURCE}\n` });
    expect([p.handOff().continuation.action, p.packets().length]).toEqual(['judge-manual', 2]);
  });
});

test('a user who is asked for their word is told of a final check', () => {
  const p = checking([{ id: 'e2e', run: 'true', final: true }], {}, { verifier: { runner: 'subagent' } }).built();
  p.handOff();
  const { instructions } = p.run('next', '--choose', 'no-verifier').continuation;
  expect(instructions).toContain('Check e2e runs last');
  expect(instructions).not.toContain('No checks');
});

test('a failed check that the Verifier asked for is not shed by handing off again', () => {
  const request = JSON.stringify({ request_checks: [{ id: 'edge', run: 'node -e "require(\'./src/edge.js\')"' }] });
  const p = project().built().verifierWill({ raw: request }, {});
  p.handOff();
  expect(p.run('next', '--choose', 'confirm').codes).toEqual(['check-failed']);
  expect(p.handOff().continuation.action).toBe('confirm-requested-checks');
  expect(p.run('next', '--choose', 'confirm').codes).toEqual(['check-failed']);
  p.handOff();
  expect(p.read(p.ok('next', '--choose', 'skip').artifacts.reportPath)).toContain('declined the requested check edge');
});

describe("the user's word", () => {
  const manual = () => project().built(`${BRIEF}- [manual] It sounds friendly.\n`);

  test('against a pass is in the report, in place of the praise', () => {
    const p = project().passed();
    p.ok('next', '--choose', 'revise-implementation', '--note', 'Too curt.');
    expect(p.read(REPORT)).toMatch(/The user rejected the pass: Too curt\.[\s\S]*## Conclusion\n\nFailed/);
  });

  test('reaches the agent when it declines the manual items', () => {
    const p = manual();
    p.handOff();
    const { continuation } = p.ok('next', '--choose', 'revise-implementation', '--note', 'Too curt.');
    expect(continuation.instructions).toContain('Too curt.');
  });

  test('that waives an item is among the risks', () => {
    const p = manual();
    p.handOff();
    expect(p.read(p.ok('next', '--choose', 'waive').artifacts.reportPath)).toContain('Nobody judged A3');
  });

  test('is not sought for a link to a manual, or an index', () => {
    const p = project().built(
      `${BRIEF}- It follows the [manual](https://example.invalid/m).\n- modes[manual] is set.\n`,
    );
    expect(p.handOff().change.status).toBe('done');
  });
});
