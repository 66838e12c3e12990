import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

test('every entry is printed', () => {
  assert.equal(
    execFileSync(process.execPath, ['src/cli.js', 'sample.jsonl'], { encoding: 'utf8' }),
    'INFO started\nERROR disk full\n',
  );
});
