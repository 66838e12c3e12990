import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { REPOSITORY } from './support/project.ts';

test.each(['protocol', 'config'])(
  'the published JSON Schema of the %s is the one that Comet validates with',
  (name) => {
    const generated = execFileSync(process.execPath, [`${REPOSITORY}/scripts/json-schemas.mjs`, name]);
    const published = fs.readFileSync(`${REPOSITORY}/schemas/${name}.schema.json`, 'utf8');
    expect(JSON.parse(published)).toEqual(JSON.parse(String(generated)));
  },
);
