import { expect, test } from 'vitest';
import { project } from '../support/project.ts';
import { RUNNERS } from '../support/runners.ts';

const NODE = "import assert from 'node:assert';\nimport { test } from 'node:test';\n";
const HEAD = "import greet from '../src/greet.js';\n";
const OLD = "test('greets', () => assert.equal(greet(), 'Hello'));\n";
const REAL = "test('greets by name', () => assert.equal(greet('Ada'), 'Hello, Ada'));\n";
const IDLE = "test('gives text', () => assert.equal(typeof greet('Ada'), 'string'));\n";
const FILE = 'spec/greet.test.mjs';

function notes(check, before, after, more = {}) {
  const p = project({ files: { [FILE]: before }, config: { checks: [{ id: 'test', ...check }] } }).built();
  const { change, artifacts } = p.write({ [FILE]: after, ...more }).handOff();
  expect(change.status).toBe('done');
  const found = p.packets()[0].flags.filter(({ code }) => code.startsWith('note-'));
  for (const { message } of found) expect(p.read(artifacts.reportPath).replaceAll('\\', '')).toContain(message);
  return found.map(({ code, message }) => [code, message.split(/: /)[1]?.replace(/\S+ > /g, '')]);
}

test.each([
  ["Node's runner", RUNNERS.node.run, NODE + HEAD],
  ['Vitest', RUNNERS.vitest.run, HEAD],
])('with %s, a new test that passes either way is pointed out', (_, run, head) => {
  expect(notes({ run }, head + OLD, head + OLD + REAL + IDLE)).toEqual([['note-vacuous', 'gives text']]);
  expect(notes({ run }, head + OLD, head + OLD + REAL)).toEqual([['note-proved', 'greets by name']]);
  const importing = `${head}import '../src/new.js';\n${OLD}${IDLE}`;
  expect(notes({ run }, head + OLD, importing, { 'src/new.js': '1;\n' })).toEqual([['note-proved', 'gives text']]);
});

test('a check that names no tests is tried only when asked, and as a whole', () => {
  const run = `node ${FILE}`;
  const script = `${HEAD}if (greet() !== 'Hello') process.exit(1);\n`;
  expect(notes({ run }, '', script)).toEqual([]);
  expect(notes({ run, prove: true }, '', script)).toEqual([['note-vacuous-whole', undefined]]);
  expect(notes({ run, prove: true }, '', script.replace("() !== 'Hello'", "('A') === 'Hello'"))).toEqual([
    ['note-proved-whole', undefined],
  ]);
});

test('it can be switched off', () => {
  expect(notes({ run: RUNNERS.node.run, prove: false }, NODE + HEAD + OLD, NODE + HEAD + OLD + IDLE)).toEqual([]);
});
