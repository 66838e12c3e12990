import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadConfig } from '../src/config.js';
import { defaults } from '../src/defaults.js';

defaults.mail = { maxRetryCount: 3 };

test('the environment wins, converted to the type of the default', () => {
  const env = {
    APP_PORT: '0',
    APP_DB_HOST: '10',
    APP_DB_TLS_ENABLED: 'false',
    APP_ALLOWED_ORIGINS: 'a, b',
    APP_MAIL_MAX_RETRY_COUNT: '9',
  };
  assert.deepEqual(loadConfig({ port: 80 }, env), {
    port: 0,
    allowedOrigins: ['a', 'b'],
    db: { host: '10', poolSize: 5, tls: { enabled: false } },
    mail: { maxRetryCount: 9 },
  });
});

test('a file keeps sibling defaults, replaces lists and beats an empty variable', () => {
  const config = loadConfig({ allowedOrigins: [], db: { host: 'db' } }, { APP_DB_HOST: '' });
  assert.deepEqual([config.allowedOrigins, config.db.host, config.db.poolSize], [[], 'db', 5]);
});

test('a bad value names its variable', () => {
  for (const [name, value] of Object.entries({
    APP_PORT: '80x',
    APP_DB_POOL_SIZE: 'Infinity',
    APP_DB_TLS_ENABLED: 'maybe',
  })) {
    assert.throws(() => loadConfig({}, { [name]: value }), new RegExp(name));
  }
});

test('a loaded config shares nothing with the defaults', () => {
  const before = structuredClone(defaults);
  const config = loadConfig({}, {});
  config.allowedOrigins.push('other');
  config.db.tls.enabled = false;
  assert.deepEqual(defaults, before);
});
