import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { project, REPOSITORY } from './support/project.ts';

test.each(['protocol', 'config'])(
  'the published JSON Schema of the %s is the one that Comet validates with',
  (name) => {
    const generated = execFileSync(process.execPath, [`${REPOSITORY}/scripts/json-schemas.mjs`, name]);
    const published = fs.readFileSync(`${REPOSITORY}/schemas/${name}.schema.json`, 'utf8');
    expect(JSON.parse(published)).toEqual(JSON.parse(String(generated)));
  },
);

test('a new config links its schema', () => {
  const p = project({ init: false, git: false });
  p.ok('init', '--yes');
  const [, file] = p.read('.comet/config.yaml').match(/^# yaml-language-server: \$schema=(.+)/);
  expect(JSON.parse(p.read(`.comet/${file}`)).properties.verifier.properties.runner.enum).toContain('subagent');
});
