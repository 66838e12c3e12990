import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BY_NAME, CANONICAL, CANONICAL_TEXT, classicProject, FOLDER } from '../support/classic.ts';

const ARCHIVE = 'docs/openspec/changes/archive';

test('20 handoffs at once are judged once, and 20 confirmations merge, mark and archive once', async () => {
  const p = classicProject().building().done();
  async function twenty(...args) {
    const results = await Promise.all(Array.from({ length: 20 }, () => p.start('next', 'greeting', ...args).done));
    expect(results.map(({ exitCode }) => exitCode)).toEqual(Array(20).fill(0));
  }
  await twenty('--summary', 'Greets by name.');
  expect(p.packets()).toHaveLength(1);
  await twenty('--confirmed');

  const { changeDir, designDocPath } = p.artifacts();
  expect(fs.readdirSync(p.file(ARCHIVE)).filter((name) => name.endsWith('greeting'))).toHaveLength(1);
  expect(p.exists(FOLDER)).toBe(false);
  expect(p.read(CANONICAL)).toBe(`${CANONICAL_TEXT}\n${BY_NAME}`);
  expect(p.read(designDocPath).match(/^archived-with:/gm)).toHaveLength(1);
  expect(p.read(`${changeDir}/.comet/state-events.jsonl`).match(/(?<="event":")[^"]+/g)).toEqual([
    'open-complete',
    'design-complete',
    'build-complete',
    'verify-pass',
    'archive-confirm',
    'archived',
  ]);
});
