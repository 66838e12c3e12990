import assert from 'node:assert/strict';
import { test } from 'node:test';
import { publish } from '../src/publish.js';

test('publishing gives a URL for each file', async () => {
  const { urls } = await publish({ name: 'docs', files: ['a', 'b'] }, { upload: async (file) => `/${file}` });
  assert.deepEqual(urls, ['/a', '/b']);
});
