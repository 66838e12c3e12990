import { expect } from 'vitest';
import { BRIEF } from './project.ts';

/** Gives the project a remote, and makes a second clone of it. */
export function withTeammate(p) {
  p.git('clone', '-q', '--bare', '.', '../origin');
  p.git('remote', 'add', 'origin', '../origin');
  p.git('fetch', '-q');
  p.git('branch', '-q', '-u', 'origin/main');
  return cloneOf(p, 'other');
}

export function cloneOf(p, folder, ...options) {
  p.git('clone', '-q', ...options, `file://${p.box}/origin`, `../${folder}`);
  return p.at(folder);
}

/** Answers "confirm" and hands off until the change is archived. Gives the actions that it met. */
export function carryOn(p, name) {
  const actions = [];
  for (let result = p.ok('status', name); result.change.status !== 'done'; ) {
    const { action, options } = result.continuation;
    actions.push(action);
    expect(actions.length, actions.join()).toBeLessThan(8);
    result = p.ok('next', name, ...(options ? ['--choose', 'confirm'] : ['--summary', 'Done.']));
  }
  return actions;
}

/** Takes a whole Native change to the archive: these source files, and this text of the "greeting" spec. */
export function deliver(p, name, files, spec) {
  const { briefPath, specsDir } = p.ok('new', name).artifacts;
  const brief = spec ? BRIEF : `${BRIEF}\n# Decisions\n\nNo behavior change: only internals.\n`;
  p.write({ [briefPath]: brief, ...(spec && { [`${specsDir}/greeting/spec.md`]: spec }) }).ok('next');
  p.ok('next', '--choose', 'confirm');
  expect(p.write(files).ok('next', '--summary', 'Done.').change.status).toBe('done');
  return p;
}
