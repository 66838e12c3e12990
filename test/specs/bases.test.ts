import { expect, test } from 'vitest';
import { specBaseOf } from '../../src/documents/spec-base.ts';
import { recordedBase } from '../../src/workflows/native/bases.ts';
import { specsMergeable } from '../../src/workflows/native/gates.ts';
import { basesAbout } from '../../src/workflows/spec-files.ts';

test('the bases of all target specs are recorded in one step, and each is read back as its own', () => {
  const targets = ['bill', 'bills', 'tip'].map((capability) => ({
    capability,
    base: specBaseOf(`# A\n\n## Requirement: ${capability}.one\n\nIt is #1.\n`),
  }));
  const state = { spec_bases: { bill: 'old', 'bill#section/gone': 'old', other: 'kept' } };
  const { gates } = specsMergeable.judge(state, { requirements: { anchors: [{ key: 'bill', hash: 'new' }] } }, {});
  const { spec_bases } = gates[0].judge(state, { targets }, {}).state;
  for (const { capability, base } of targets) expect(recordedBase(spec_bases, capability)).toEqual(base);
  expect(basesAbout(spec_bases, 'other')).toEqual([['other', 'kept']]);
});

test('a capability may have a # in its name', () => {
  expect(basesAbout({ 'c#': '1', 'c##Reads': '2', cc: '3' }, 'c#').map(([, hash]) => hash)).toEqual(['1', '2']);
});
