import assert from 'node:assert/strict';
import { test } from 'node:test';
import { slugify } from '../src/slug.js';

test('accented letters lose only their accent', () => {
  assert.equal(slugify('Crème brûlée!'), 'creme-brulee');
  assert.equal(slugify('ÉL NIÑO'), 'el-nino');
  assert.equal(slugify('re\u0301sume\u0301s'), 'resumes');
});

test('no hyphen is left at either end', () => {
  assert.equal(slugify('  "Hello"  '), 'hello');
  assert.equal(slugify('one two three', 8), 'one-two');
  assert.equal(slugify('a'.repeat(70)), 'a'.repeat(60));
});

test('a title that leaves nothing is untitled', () => {
  assert.equal(slugify('?!'), 'untitled');
  assert.equal(slugify(''), 'untitled');
});
