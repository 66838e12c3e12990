import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CHANGE, project } from './support/project.ts';

test('a missing, damaged or unwritable code cache changes no answer', () => {
  const p = project().confirmed();
  const status = (XDG_CACHE_HOME) => p.ok('status', { env: { XDG_CACHE_HOME } });
  const cache = path.join(p.box, 'cache');
  const first = status(cache);
  const [file] = fs.readdirSync(`${cache}/comet-harness`).map((name) => `${cache}/comet-harness/${name}`);

  expect(status(cache)).toEqual(first);
  fs.writeFileSync(file, 'damaged');
  expect(status(cache)).toEqual(first);
  expect(fs.statSync(file).size).toBeGreaterThan(1000);
  expect(status(p.file('README.md'))).toEqual(first);
});

test.each([
  [`${CHANGE}/brief.md`, 'Other languages', 'Other greetings'],
  [`${CHANGE}/specs/greeting/spec.md`, 'a person', 'a parrot'],
  ['.comet/config.yaml', 'greet.test.js', 'other.test.js'],
])('remembered requirements do not hide an edit to %s', (file, from, to) => {
  const p = project().confirmed();
  expect(p.exists('.comet/runtime/remembered/requirements.json')).toBe(true);
  expect(p.ok('next').change.phase).toBe('build');

  expect(p.edit(file, from, to).ok('next').change.phase).toBe('shape');
});
