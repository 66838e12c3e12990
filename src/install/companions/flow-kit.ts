import path from 'node:path';
import { message } from '../../engine/finding.ts';
import { exists } from '../../store/files.ts';
import { tryGit } from '../../store/git.ts';
import { type Source, withClone } from './clone.ts';
import type { Outcome } from './companion.ts';
import { keepOutOfGit } from './keep-out-of-git.ts';
import { placeFolders } from './place-folders.ts';

const FOLDER = 'flow-kit';
const UPSTREAM = {
  url: 'https://github.com/rihebty/flow-kit.git',
  commit: '9b5dda7206ae841230f118348d660ad8d0ae2830',
  timeoutMs: 120_000,
};

export async function addFlowKit(root: string, source: Required<Source> = UPSTREAM): Promise<Outcome> {
  if (exists(root, FOLDER)) return inspect(root, source);
  return withClone(source, async (from, commit): Promise<Outcome> => {
    await keepOutOfGit(root, FOLDER);
    placeFolders(root, [{ from, to: FOLDER }]);
    return { status: 'installed', says: [message('flow-kit-cloned', { commit })] };
  });
}

async function inspect(root: string, { url, commit }: Required<Source>): Promise<Outcome> {
  const ask = async (...args: string[]): Promise<string> =>
    (await tryGit({ cwd: path.join(root, FOLDER) }, args)).stdout.trim();
  const origin = exists(root, `${FOLDER}/.git`) ? await ask('config', '--get', 'remote.origin.url') : '';
  if (repositoryOf(origin) !== repositoryOf(url))
    return { status: 'skipped', says: [message('flow-kit-foreign', { url })] };
  await keepOutOfGit(root, FOLDER);
  const head = await ask('rev-parse', 'HEAD');
  const params = { head: head.slice(0, 7), commit: commit.slice(0, 7) };
  return { status: 'present', says: [message(head === commit ? 'flow-kit-pinned' : 'flow-kit-moved', params)] };
}

/** The owner and name, which a repository's HTTPS and SSH addresses share. */
function repositoryOf(url: string): string {
  return url
    .toLowerCase()
    .replace(/(?:\.git)?\/?$/, '')
    .split(/[/:]/)
    .slice(-2)
    .join('/');
}
