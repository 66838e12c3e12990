import { printable } from '../../documents/literal.ts';
import { isRefusal, type Refusal } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { git } from '../../store/git.ts';
import { runAsUser } from './run.ts';

const SUBJECT_CHARACTERS = 72;

/** A commit's subject and a pull request's title. */
export function titleOf({ name, builder_handoff }: ChangeState): string {
  const summary = printable(builder_handoff?.summary.trim().split(/[\r\n]/)[0] ?? '');
  const title = [...(summary ? `${name}: ${summary}` : name)];
  return title.length > SUBJECT_CHARACTERS ? `${title.slice(0, SUBJECT_CHARACTERS - 1).join('')}…` : title.join('');
}

/** Commits these files and no others. Whatever else is staged stays staged. */
export async function commitFiles(
  root: string,
  files: string[],
  activeFolder: string,
  text: string,
): Promise<Refusal | null> {
  const listOf = (paths: string[]): string => paths.map((file) => `${file}\0`).join('');
  // Documents that were staged and never committed would otherwise stay in the index at their old place.
  const staged = await git({ cwd: root }, ['ls-files', '-z', '--', `:(literal)${activeFolder}`]);
  const update = ['git', 'update-index', '--add', '--remove', '--replace', '-z', '--stdin'];
  const updated = await runAsUser(root, update, { input: staged + listOf(files) });
  if (isRefusal(updated)) return updated;
  const commit = ['git', 'commit', '-q', '--only', '-m', text, '--pathspec-from-file=-', '--pathspec-file-nul'];
  const committed = await runAsUser(root, commit, { input: listOf(files.map((file) => `:(literal)${file}`)) });
  return isRefusal(committed) ? committed : null;
}
