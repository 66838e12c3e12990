import { expect, test } from 'vitest';
import { withScriptsReached } from '../../src/evidence/check-scripts.ts';

const SCRIPTS = {
  test: 'npm run --silent unit && echo TEST',
  pretest: 'echo PRE',
  unit: "tape 'test/**/*.js' UNIT",
  readme: 'evalmd README',
  'lint:js': 'eslint JS',
  'lint:css': 'stylelint CSS',
  all: 'run-s lint:* all',
  both: 'concurrently "npm:readme" "npm:lint:js"',
};

test.for([
  ['npm test', 'PRE TEST UNIT'],
  ['npm t', 'PRE TEST UNIT'],
  ['yarn unit', 'UNIT'],
  ['npm run lint:js', 'JS'],
  ['npm run all', 'CSS JS'],
  ['pnpm run /^lint:/', 'CSS JS'],
  ['bun run both', 'JS README'],
  ['make test', ''],
])('%s reaches the scripts marked "%s"', ([command, marks]) => {
  const reached = withScriptsReached(command, SCRIPTS).match(/[A-Z]+/g) ?? [];
  expect(reached.sort().join(' ')).toBe(marks);
});
