import assert from 'node:assert/strict';
import { test } from 'node:test';
import { postUrl } from '../src/posts.js';

test('a URL is the title in lower case with hyphens', () => {
  assert.equal(postUrl({ title: 'Top 10, Revisited' }), '/top-10-revisited');
});
