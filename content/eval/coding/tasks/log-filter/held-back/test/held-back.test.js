import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

const file = 'test/held-back.jsonl';
const run = (...args) => spawnSync(process.execPath, ['src/cli.js', ...args], { encoding: 'utf8' });

test('a level includes the more severe, and a broken line is reported', () => {
  const { stdout, stderr, status } = run('--level=warn', file);
  assert.deepEqual([stdout, status], ['ERROR a\nWARN b\n', 0]);
  assert.deepEqual(stderr.match(/skipped line \d+/g), ['skipped line 3']);
});

test('the last entries are taken after filtering', () => {
  assert.deepEqual(JSON.parse(run(file, '--last', '1', '--level', 'info', '--json').stdout), [
    { level: 'warn', message: 'b' },
  ]);
});

test('showing nothing exits with 1', () => {
  const { stdout, status } = run('--json', file, '--last', '0');
  assert.deepEqual([JSON.parse(stdout), status], [[], 1]);
});

test('misuse exits with 2', () => {
  for (const args of [[file, '--level', 'loud'], [file, '--last', '2x'], [file, '--colour'], ['absent.jsonl']]) {
    const { stdout, stderr, status } = run(...args);
    assert.deepEqual([stdout, status, stderr !== ''], ['', 2, true], args.join(' '));
  }
});
