import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { mergeSpec } from '../../src/documents/merge-spec.ts';
import { specBaseOf } from '../../src/documents/spec-base.ts';
import { splitSections } from '../../src/documents/spec-sections.ts';
import { shared } from '../support/shared.ts';

const corpus = shared('corpus/native');
const specs = fs.readdirSync(corpus, { recursive: true }).filter((file) => path.basename(file) === 'spec.md');

test('edits to two sections of a real spec merge to the byte, or stop', () => {
  const tally = { merged: 0 };
  for (const file of specs) {
    const text = fs.readFileSync(path.join(corpus, file), 'utf8');
    const sections = splitSections(text);
    const edited = (...indexes) =>
      sections
        .map((each, at) => (indexes.includes(at) ? each.text.replace(/(?=\n*$)/, `\n\nEdit ${at}.`) : each.text))
        .join('');
    expect(edited()).toBe(text);
    for (let at = 2; at < Math.min(sections.length, 8); at++) {
      const result = mergeSpec(specBaseOf(text).sections, edited(at - 1), edited(at));
      if (result.text) expect(result.text, file).toBe(edited(at - 1, at));
      const outcome = result.conflicts?.[0].reason ?? 'merged';
      tally[outcome] = (tally[outcome] ?? 0) + 1;
    }
  }
  console.log(specs.length, tally);
  expect(tally.merged).toBeGreaterThan(0);
}, 60_000);
