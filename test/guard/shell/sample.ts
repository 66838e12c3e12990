import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { readCommand } from '../../../src/guard/shell/read-command.ts';
import { project, REPOSITORY } from '../../support/project.ts';

const fixture = (name) => fs.readFileSync(path.join(REPOSITORY, 'test/fixtures/shell', name), 'utf8');

const CASES = fixture('shell-commands.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
export const labelled = (label) => CASES.filter((each) => each.expect === label);

/** The project that the cases were run in. `reading` gives a command's touches as sorted paths from its root. */
export function sample(options = { init: false, git: false }) {
  const { files, symlinks } = JSON.parse(fixture('project.json'));
  const p = project({ files, ...options });
  for (const name of ['src/greet.js', 'test']) p.remove(name);
  for (const [name, target] of Object.entries(symlinks)) fs.symlinkSync(target, p.file(name));
  for (const name of ['outside', 'tmp', 'home']) fs.mkdirSync(path.join(p.box, name), { recursive: true });
  vi.stubEnv('HOME', p.env.HOME);
  vi.stubEnv('TMPDIR', path.join(p.box, 'tmp'));
  onTestFinished(() => vi.unstubAllEnvs());

  const reading = (command, shell = 'bash') => {
    const { touches, ...rest } = readCommand(command, { cwd: p.root, shell });
    return { ...rest, paths: touches.map((touch) => path.relative(p.root, touch.path)).sort() };
  };
  return { ...p, reading };
}

/** A table's rows are a command and the paths that it writes, with spaces between. */
export function written(p, rows, shell = 'bash') {
  return rows.map(([command]) => [command, p.reading(command, shell).paths.join(' ')]);
}
