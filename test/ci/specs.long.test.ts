import { expect, test } from 'vitest';
import { CANONICAL, classicProject } from '../support/classic.ts';
import { project, SPEC } from '../support/project.ts';
import { archive, ci, onBranch, onMain, said } from './branch.ts';

const FILE = 'docs/comet/specs/greeting/spec.md';
const START = `${SPEC}\nAn old rule.\n\nOne.\n\nTwo.\n\nThree.\n`;

/** Two branches archive one capability, and the other is merged first. */
function rivals(ours, theirs, files = { [FILE]: START }) {
  const p = archive(onBranch(project({ files })), 'ours', {}, { capability: 'greeting', spec: ours });
  return onMain(p, () => archive(p, 'theirs', {}, { capability: 'greeting', spec: theirs }));
}

test("resolving a spec's conflict for either side alone fails, and keeping both passes", () => {
  const ours = `${START.replace('An old rule.\n\n', '')}\nOurs.\n`;
  const p = rivals(ours, `${START}\nTheirs.\n`);
  p.git('merge', '-X', 'ours', 'main');
  expect(ci(p).findings).toMatchObject([
    { code: 'ci-spec-dropped', path: FILE, message: expect.stringContaining(': "Theirs.". ') },
  ]);
  expect(said(ci(p.write({ [FILE]: `${START}\nTheirs.\n` }).commit()))).toEqual([`ci-spec-unapplied ${FILE}`]);
  expect(said(ci(p.write({ [FILE]: `${ours}\nTheirs.\n`.replaceAll('\n', '\r\n') }).commit()))).toEqual([]);
});

test('a clean rebase passes, with what the change meant to remove', () => {
  const p = rivals(START.replace('An old rule.', 'A new rule.'), `${START}\nTheirs.\n`);
  p.git('rebase', 'main');
  expect(said(ci(p))).toEqual([]);
});

test('two branches that create one capability cannot overwrite each other', () => {
  const p = rivals(`${SPEC}\nOurs.\n`, `${SPEC}\nTheirs.\n`, {});
  p.git('merge', '-X', 'ours', 'main');
  expect(said(ci(p))).toEqual([`ci-spec-dropped ${FILE}`]);
});

test("a Classic change cannot drop another's requirement", () => {
  const p = onBranch(classicProject()).building().done();
  p.handOff();
  p.ok('next', '--confirmed');
  onMain(p.commit(), () => p.write({ [CANONICAL]: `${p.read(CANONICAL)}\n### Requirement: Theirs\n` }));
  p.git('merge', '-X', 'ours', 'main');
  expect(said(ci(p))).toEqual([`ci-spec-dropped ${CANONICAL}`]);
});

test('a preset names the capability that it merges into', () => {
  const p = onBranch(classicProject()).fixing('tweak').done();
  p.handOff();
  p.ok('next', '--confirmed');
  expect(p.commit().git('diff', '--name-only', 'main')).toContain(CANONICAL);
  expect(said(ci(p))).toEqual([]);
});

test('a spec that is edited or deleted outside any change fails, unless exempt', () => {
  const p = onBranch(classicProject({ files: { [FILE]: START } })).edit(FILE, 'old', 'new');
  p.remove(CANONICAL);
  expect(said(ci(p.commit()))).toEqual([`ci-spec-unowned ${FILE}`, `ci-spec-unowned ${CANONICAL}`]);
  expect(ci(p, '--exempt-paths', 'docs/*/specs')).toMatchObject({ exitCode: 0, exemptions: [{ path: FILE }, {}] });
});
