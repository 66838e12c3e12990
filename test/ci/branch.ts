import { expect } from 'vitest';
import { BRIEF, GOOD_SOURCE, project, SPEC } from '../support/project.ts';

export const ci = (p, ...more) => p.run('ci', '--base', 'main', ...more);

/** The findings as "code path". */
export const said = ({ findings = [] }) => findings.map(({ code, path }) => [code, path].filter(Boolean).join(' '));

export function onBranch(p, name = 'work') {
  p.replayed(['branch', name], () => p.git('checkout', '-q', '-b', name));
  return p;
}

/** A branch that holds the archived change "greeting", with these further files in its scope. */
export function verified(options = {}, files = {}) {
  const p = onBranch(project(options)).built().write(files);
  return p.replayed('verified', () => {
    expect(p.handOff().change.status).toBe('done');
    p.commit();
  });
}

/** Takes another Native change to archive, and commits it. */
export function archive(p, name, files, { capability = name, spec = SPEC } = {}) {
  p.ok('new', name);
  const folder = `docs/comet/changes/${name}`;
  p.write({ [`${folder}/brief.md`]: BRIEF, [`${folder}/specs/${capability}/spec.md`]: spec }).ok('next');
  p.ok('next', '--confirmed');
  p.write({ 'src/greet.js': GOOD_SOURCE, ...files });
  expect(p.ok('next', '--summary', 'Done.').change.status).toBe('done');
  return p.commit(name);
}

/** Does something on main, and comes back. */
export function onMain(p, work) {
  p.git('checkout', '-q', 'main');
  work();
  p.commit('Upstream').git('checkout', '-q', '-');
  return p;
}

export const archivedState = (p) => `docs/comet/archive/${p.archived()[0]}/comet-state.yaml`;
