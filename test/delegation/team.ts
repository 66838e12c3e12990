import { expect } from 'vitest';
import { BRIEF, CHANGE, GOOD_SOURCE, project } from '../support/project.ts';

export const CHILDREN = `${CHANGE}/children.yaml`;
export const INTEGRATION = 'comet/supervisor/greeting/integration';
export const WIDE_BRIEF = BRIEF.replace('src/greet.js', 'src/');
export const childrenOf = (children) => JSON.stringify({ schema: 'comet.native.children.v2', children });

/** A child that may write only its own file. */
export const child = (name, more = {}) => ({ name, summary: `Write ${name}.`, writes: [`src/${name}.js`], ...more });
export const DIAMOND = [
  child('base', { covers: ['A1'] }),
  child('left', { depends_on: ['base'] }),
  child('right', { depends_on: ['base'] }),
  child('greet', { depends_on: ['left', 'right'], covers: ['A1', 'A2'] }),
];

/** Adds a coordinator's and a worker's steps to a project. */
export function withWorkers(p) {
  const team = Object.assign(p, {
    worktree: (task) => p.at(p.file(`.worktrees/greeting.${task}`)),
    /** The ids of the tasks that are with workers after a `next`. */
    out: (...args) => (p.ok('next', 'greeting', ...args).tasks ?? []).map(({ id }) => id),
    work: (task, files = { [`src/${task}.js`]: task === 'greet' ? GOOD_SOURCE : `// ${task}\n` }) =>
      team.worktree(task).write(files).commit(task),
    giveBack: (task, ...args) => p.run('return', 'greeting', task, ...args),
    deliver(task, files = undefined) {
      team.work(task, files);
      expect(team.giveBack(task).findings).toBeUndefined();
      return team;
    },
    records: () => Object.fromEntries(p.state().delegation.tasks.map((record) => [record.id, record])),
  });
  return team;
}

/** A confirmed Supervisor change whose first tasks are out. */
export function supervising(children, options = {}) {
  const p = withWorkers(project(options));
  p.shaped(WIDE_BRIEF)
    .write({ [CHILDREN]: childrenOf(children) })
    .ok('next');
  expect(p.ok('next', '--choose', 'confirm').continuation.action).toBe('delegate');
  return p;
}
