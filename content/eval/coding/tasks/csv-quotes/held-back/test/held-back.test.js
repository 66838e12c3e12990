import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parse } from '../src/parse.js';
import { stringify } from '../src/stringify.js';

test('quoted fields hold commas, quotes and line breaks', () => {
  assert.deepEqual(parse('"a,b","say ""hi""","x\r\ny"\r\n'), [['a,b', 'say "hi"', 'x\r\ny']]);
});

test('empty fields and an unterminated last row are kept', () => {
  assert.deepEqual(parse('a,\r\n,'), [
    ['a', ''],
    ['', ''],
  ]);
  assert.deepEqual(parse('a\n""'), [['a'], ['']]);
});

test('a byte order mark is ignored and an inner quote is ordinary', () => {
  assert.deepEqual(parse('\uFEFF"a",3" nail,b'), [['a', '3" nail', 'b']]);
});

test('an unclosed quote names the line where it opened', () => {
  assert.throws(() => parse('"a\nb",c\nd,"e\nf\n'), /line 3\b/);
});

test('only the fields that need quotes get them', () => {
  assert.equal(stringify([['a b', 'c,d', 'e"f', 'g\rh', 'i\nj', 7]]), 'a b,"c,d","e""f","g\rh","i\nj",7\n');
});
