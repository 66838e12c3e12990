import { expect, test } from 'vitest';
import { comparesTestByTest, failed, RUNNERS, resultsOf, sample } from '../support/runners.ts';

const { vitest, node } = RUNNERS;
const nodeWith = (options) => node.run.replace('--test', `--test ${options}`);

comparesTestByTest('Vitest', vitest);
comparesTestByTest('Vitest with JUnit', vitest, {
  run: `${vitest.run} --reporter default --reporter junit --outputFile out/junit.xml`,
  report: ['out/*.xml'],
});
comparesTestByTest('Vitest with TAP', vitest, { run: `${vitest.run} --reporter tap-flat` });
comparesTestByTest('Node with TAP', node, { run: nodeWith('--test-reporter tap') });
comparesTestByTest('Node with spec', node, { run: nodeWith('--test-reporter spec') });
comparesTestByTest('Node with JUnit', node, {
  run: nodeWith('--test-reporter junit --test-reporter-destination junit.xml'),
  report: ['junit.xml'],
});

test('Vitest: errors outside any test are failures, and a run that bails out has no result', () => {
  const p = sample({
    'spec/a.test.mjs': `test('soft', () => { expect.soft(1).toBe(2); expect.soft(1).toBe(3); });
describe('hooked', () => { beforeAll(() => { throw new Error('no database'); }); test('waits', () => {}); });
test('leaks', () => { Promise.reject(new Error('stray')); });`,
    'spec/b.test.mjs': "import './missing.mjs';",
  });
  expect(failed(resultsOf(p, { run: vitest.run }))).toEqual([
    'Unhandled error > Error: stray',
    'spec/a.test.mjs > hooked',
    'spec/a.test.mjs > soft',
    'spec/b.test.mjs',
  ]);
  p.write({ 'vitest.config.mjs': 'export default { test: { bail: 1 } };' });
  expect(resultsOf(p, { run: vitest.run })).toBeNull();
});

test.each(['tap', 'spec'])('Node with %s: a parent fails only by an error of its own', (reporter) => {
  const p = sample({
    'spec/a.test.mjs': `import { before, describe, test } from 'node:test';
const fail = () => { throw new Error('broken'); };
test('issue # 4', fail);
test('planned', { todo: true }, fail);
describe('outer', () => describe('inner', () => { test('twin', fail); test('twin', fail); }));
describe('hooked', () => { before(fail); test('waits', () => {}); });
test('guilty', async (t) => { await t.test('child', fail); fail(); });
test('innocent', (t) => t.test('child', fail));
test('leaks', () => { setTimeout(fail, 5); });`,
    'spec/b.test.mjs': "import './missing.mjs';",
  });
  const run = nodeWith(`--test-reporter ${reporter}`);
  const names = [
    'Unhandled error > Test "leaks" > "Error: broken"',
    'guilty',
    'guilty > child',
    'hooked',
    'hooked > waits',
    'innocent > child',
    'issue # 4',
    'outer > inner > twin',
    'outer > inner > twin (2)',
    'spec/b.test.mjs',
  ];
  expect(failed(resultsOf(p, { run }))).toEqual(names);
  expect(failed(resultsOf(p, { run: `${run}; ${run}` }))).toHaveLength(2 * names.length);
  expect(resultsOf(p, { run: `${run} && node test/greet.test.js` })).toBeNull();
});
