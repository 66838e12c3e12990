import path from 'node:path';
import { expect, test } from 'vitest';
import { jsonExcess, MOST_PARTS, markdownExcess, yamlExcess } from '../../src/documents/limits.ts';
import { DOCUMENTS as FLOW, flowProject } from '../flow/support.ts';
import { DOCUMENTS as CLASSIC, classicProject, FOLDER } from '../support/classic.ts';
import { BRIEF, CHANGE, GOOD_SOURCE, project, SPEC, STATE } from '../support/project.ts';

// The shapes that cost each parser most, as large as the limits let them be.

const HEAP_MB = Number(process.env.COMET_HEAP_MB ?? 1024);
const MOST_BYTES = 16 * 2 ** 20;

const repeated =
  (piece, head = '', tail = '') =>
  (count) =>
    head + piece.repeat(count) + tail;
const numbered =
  (piece, head = '', tail = '') =>
  (count) =>
    head + Array.from({ length: count }, (_, at) => piece(at.toString(36))).join('') + tail;

const MARKDOWN = {
  headings: numbered((n) => `## ${n}\n`),
  items: numbered((n) => `- Case no${n} works\n`),
  'typed items': numbered((n) => `•Case no${n} works as it ought\n`),
  'nested items': repeated('- - - - - - - - a\n+ + + + + + + + a\n'),
  rows: repeated('a\n', '|a|\n|-|\n'),
  cells: repeated(`${'a|'.repeat(50)}\n`, `${'a|'.repeat(50)}\n${'-|'.repeat(50)}\n`),
  emphasis: repeated('*a'),
  escapes: repeated('&amp;a'),
  links: repeated('[a](b)c'),
  images: repeated('![a](b)c'),
  addresses: repeated('<a@b.c>d'),
};
const { headings, items, rows, links } = MARKDOWN;
const YAML = {
  values: repeated('1,', 'children: [', ']\n'),
  pairs: repeated('a: b,', 'children: [', ']\n'),
  'nested pairs': repeated(`${'[a: '.repeat(20)}b${']'.repeat(20)},`, 'children: [', ']\n'),
  mappings: repeated('{},', 'children: [', ']\n'),
  keys: numbered((n) => `${n}_:\n`),
  'long paths': repeated('1,', `${'k'.repeat(900)}:\n ${'j'.repeat(900)}: [`, ']\n'),
};
const JSON_SHAPES = {
  values: repeated('1,', '{"summary":"Done.","known_limits":[', '1]}'),
  keys: numbered((n) => `"${n}":1,`, '{', '"":1}'),
  objects: repeated('{"":{"":{"":{"":1}}}},', '{"a":[', '1]}'),
};

const edited = (text) => jsonExcess(text, MOST_PARTS.editedJson);
const PROPOSAL = `${FOLDER}/proposal.md`;
const NEXT = ['next'];
const READERS = [
  ['a brief', MARKDOWN, markdownExcess, () => [project().shaped(), `${CHANGE}/brief.md`, NEXT, `${BRIEF}\n`]],
  [
    'a spec',
    { headings, rows, links },
    markdownExcess,
    () => [project().shaped(), `${CHANGE}/specs/greeting/spec.md`, NEXT, `${SPEC}\n`],
  ],
  [
    "Classic's proposal",
    { headings, rows },
    markdownExcess,
    () => [classicProject().opened(), PROPOSAL, NEXT, `${CLASSIC[PROPOSAL]}\n`],
  ],
  [
    "Flow's requirement",
    { headings, rows, items },
    markdownExcess,
    () => [flowProject().opened(), '.specs/greeting/REQUIREMENT.md', NEXT, `${FLOW['REQUIREMENT.md']}\n`],
  ],
  ['a plan', YAML, yamlExcess, () => [project().shaped(), `${CHANGE}/children.yaml`, NEXT]],
  ['a config', YAML, yamlExcess, () => [project().shaped(), '.comet/config.yaml', NEXT]],
  ['a state', YAML, yamlExcess, () => [project().shaped(), STATE, ['status']]],
  ['a handoff', JSON_SHAPES, jsonExcess, () => [project().built(), '../in.json', [...NEXT, '--input', '../in.json']]],
  ["a host's settings", JSON_SHAPES, edited, () => [project(), '.claude/settings.json', ['update']]],
];

/** To within a hundredth. */
function largest(make, excessOf) {
  let [fits, exceeds] = [1, 2 ** 21];
  const isWithin = (text) => text.length <= MOST_BYTES / 2 || Buffer.byteLength(text) <= MOST_BYTES;
  for (let count = 1000; exceeds - fits > fits / 100; count = Math.min(2 * fits, (fits + exceeds) >> 1)) {
    const text = make(count);
    if (isWithin(text) && !excessOf(text)) fits = count;
    else exceeds = count;
  }
  return make(fits);
}

const CASES = READERS.flatMap(([reader, shapes, ...rest]) =>
  Object.entries(shapes).map(([shape, make]) => [reader, shape, make, ...rest]),
);

test.for(CASES)('%s full of %s is answered within a small heap', async (row, { annotate }) => {
  const [, , make, excessOf, arrange] = row;
  const [p, file, args, start = ''] = arrange();
  const [preload, usage] = ['usage.cjs', 'usage.json'].map((name) => path.join(p.box, name));
  p.write({
    [file]: largest((count) => start + make(count), excessOf),
    [preload]: `delete process.env.NODE_OPTIONS;
process.on('exit', () => require('node:fs').writeFileSync(${JSON.stringify(usage)}, JSON.stringify(process.resourceUsage())));`,
  });
  const env = { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB} --require ${JSON.stringify(preload)}` };
  const { status, stdout, stderr } = p.text(...args, '--json', { env, maxBuffer: 2 ** 29, timeout: 100_000 });
  expect(status, stderr.slice(0, 500)).not.toBeNull();
  const { error } = JSON.parse(stdout);
  expect(`${stderr}${error?.code}`, error?.message.slice(0, 500)).toMatch(/^(?!internal|system)[a-z-]+$/);
  const { maxRSS, userCPUTime } = JSON.parse(p.read(usage));
  await annotate(`${maxRSS >> 10} MB resident, ${Math.round(userCPUTime / 1e5) / 10} s: ${error?.code ?? 'accepted'}`);
});

test('the most items that a brief can hold go from command to command within a small heap', {
  timeout: 900_000,
}, async () => {
  const p = project().shaped(largest((count) => BRIEF + items(count), markdownExcess));
  const options = { env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` }, maxBuffer: 2 ** 29 };
  for (const args of [NEXT, [...NEXT, '--choose', 'confirm'], ['status'], [...NEXT, '--summary', 'Done.']]) {
    if (args.includes('--summary')) p.write({ 'src/greet.js': GOOD_SOURCE });
    const { status, stdout, stderr } = p.text(...args, '--json', options);
    expect(status, `${args}: ${stderr.slice(0, 500)}${stdout.slice(0, 500)}`).toBe(0);
    await new Promise(setImmediate);
  }
});
