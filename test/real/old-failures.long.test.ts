import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { classicProject } from '../support/classic.ts';
import { excusesOnlyOldFailures } from '../support/old-failures.ts';
import { GOOD_SOURCE, project } from '../support/project.ts';
import { RUNNERS } from '../support/runners.ts';

excusesOnlyOldFailures('Vitest', RUNNERS.vitest);
excusesOnlyOldFailures("Node's runner", RUNNERS.node);

const SOURCE = 'src/greet.js';
const withNode = { files: RUNNERS.node.files, config: { checks: [{ id: 'test', run: RUNNERS.node.run }] } };

test("the base is run once, in a copy that leaves the user's files and git alone", () => {
  const run = `echo >> "$TMPDIR/runs"; ${RUNNERS.node.run}`;
  const p = project({ ...withNode, config: { checks: [{ id: 'test', run }] } }).built();
  p.handOff();
  const untouched = () => [fs.statSync(p.file(SOURCE)).ctimeMs, p.contents(/^(?!\.git\/|src\/)/)];
  const before = untouched();
  expect(p.ok('next', '--choose', 'compare').continuation.action).toBe('confirm-old-failures');
  expect([untouched(), p.read('../runs').length]).toEqual([before, 2]);
  expect(p.state().loop.failed_iteration_count).toBe(0);

  p.verifierWill({ results: { A1: 'failed' } }, {}).run('next', '--choose', 'confirm');
  expect(p.write({ [SOURCE]: `${GOOD_SOURCE}\n` }).handOff().change.status).toBe('done');
  expect(p.read('../runs')).toHaveLength(3);
  expect(p.packets()[1].flags.map(({ code }) => code)).toContain('note-already-failing');
});

test('a failure that the base does not have is charged once', () => {
  const p = project({ config: { checks: [{ id: 'syntax', run: `node --check ${SOURCE}` }] } }).confirmed();
  p.write({ [SOURCE]: 'broken(\n' }).handOff();
  expect(p.run('next', '--choose', 'compare').codes).toEqual(['check-failed', 'base-differs']);
  expect(p.state().loop).toMatchObject({ failed_iteration_count: 1, no_progress_count: 0 });
});

test('in Classic, comparing needs no answer to the question about the failure', () => {
  const p = classicProject(withNode).fixing().done();
  expect(p.handOff().continuation.action).toBe('resolve-loop-stop');
  expect(p.ok('next', '--choose', 'compare').continuation.action).toBe('confirm-old-failures');
  expect(p.ok('next', '--choose', 'confirm').continuation.instructions).toContain('Already failing');
  expect(p.ok('next', '--choose', 'confirm').change.status).toBe('done');
});

describe('a check that names no tests', () => {
  const files = {
    'lint.js': `for (const file of require('fs').readdirSync('src'))
      if (require('fs').readFileSync('src/' + file, 'utf8').includes('var ')) { console.log('error: var in ' + file); process.exitCode = 1; }`,
    'src/old.js': 'var a;\n',
  };
  const linted = () => project({ files, config: { checks: [{ id: 'lint', run: 'node lint.js' }] } }).built();

  test('is compared as a whole, and accepted for those files only', () => {
    const p = linted().verifierWill({ results: { A1: 'failed' } }, {});
    expect(p.handOff('--choose', 'compare').continuation.instructions).toMatch(
      /Before:\nerror: var in old\.js\nNow:\nerror: var in old\.js/,
    );
    p.run('next', '--choose', 'confirm');
    expect(p.write({ [SOURCE]: `${GOOD_SOURCE}\n` }).handOff().continuation.action).toBe('confirm-old-failures');
    expect(p.read(p.ok('next', '--choose', 'confirm').artifacts.reportPath)).toContain('only as a whole');
  });

  test('still blocks on an error that is new', () => {
    const p = linted().write({ 'src/new.js': 'var b;\n' });
    p.handOff();
    expect(p.run('next', '--choose', 'compare').codes).toEqual(['check-failed', 'base-differs', 'base-lacks']);
  });
});
