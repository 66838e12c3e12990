import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadConfig } from '../src/config.js';

test('the file wins over the defaults', () => {
  assert.equal(loadConfig({}).port, 8080);
  assert.deepEqual(loadConfig({ port: 80, banner: 'hi' }), { ...loadConfig({}), port: 80, banner: 'hi' });
});
