import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parseDesignDoc } from '../../src/documents/design-doc.ts';
import { handoffHash, handoffSources, isHandoffCurrent } from '../../src/workflows/classic/handoff.ts';
import { project } from '../support/project.ts';
import { shared } from '../support/shared.ts';

const read = (file) => fs.readFileSync(shared('corpus', file), 'utf8');

test.each(JSON.parse(read('handoff-expected.json')))('$hashed_as is $bytes_match', (expected) => {
  const p = project({ init: false, git: false });
  fs.cpSync(shared('corpus', expected.change), p.file(expected.hashed_as), { recursive: true });
  const matches = expected.bytes_match !== 'drifted';
  expect(isHandoffCurrent(p.root, expected.hashed_as, expected.handoff_hash)).toBe(matches);
  // Our own hash leaves ticks out, so it differs from one that was recorded with tasks already ticked.
  const sources = handoffSources(p.root, expected.hashed_as);
  const hadTicks = expected.bytes_match === 'exact' && p.read(`${expected.hashed_as}/tasks.md`).includes('- [x]');
  expect(handoffHash(sources) === expected.handoff_hash).toBe(matches && !hadTicks);
});

const designs = fs
  .readdirSync(shared('corpus/classic'), { recursive: true })
  .filter((file) => /superpowers.specs.*\.md$/.test(file));

test.each(designs)('the design document %s passes, unless it names no canonical spec', (file) => {
  const source = read(`classic/${file}`);
  const { findings, wording } = parseDesignDoc(file, source, source.match(/^comet_change: (.*)$/m)?.[1]);
  const lacking = source.startsWith('---') ? 'key-missing' : 'design-doc-front-matter';
  expect(findings.map(({ id }) => id)).toEqual(source.includes('canonical_spec:') ? [] : [lacking]);
  expect(wording.length).toBeGreaterThan(5);
});
