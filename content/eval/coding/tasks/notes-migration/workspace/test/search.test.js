import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { textsTagged } from '../src/search.js';

test('notes are found by tag', (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'notes-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'notes.json'), '[{"id":1,"text":"milk","tags":"home,shop","created":5}]');
  assert.deepEqual(textsTagged(join(folder, 'notes.json'), 'shop'), ['milk']);
});
