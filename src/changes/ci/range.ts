import { message, type Refusal, refuse } from '../../engine/finding.ts';
import { git, tryGit } from '../../store/git.ts';
import { askGit, commitOf } from '../../store/refs.ts';

/** The commits that a branch is judged by. */
export interface Range {
  /** The base as the user named it, and the commit at its tip. */
  ref: string;
  tip: string;
  mergeBase: string;
  head: string;
}

export async function findRange(root: string, ref: string): Promise<Range | Refusal> {
  const here = { cwd: root };
  const shallow = await tryGit(here, ['rev-parse', '--is-shallow-repository']);
  if (shallow.code !== 0) return refuse('usage', message('ci-no-repository', { reason: shallow.stderr.trim() }));
  const [head, tip] = await Promise.all([commitOf(root, 'HEAD'), commitOf(root, ref)]);
  if (!head) return refuse('usage', message('ci-not-committed'));
  if (!tip || !/^[0-9a-f]+$/.test(tip)) return refuse('usage', message('ci-ref-unknown', { ref }));
  const mergeBase = await askGit(root, 'merge-base', tip, head);
  if (mergeBase) return { ref, tip, mergeBase, head };
  return refuse('usage', message(shallow.stdout.trim() === 'true' ? 'ci-shallow' : 'ci-unrelated', { ref }));
}

/** The commits behind `head` that touched a file, on either side of every merge, newest first. */
export async function commitsTouching(root: string, head: string, file: string): Promise<string[]> {
  const listed = await git({ cwd: root }, ['rev-list', '--full-history', head, '--', `:(literal)${file}`]);
  return listed.split('\n').filter(Boolean);
}
