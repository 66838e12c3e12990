import { versionsOf } from '../../evidence/implementation.ts';
import { signature } from '../../store/files.ts';
import { commitOf, differences } from '../../store/refs.ts';
import type { OwnFiles } from './files.ts';

/** Call it before committing. The result says whether the commit holds just the surveyed files, and no hook has touched them. */
export async function watchCommit(
  root: string,
  { pending, working, verified }: OwnFiles,
): Promise<() => Promise<boolean>> {
  const signatures = (): string => [...pending, ...verified.keys()].map((file) => signature(root, file)).join();
  const [head, before] = [await commitOf(root, 'HEAD'), signatures()];
  return async () => {
    if (!head || signatures() !== before) return false;
    const committed = versionsOf(await differences(root, head, 'HEAD'));
    return (
      Object.keys(committed).length === pending.length && pending.every((file) => committed[file] === working[file])
    );
  };
}
