import fs from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { BRIEF, CHANGE, project } from '../support/project.ts';
import { shared } from '../support/shared.ts';

test('a real children.yaml is confirmed as it was written, and its first children go out', () => {
  const file = shared('corpus/native/Crosery+uniflo/docs/comet/archive/2026-10-10-service-expansion/children.yaml');
  const text = fs.readFileSync(file, 'utf8');
  const { acceptance_index, children } = load(text);
  // The corpus lacks its brief, whose examples the index repeats.
  const examples = Object.values(acceptance_index).map((entry) => `- ${entry.text}\n`);
  const p = project({ config: { delegation: { max_parallel: 16 } } });
  p.shaped(BRIEF.replace(/- Greeting Ada.*/s, () => examples.join('')))
    .write({ [`${CHANGE}/children.yaml`]: text })
    .ok('next');
  const first = children.filter(({ depends_on }) => !depends_on.length);
  expect(first.length).toBeGreaterThan(1);
  expect(p.ok('next', '--choose', 'confirm').tasks.map(({ id }) => id)).toEqual(first.map(({ name }) => name));
});
