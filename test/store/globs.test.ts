import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { findPaths } from '../../src/store/find-paths.ts';
import { matcher } from '../../src/store/globs.ts';
import { withTemporaryFolder } from '../../src/store/temporary-folder.ts';

const NAMES = ['.hidden.js', '\nfirst.js', 'carriage\r.js', 'pasted\u2028.js', 'two\nlines.js'];
const FILES = NAMES.map((name) => `src/${name}`).sort();

test.each(['src', 'src/**', 'src/*.js', '**/*.js', '.'])('%s covers a file of any name', (glob) => {
  expect([...FILES, 'lib/a\n.ts'].filter(matcher([glob]))).toEqual(glob === '.' ? [...FILES, 'lib/a\n.ts'] : FILES);
});

test.each(['src/*.js', '**/*.js'])('%s finds a file of any name', (glob) =>
  withTemporaryFolder('comet-test-', async (root) => {
    fs.mkdirSync(path.join(root, 'src'));
    for (const file of [...FILES, 'src/a\n.ts']) fs.writeFileSync(path.join(root, file), '');
    expect(findPaths(root, glob)).toEqual(FILES);
  }),
);
