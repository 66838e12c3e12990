import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { parseBrief } from '../../src/documents/brief.ts';
import { project } from '../support/project.ts';
import { shared } from '../support/shared.ts';

const corpus = shared('corpus/native');
const read = (file) => fs.readFileSync(path.join(corpus, file), 'utf8');
const changes = fs
  .readdirSync(corpus, { recursive: true })
  .filter((file) => path.basename(file) === 'brief.md')
  .map((file) => ({
    folder: path.dirname(file),
    state: load(read(path.join(path.dirname(file), 'comet-state.yaml'))),
  }));

// These briefs predate the directory structure, and some were committed with a question still open.
const TRUE_OF_OLD_BRIEFS = ['brief-structure-missing', 'brief-blocking-question'];

test('the corpus is there', () => {
  expect(changes.length).toBeGreaterThanOrEqual(18);
});

test.each(changes)('$folder parses', ({ folder, state }) => {
  const { examples, findings } = parseBrief('brief.md', read(`${folder}/brief.md`), state.language);
  expect(findings.filter(({ id }) => !TRUE_OF_OLD_BRIEFS.includes(id))).toEqual([]);
  expect(examples.length).toBeGreaterThan(0);
  // A v3 state file lists no items to compare with.
  if (state.schema === 'comet.native.v4') {
    expect(examples).toHaveLength(state.acceptance.filter(({ source }) => source === 'brief.md').length);
  }
});

test.each(fs.readdirSync(corpus))('status lists every change of %s, and alters nothing', (repository) => {
  const p = project({ init: false, git: false });
  fs.cpSync(path.join(corpus, repository), p.root, { recursive: true });
  const before = p.contents();
  const listed = p.ok('status', '--include-history').workflows.native.changes;
  const expected = changes.filter(({ folder }) => folder.startsWith(repository));

  expect(
    listed
      .filter(({ error }) => !error)
      .map(({ name, phase }) => `${name} ${phase}`)
      .sort(),
  ).toEqual(expected.map(({ state }) => `${state.name} ${state.phase}`).sort());
  expect(p.contents()).toEqual(before);
});
