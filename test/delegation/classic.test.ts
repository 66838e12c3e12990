import { expect, test } from 'vitest';
import { classicProject, TASKS } from '../support/classic.ts';
import { GOOD_SOURCE } from '../support/project.ts';
import { withWorkers } from './team.ts';

const PLAN = `- [x] 0.1 Read the code.
- [ ] 1.1 Take a name. files: \`src/greet.js\` test: \`node test/greet.test.js\`
- [ ] 1.2 Shout. files: \`src/shout.js\`, \`test/shout.test.js\` test: \`node test/shout.test.js\`
- [ ] 2.1 Write it down. test: none
`;
const SHOUT = {
  'src/shout.js': 'exports.loud = true;\n',
  'test/shout.test.js': "require('node:assert').ok(require('../src/shout.js').loud);\n",
};

function delegating(...settings) {
  const p = withWorkers(classicProject());
  p.designing({ [TASKS]: PLAN }).ok(
    'state',
    'set',
    'greeting',
    'build_mode',
    'subagent-driven-development',
    ...settings,
  );
  p.ok('next');
  const { continuation, artifacts } = p.ok('next', '--confirmed');
  expect([continuation.action, p.refusal('src/greet.js')]).toEqual([
    'write-plan',
    expect.stringContaining('is delegated'),
  ]);
  p.write({ [artifacts.planPath]: '# Plan\n\nAs the tasks say.\n' });
  return p;
}

test('parallel tasks are implemented, reviewed, fixed and ticked, and reach the archive', () => {
  const p = delegating();
  expect(p.out()).toEqual(['1.1', '1.2']);
  p.deliver('1.2', SHOUT).verifierWill({ results: { R1: 'failed' } }, {});
  expect(p.ok('next').tasks.find(({ id }) => id === '1.2').prompt).toContain('R1 failed');
  expect(p.read(TASKS)).toBe(PLAN);
  p.deliver('1.1', { 'src/greet.js': GOOD_SOURCE }).deliver('1.2', { 'src/shout.js': 'exports.loud = 1;\n' });
  expect(p.out()).toEqual(['2.1']);
  expect(p.read(TASKS).match(/\[.\]/g).join('')).toBe('[x][x][x][ ]');
  expect(p.deliver('2.1', { 'README.md': '# Shouts\n' }).ok('next').continuation.action).toBe('confirm-archive');
  expect(p.ok('next', '--confirmed').change.status).toBe('done');
  expect([p.read('README.md'), p.packets().filter(({ task }) => task).length]).toEqual(['# Shouts\n', 4]);
});

test('a test that never failed is refused, and ticking a box skips nothing', () => {
  const p = delegating('review_mode', 'off');
  p.out();
  p.work('1.2', { ...SHOUT, 'test/shout.test.js': "require('node:assert').ok(true);\n" });
  expect(p.giveBack('1.2').codes).toEqual(['return-never-red']);
  p.write({ [TASKS]: PLAN.replaceAll('[ ]', '[x]') });
  expect(p.handOff().codes).toEqual(['tasks-open']);
  expect(p.deliver('1.2', SHOUT).out()).toEqual(['1.1']);
  expect(p.packets()).toEqual([]);
});

test('thorough review judges each task from five sides', () => {
  const p = delegating('review_mode', 'thorough');
  p.out();
  p.deliver('1.2', SHOUT).out();
  expect(p.packets()[0].acceptance.map(({ id }) => id)).toEqual(['R1', 'R2', 'R3', 'R4', 'R5']);
});

test('the checkout is closed from the confirmation on, even while build waits for the word to begin', () => {
  const p = withWorkers(classicProject());
  p.designing({ [TASKS]: PLAN }).ok('state', 'set', 'greeting', 'build_mode', 'subagent-driven-development');
  p.ok('state', 'set', 'greeting', 'auto_transition', 'false');
  p.ok('next');
  expect(p.ok('next', '--confirmed').continuation.action).toBe('manual-transition');
  expect(p.refusal('src/greet.js')).toContain('is delegated');
  expect(p.done().handOff().codes).toEqual(['takeover']);
});

test('a task that was done while delegation was off is not handed out', () => {
  const p = delegating();
  const switchTo = (mode) => {
    p.ok('state', 'set', 'greeting', 'build_mode', mode);
    p.ok('next');
    return p.out('--confirmed');
  };
  switchTo('executing-plans');
  p.write({ 'src/greet.js': GOOD_SOURCE }).edit(TASKS, '[ ] 1.1', '[x] 1.1');
  expect(switchTo('subagent-driven-development')).toEqual(['1.2']);
});
