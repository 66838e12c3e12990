import { ruleOutFullDisk } from './room.ts';
import { type Ran, runProgram } from './run-program.ts';

export interface GitContext {
  cwd: string;
  /** Replaces whatever repository or index the caller's environment points at. */
  env?: Record<string, string>;
}

// Pinned, so that every shell and clone sees the same content and nothing is written to .git.
const SETTINGS = [
  'core.autocrlf=input',
  'core.safecrlf=false',
  'core.fsmonitor=false',
  'core.ignoreStat=false',
  'core.sparseCheckout=false',
  'core.splitIndex=false',
  'core.quotePath=false',
  'core.hooksPath=/dev/null',
  'advice.addEmbeddedRepo=false',
  'log.showSignature=false',
  // One for each core, which fills a large worktree sooner.
  'checkout.workers=0',
].flatMap((setting) => ['-c', setting]);
const INHERITED_LOCATION = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|\w*OBJECT_DIRECTOR\w+|\w+_PATHSPECS)$/;
const FULL = /No space left on device|Disk quota exceeded|Out of diskspace/;

/** The caller's environment, without the repository or index that it may point at. */
export function unlocatedEnv(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED_LOCATION.test(name)));
}

/** Throws what a failed run of git means. */
export function gitFailed(cwd: string, [command]: string[], { code, stderr }: Ran): never {
  const isFull = FULL.test(stderr);
  if (!isFull) ruleOutFullDisk(cwd);
  const reason = stderr.trim() || (code === null ? 'killed' : `exit code ${code}`);
  throw Object.assign(new Error(`git ${command}: ${reason}`), { code: isFull ? 'ENOSPC' : 'EGIT' });
}

export async function tryGit({ cwd, env }: GitContext, args: string[], input?: string): Promise<Ran> {
  const ran = await runProgram(['git', ...SETTINGS, ...args], {
    cwd,
    input,
    env: { ...unlocatedEnv(), GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C', ...env },
  });
  if (ran.missing) throw Object.assign(new Error('git was not found'), { code: 'ENOGIT' });
  // Git that was killed, or could not write, has not answered no.
  if (ran.code === null || (ran.code && FULL.test(ran.stderr))) gitFailed(cwd, args, ran);
  return ran;
}

export async function git(context: GitContext, args: string[], input?: string): Promise<string> {
  const ran = await tryGit(context, args, input);
  if (ran.code !== 0) gitFailed(context.cwd, args, ran);
  return ran.stdout;
}

/** A file's two versions, each "<mode> <blob id>" or null when the file does not exist. */
export interface FileChange {
  path: string;
  from: string | null;
  to: string | null;
}

/** What `diff-tree` needs to print what `parseRaw` reads. */
export const RAW_DIFF = ['-r', '--raw', '-z', '--no-renames'];

/** Reads `--raw -z --no-renames` output. For a merge, `from` is the first parent's version. */
export function parseRaw(output: string): FileChange[] {
  return [...output.matchAll(/(:+)([\d a-f]+) [A-Z]+\0([^\0]+)\0/g)].map(([, colons = '', fields = '', path = '']) => {
    const parts = fields.split(' ');
    const version = (side: number): string | null =>
      parts[side] === '000000' ? null : `${parts[side]} ${parts[side + colons.length + 1]}`;
    return { path, from: version(0), to: version(colons.length) };
  });
}

/** Input for `--stdin-paths`, which has no `-z`. */
export function pathLines(files: readonly string[]): string {
  return files.map((file) => `"${file.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`).join('');
}
