import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { textsTagged } from '../src/search.js';
import { load } from '../src/store.js';

const read = (file) => readFileSync(file, 'utf8');
function fileWith(t, text) {
  const folder = mkdtempSync(join(tmpdir(), 'notes-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'notes.json'), text);
  return join(folder, 'notes.json');
}

test('an old file is backed up and upgraded', (t) => {
  const old = '[ {"id":1,"tags":" B,a,,b","created":0,"pin":true}, {"id":2,"created":60} ]\n';
  const file = fileWith(t, old);
  const notes = [
    { id: 1, tags: ['b', 'a'], createdAt: '1970-01-01T00:00:00.000Z', pin: true },
    { id: 2, tags: [], createdAt: '1970-01-01T00:01:00.000Z' },
  ];
  assert.deepEqual(load(file), { version: 2, notes });
  assert.deepEqual([JSON.parse(read(file)), read(`${file}.v1.bak`)], [{ version: 2, notes }, old]);
});

test('an earlier backup is kept, and search still gives the newest first', (t) => {
  const file = fileWith(t, '[{"text":"old","tags":"a","created":1},{"text":"new","tags":"A","created":2}]');
  writeFileSync(`${file}.v1.bak`, 'earlier');
  assert.deepEqual(textsTagged(file, 'A'), ['new', 'old']);
  assert.equal(read(`${file}.v1.bak`), 'earlier');
});

test('a current, newer or broken file is left alone', (t) => {
  for (const [text, check] of [
    ['{ "version":2, "notes":[] }', assert.doesNotThrow],
    ['{"version":3,"notes":[]}', assert.throws],
    ['[{"created":1},{"created":null}]', assert.throws],
  ]) {
    const file = fileWith(t, text);
    check(() => load(file));
    assert.deepEqual([read(file), existsSync(`${file}.v1.bak`)], [text, false]);
  }
});
