import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { flowProject } from '../flow/support.ts';
import { shared } from '../support/shared.ts';

const CORPUS = shared('corpus/flow');

/** Each change's folder, with where its documents first fall short and the file that is named there. */
const CHANGES = {
  'baobaolaodie+flow-comet/docs/examples/processor-pipeline': ['archive', undefined],
  'weisha1991+doget-chrome-extension/.specs/universal-resource-acceleration': ['execute', 'T07'],
  'alisunstar+OpenSunstar/.specs/CHG-p05-rd-loop-patch': ['open', 'User stories'],
  'alisunstar+OpenSunstar/.specs/CHG-p1-rd-adapters': ['open', 'User stories'],
};

function holding(folder) {
  const f = flowProject();
  const name = path.basename(folder);
  const isProject = folder.includes('/.specs/');
  const [from, to] = isProject ? [path.dirname(folder), '.specs'] : [folder, `.specs/${name}`];
  for (const file of fs
    .readdirSync(path.join(CORPUS, from), { recursive: true })
    .filter((each) => each.endsWith('.md')))
    f.write({ [`${to}/${file}`]: fs.readFileSync(path.join(CORPUS, from, file)) });
  return { f: f.commit(), name };
}

test('no change of the corpus is left out here', () => {
  const found = fs.readdirSync(CORPUS, { recursive: true }).filter((file) => path.basename(file) === 'CHANGE.md');
  expect(found.map((file) => path.dirname(file)).sort()).toEqual(Object.keys(CHANGES).sort());
});

test.each(Object.entries(CHANGES))('%s gets its node, or what it lacks', (folder, [node, lacking]) => {
  const { f, name } = holding(folder);
  expect(f.ok('status').workflows.flow.changes).toContainEqual(expect.objectContaining({ name, phase: 'open' }));
  const surveyed = f.ok('status', name);
  expect(surveyed.documentsReach).toBe(node);
  if (lacking) expect(JSON.stringify(surveyed.findings)).toContain(lacking);
  else expect(surveyed.codes).toEqual([]);
  expect(f.git('status', '--porcelain')).toBe('');

  const taken = f.run('next', name);
  expect([taken.exitCode, taken.continuation.action]).toEqual(
    node === 'open' ? [65, 'write-requirements'] : [0, 'confirm-scope'],
  );
  if (node === 'open') return;
  // The corpus has none of their code, so no task can be earned again.
  expect(f.ok('next', name, '--choose', 'confirm').tasks[0].id).toBe('T01');
});

test("the finished example's criteria, commands and findings are all read", () => {
  const { f, name } = holding(Object.keys(CHANGES)[0]);
  f.edit(`.specs/${name}/REVIEW.md`, /\[转待办\]/g, '');
  expect(f.ok('status', name).codes).toEqual(['flow-undisposed', 'flow-undisposed']);
  const asked = f.ok('next', name);
  expect(asked.acceptance.map(({ id }) => id)).toEqual([1, 2, 3, 4, 5, 6].map((number) => `AC-${number}`));
  expect(asked.continuation.instructions).toContain('Check T01: pytest test_dedupe.py -q');
});
