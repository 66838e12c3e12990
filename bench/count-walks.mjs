// Counts, in git's own trace, how often a command has git walk a whole working tree. The tests use it too.
import fs from 'node:fs';

export const MOST_WALKS = 2;

const WALK = /core\.ignoreStat=false .* (?:add -A|status) .*-- (?:\.|:\/|:\(literal\).*\/)(?: :\(exclude.*)?$/;
const OF_A_TASK = /\/\.worktrees\/[^/]+\.[^/]+$/;

export const tracingTo = (file) => ({ GIT_TRACE2_EVENT: file, GIT_TRACE2_EVENT_NESTING: '1' });

/** Reads a trace and removes it. A submodule is part of its project's walk, and a task's worktree is another tree. */
export function walksIn(file) {
  const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').match(/^.*"event":"(?:start|def_repo)".*}$/gm) : [];
  fs.rmSync(file, { force: true });
  const events = (lines ?? []).map((line) => JSON.parse(line));
  const walking = new Set(events.flatMap(({ sid, argv }) => (WALK.test(argv?.join(' ')) ? sid : [])));
  const trees = events.flatMap(({ sid, worktree }) => (worktree && walking.delete(sid) ? worktree : []));
  const isNested = (tree) => !/\/\.worktrees\/[^/]+$/.test(tree) && trees.some((top) => tree.startsWith(`${top}/`));
  const whole = trees.filter((tree) => !isNested(tree));
  const taskWalks = whole.filter((tree) => OF_A_TASK.test(tree)).length;
  return { walks: whole.length - taskWalks, taskWalks };
}
