import { expect, test } from 'vitest';
import { parseJson } from '../../src/documents/json.ts';
import { markdownExcess } from '../../src/documents/limits.ts';
import { parseMarkdown } from '../../src/documents/markdown.ts';
import { parseYaml } from '../../src/documents/yaml.ts';
import { ALIAS_BOMB, brackets, nestedList } from '../support/excess.ts';

// `npm run test:faults` gives such input to each command that reads it, under a memory cap.

const READERS = {
  yaml: (text) => parseYaml('a.yaml', text).findings?.[0],
  json: (text) => parseJson(text, 'a.json').findings?.[0],
  markdown: markdownExcess,
};
const CONFLICT = '<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> main\n';

test.each([
  ['yaml', 'aliases-too-large', () => ALIAS_BOMB],
  ['yaml', 'aliases-too-large', () => 'a: &a [*a]'],
  ['yaml', 'aliases-too-large', () => `a: &a ${'x'.repeat(100_000)}\nb: [${Array(90).fill('*a')}]`],
  ['yaml', 'yaml-invalid', () => brackets(100_000)],
  ['yaml', 'too-many-parts', () => `[${'1,'.repeat(1_500_000)}]`],
  ['yaml', 'too-many-parts', () => `[${'[],'.repeat(375_000)}]`],
  ['yaml', 'merge-conflict', () => `[\n${CONFLICT}]`],
  ['yaml', undefined, () => 'a: &a {run: npm test}\nb: [*a, *a]'],
  ['json', 'nested-too-deep', () => brackets(101)],
  ['json', 'too-many-parts', () => `[${'1,'.repeat(2_000_000)}1]`],
  ['json', 'merge-conflict', () => `[\n${CONFLICT}]`],
  ['json', undefined, () => brackets(100)],
  ['json', undefined, () => JSON.stringify(['\\', `"${'[,'.repeat(2_000_000)}`])],
  ['markdown', 'nested-too-deep', () => nestedList(46)],
  ['markdown', 'nested-too-deep', () => `${'>'.repeat(100)} Deep`],
  ['markdown', 'nested-too-deep', () => `${'- '.repeat(50)}1st`],
  ['markdown', 'nested-too-deep', () => `${'1.\t'.repeat(50)}*Deep*`],
  ['markdown', 'too-many-parts', () => '- a\n'.repeat(250_001)],
  ['markdown', 'too-many-parts', () => '*a'.repeat(1_500_001)],
  ['markdown', 'too-many-parts', () => '-\u00a0*\u00a01.\u00a0a\n'.repeat(125_001)],
  ['markdown', undefined, () => '- a\n'.repeat(250_000)],
  ['markdown', undefined, () => 'It is **so**. '.repeat(375_000)],
  ['markdown', undefined, () => `${'- '.repeat(60)}\n${'*'.repeat(120)}\n${' '.repeat(120)}code\n${'.'.repeat(99)} 7`],
  ['markdown', undefined, () => `+${'-'.repeat(95)}+  queue\n${' '.repeat(90)}+--> worker`],
  ['markdown', undefined, () => '- When `a` is **set**, the row has 2 cells.\n'.repeat(120_000)],
])('%s: %s (%#)', (reader, id, text) => {
  expect(READERS[reader](text())?.id).toBe(id);
});

test('the deepest list within the limit hides nothing after it', () => {
  const text = `${nestedList(45)}\n# After\n`;
  expect([markdownExcess(text), parseMarkdown(text).length]).toEqual([null, 46]);
});
