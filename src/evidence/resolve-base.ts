import { git, tryGit } from '../store/git.ts';
import { rename } from '../store/rename.ts';
import { type Base, followBase, standInBase } from './base.ts';
import { type Repository, withIndex, writeTree } from './repository.ts';
import type { Sight } from './sight.ts';
import { keyOf, stage } from './stage.ts';

/** With no base recorded, the base is HEAD, or in a folder without git the files as they are. */
export async function resolveBase(
  repository: Repository,
  recorded: Base | null,
  folders: string[],
  sight: Sight,
): Promise<Base> {
  if (recorded && (recorded.id === repository.head || (await has(repository, recorded.id)))) {
    return followBase(repository, recorded, folders);
  }
  if (repository.head)
    return recorded ? standInBase(repository, repository.head, folders) : { id: repository.head, pins: {} };
  if (recorded || !repository.isPrivate) return { id: await writeTree(repository, null, []), pins: {} };
  const id = await withIndex(repository, repository.index, async (context, index) => {
    const staged = await stage({ sight, named: [...sight.named] }, repository, context, ['--', '.']);
    const tree = await git(context, ['write-tree']);
    // Later snapshots start from this index, and so read only the files that changed.
    rename(index, repository.index);
    sight.found.set(keyOf(repository), { ...staged, files: [] });
    return tree.trim();
  });
  return { id, pins: {} };
}

export async function has(repository: Repository, id: string): Promise<boolean> {
  return (await tryGit(repository, ['cat-file', '-e', id])).code === 0;
}
