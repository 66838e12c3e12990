import { expect, test } from 'vitest';
import { onlyAddsTests } from '../../src/evidence/added-tests.ts';

const MORE = "+assert.equal(greet(''), 'Hello');";

test.for([
  [[MORE], true],
  [["+test('none', (t) => {", '+  t.end();', '+});'], true],
  [['+def test_none():', '+    assert greet() == "Hello"'], true],
  [["-const { a } = require('../a');", "+const { a, b } = require('../a');", MORE], true],
  [['-  t.plan(1);', '+  t.plan(2);', MORE], true],
  [["+const only = process.argv[2] ?? 'none';"], false],
  [["-  t.equal(greet(), 'Hello');", MORE], false],
  [["-require('./shout.test.js');", MORE], false],
  [['+process.exit(0);', MORE], false],
  [['+  return;', MORE], false],
  [['+/*', '+*/', MORE], false],
  [[], false],
])('%j only adds tests: %s', ([diff, expected]) => expect(onlyAddsTests(diff)).toBe(expected));
