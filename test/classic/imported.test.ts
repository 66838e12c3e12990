import { expect, test } from 'vitest';
import { BY_NAME, classicProject, DELTA, DOCUMENTS, FLAT, FOLDER } from '../support/classic.ts';

const PLAN = 'docs/superpowers/plans/theirs.md';
const DESIGN = `${FOLDER}/design.md`;

/** A change of the existing tool's, whose design.md is also its design document. */
const theirs = (phase) =>
  classicProject({
    files: {
      ...DOCUMENTS,
      [DELTA]: `## ADDED Requirements\n\n${BY_NAME}`,
      [DESIGN]: `---\ncanonical_spec: openspec\nhandoff_hash: abc\n---\n\n${DOCUMENTS[DESIGN]}`,
      [PLAN]: 'Edit src/greet.js.\n',
      [FLAT]: `workflow: full\nphase: ${phase}\ndesign_doc: ${DESIGN}\nplan: ${PLAN}\n`,
    },
  });

test("another tool's change in build is first confirmed, and then follows the plan that it has", () => {
  const p = theirs('build');
  expect(p.ok('status').continuation).toMatchObject({
    action: 'confirm-requirements',
    commandArgs: ['comet', 'next', 'greeting'],
  });
  p.ok('next');
  expect(p.ok('next', '--confirmed').continuation.instructions).toContain(`read the plan, ${PLAN}`);
});

test('a design document inside the change does not drift from itself, and is marked where the archive puts it', () => {
  const p = theirs('design');
  p.ok('next');
  expect(p.ok('next').continuation.action).toBe('confirm-design');
  p.ok('next', '--confirmed');
  p.done().handOff();
  const { changeDir, designDocPath } = p.ok('next', '--confirmed').artifacts;

  expect(p.exists(FOLDER)).toBe(false);
  expect(designDocPath).toBe(`${changeDir}/design.md`);
  expect(p.read(designDocPath)).toContain('status: final');
});
