import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parse } from '../src/parse.js';
import { stringify } from '../src/stringify.js';

test('plain rows are read and written', () => {
  assert.deepEqual(parse('a,b\n'), [['a', 'b']]);
  assert.deepEqual(parse(''), []);
  assert.equal(stringify([['bolt', 4]]), 'bolt,4\n');
});
