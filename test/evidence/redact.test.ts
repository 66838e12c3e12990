import { expect, test } from 'vitest';
import { redact } from '../../src/evidence/redact.ts';

test.each([
  ['DB_PASSWORD=swordfish next', 'DB_PASSWORD=[redacted] next'],
  ['{"apiKey": "abc def"}', '{"apiKey": [redacted]}'],
  ['deploy --auth-token abc', 'deploy --auth-token [redacted]'],
  ['Authorization: Bearer abc123def456', 'Authorization: Bearer [redacted]'],
  ['postgres://app:s3cret@db/x', 'postgres://app:[redacted]@db/x'],
  [`key ghp_${'a'.repeat(36)}.`, 'key [redacted].'],
  ['-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY----- rest', '[redacted] rest'],
  ['at /app/src/a.js and file:///app/b.js', 'at ./src/a.js and ./b.js'],
  ['src/app/a.js, /apple', 'src/app/a.js, /apple'],
  ['Unexpected token: identifier; token === 1', 'Unexpected token: identifier; token === 1'],
  ['token.test.ts:12 and secrets.ts:1234567 pass', 'token.test.ts:12 and secrets.ts:1234567 pass'],
])('%j', (text, clean) => {
  expect(redact('/app', text)).toBe(clean);
});
