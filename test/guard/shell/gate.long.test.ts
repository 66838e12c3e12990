import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BRIEF, SPEC } from '../../support/project.ts';
import { labelled, sample } from './sample.ts';

const CHANGE = 'docs/comet/changes/demo';
const lacks = (program) => spawnSync(program, ['--version']).error;
// The suite needs only Node and git, so a case that calls one of these runs where it is installed.
const MISSING = ['python3', 'perl', 'make', 'npm'].filter(lacks);
const CASES = labelled('audit').filter(({ command }) => !MISSING.some((program) => command.includes(program)));
// The cases were labelled with GNU tools.
const isGnu = spawnSync('sed', ['--version']).status === 0;

test.skipIf(lacks('bash') || !isGnu)(
  'the gate names every file that a hidden write altered',
  { timeout: 300_000 },
  () => {
    const p = sample({});
    p.commit().ok('new', 'demo');
    p.write({
      [`${CHANGE}/brief.md`]: BRIEF.replace('src/greet.js', 'README.md'),
      [`${CHANGE}/specs/greeting/spec.md`]: SPEC,
    }).commit();
    const template = path.join(p.box, 'template');
    fs.cpSync(p.root, template, { recursive: true, verbatimSymlinks: true });
    const env = { ...p.env, PATH: process.env.PATH, npm_config_offline: 'true', npm_config_update_notifier: 'false' };
    const named = () => {
      const list = p.text('next').stdout.match(/Protected files that changed: (.*)/)?.[1];
      return list?.split(', ') ?? [];
    };
    expect(p.ok('next').continuation.options.map(({ id }) => id)).toEqual(['confirm']);

    for (const { command, changes } of CASES) {
      fs.rmSync(p.root, { recursive: true });
      fs.cpSync(template, p.root, { recursive: true, verbatimSymlinks: true });
      p.git('update-index', '-q', '--refresh');
      spawnSync('bash', ['-c', command], { cwd: p.root, env, stdio: 'ignore' });
      expect.soft(named().sort(), command).toEqual(changes);
    }
  },
);
