import { unlocatedEnv } from '../../store/git.ts';
import { withTemporaryFolder } from '../../store/temporary-folder.ts';
import { succeed } from './companion.ts';

export interface Source {
  url: string;
  /** Without one, the tip of the default branch. */
  commit?: string;
  timeoutMs: number;
}

/** A clone outside the project, so that one which breaks off leaves nothing there. */
export function withClone<Result>(
  { url, commit, timeoutMs }: Source,
  use: (folder: string, head: string) => Result | Promise<Result>,
): Promise<Result> {
  return withTemporaryFolder('comet-companion-', async (cwd) => {
    const env = { ...unlocatedEnv(), GIT_TERMINAL_PROMPT: '0' };
    const git = (...args: string[]): Promise<string> => succeed(['git', ...args], { cwd, env, timeoutMs });
    await git('clone', '--quiet', '--config', 'core.autocrlf=false', ...(commit ? [] : ['--depth=1']), '--', url, '.');
    if (commit) await git('checkout', '--quiet', '--detach', commit);
    return use(cwd, await git('rev-parse', '--short', 'HEAD'));
  });
}
