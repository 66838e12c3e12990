import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { saySame, splice } from '../../src/workflows/classic/merge-splice.ts';
import { openspecModule } from '../support/openspec.ts';

const { buildUpdatedSpec } = await openspecModule('core/specs-apply.js');
const { extractRequirementsSection } = await openspecModule('core/parsers/requirement-blocks.js');

const STATEMENTS = ['It SHALL work.', '必须工作。  \n\n\n  ', 'Thus:\n```\n### Requirement: X\n\n\n## Y\n```'];
const block = (name, statement) => `### Requirement: ${name}\n${statement}\n#### Scenario: S\n- ${name[1]} holds`;
const operation = fc.constantFrom('keep', 'modify', 'restate', 'remove', 'rename', 'rename and modify');
const cases = fc.record({
  mark: fc.constantFrom('', '\ufeff'),
  endings: fc.array(fc.constantFrom('\n', '\r\n'), { minLength: 1, maxLength: 3 }),
  opening: fc.constantFrom('\n', '\n\n\n', '  \nIn short.\n\n'),
  requirements: fc.array(
    fc.record({
      operation,
      statement: fc.constantFrom(...STATEMENTS),
      gap: fc.constantFrom('\n', '\n\n', ' \n\n\n\t\n', '\n\n---\n\n', '\n\n<!-- next -->\n'),
    }),
    { maxLength: 4 },
  ),
  added: fc.nat(2),
  closing: fc.constantFrom('', '## Notes\n\n\nLast.  \n\n'),
  finalNewline: fc.boolean(),
});

/** The spec, and the stretches of it that the delta leaves alone. */
function specFor({ mark, endings, opening, requirements, closing, finalNewline }) {
  let count = 0;
  const ended = (text) => text.replaceAll('\n', () => endings[count++ % endings.length]);
  const head = ended(`${mark}# T\n\n\n## Purpose \nWhy.\n## Requirements${opening}`);
  const blocks = requirements.map(({ statement, gap }, index) => ended(block(`R${index}`, statement) + gap));
  const tail = ended(closing);
  const untouched = blocks.flatMap((text, index) => {
    const own = text.slice(0, text.indexOf('holds') + 5);
    return (
      { keep: [own], restate: [own], rename: [own.slice(own.indexOf('\n') + 1)] }[requirements[index].operation] ?? []
    );
  });
  const text = head + blocks.join('') + tail;
  return { text: finalNewline ? text : text.trimEnd(), stretches: [head.trimEnd(), ...untouched, tail.trimEnd()] };
}

function deltaFor({ requirements, added }) {
  const names = requirements.map(({ operation }, index) => (operation.includes('rename') ? `N${index}` : `R${index}`));
  const entries = requirements.flatMap(({ operation, statement }, index) => [
    operation.includes('rename') && ['RENAMED', `FROM: ### Requirement: R${index}\nTO: ### Requirement: N${index}`],
    operation.includes('modify') && ['MODIFIED', block(names[index], 'It SHALL\ndiffer.')],
    operation === 'restate' && ['MODIFIED', block(names[index], statement)],
    operation === 'remove' && ['REMOVED', `### Requirement: R${index}`],
  ]);
  for (let index = 0; index < added; index++) entries.push(['ADDED', block(`A${index}`, STATEMENTS[index + 1])]);
  const sections = entries.filter(Boolean).map(([title, text]) => `## ${title} Requirements\n${text}\n`);
  return { names, text: sections.join('') };
}

/** The requirements as OpenSpec's own parser reads them, without what separates them. */
const read = (text) =>
  extractRequirementsSection(text).bodyBlocks.map(({ raw }) =>
    raw.replace(/(?<=holds)[\s\S]*/, '').replace(/\n{3,}/g, '\n\n'),
  );

test("a spliced spec has OpenSpec's requirements and the original's other bytes", async () => {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'comet-test-')));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const [source, target] = ['delta.md', 'spec.md'].map((name) => path.join(folder, name));
  const update = { id: 't', source, target, sourceRoot: folder, targetRoot: folder };
  const property = fc.asyncProperty(cases, async (sample) => {
    const [spec, delta] = [specFor(sample), deltaFor(sample)];
    fc.pre(delta.text !== '');
    fs.writeFileSync(source, delta.text);
    fs.writeFileSync(target, spec.text);
    const { rebuilt } = await buildUpdatedSpec(update, 'change', { silent: true });
    const after = splice(spec.text, rebuilt, delta.names);

    expect(read(after)).toEqual(read(rebuilt));
    expect(saySame(after, rebuilt)).toBe(true);
    expect(after.startsWith(spec.stretches[0])).toBe(true);
    let from = 0;
    for (const stretch of spec.stretches) {
      expect(after.slice(from)).toContain(stretch);
      from = after.indexOf(stretch, from) + stretch.length;
    }
    expect(after.split('<!--').length).toBe(spec.text.split('<!--').length);
    expect(after.endsWith('\n')).toBe(spec.text.endsWith('\n'));
    if (new Set(sample.endings).size === 1) expect([...new Set(after.match(/\r?\n/g))]).toEqual([sample.endings[0]]);
    if (!sample.added && sample.requirements.every(({ operation }) => /keep|restate/.test(operation))) {
      expect(after).toBe(spec.text);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a spec with no requirements yet gets their heading', () => {
  const merged = `## Purpose\nWhy.\n\n## Requirements\n\n${block('A0', 'It SHALL.')}\n`;
  expect(splice('## Purpose\nWhy.\n', merged, [])).toBe(merged);
});

test('specs that differ in a word, or in the order of lines, do not say the same', () => {
  expect(saySame('a\n\n\nb  \n', '\ufeffa\r\nb')).toBe(true);
  expect(saySame('a\nb', 'a\nc')).toBe(false);
  expect(saySame('a\nb', 'b\na')).toBe(false);
  expect(saySame('```\na\n\n```', '```\na\n```')).toBe(false);
});
