import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { readBlobs, writeBlobs } from '../../src/store/blobs.ts';
import { withTemporaryFolder } from '../../src/store/temporary-folder.ts';

test('texts that are stored together come back each as it was, and what is no blob is left out', () =>
  withTemporaryFolder('comet-test-', async (cwd) => {
    execFileSync('git', ['init', '-q'], { cwd });
    const texts = ['', '\n', 'a\r\nb\r\n', '\ufeff账单', 'abc missing\nabc blob 3\n', 'no end'];
    const ids = await writeBlobs({ cwd }, [...texts, 'no end']);
    const tree = execFileSync('git', ['write-tree'], { cwd, encoding: 'utf8' }).trim();
    const read = await readBlobs({ cwd }, ['HEAD:no such file', tree, ...ids.values(), '1'.repeat(40)]);
    expect([...read]).toEqual(texts.map((text) => [ids.get(text), text]));
  }));
