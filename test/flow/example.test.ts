import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { decodeState } from '../../src/workflows/flow/codec.ts';
import { REPOSITORY } from '../support/project.ts';
import { flowProject } from './support.ts';

test("the example's state is sealed, and its change is archived", () => {
  const f = flowProject();
  fs.cpSync(path.join(REPOSITORY, 'examples/flow/.specs'), f.file('.specs'), { recursive: true });
  const changeDir = `.specs/archive/${fs.readdirSync(f.file('.specs/archive'))[0]}`;
  const file = `${changeDir}/comet-state.yaml`;

  expect(decodeState(file, f.read(file), ['archive'])).toMatchObject({
    origin: 'sealed',
    state: { name: 'split-bill', status: 'done', archived: true },
  });
  expect(f.ok('status', 'split-bill')).toMatchObject({
    change: { phase: 'archive', status: 'done' },
    artifacts: { changeDir },
    codes: [],
  });
});
