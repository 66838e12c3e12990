import fs from 'node:fs';
import path from 'node:path';
import { isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import { removeEmptied } from '../../install/apply-drafts.ts';
import { draftOf } from '../../install/draft.ts';
import { exists, ifPresent, readFile, realPath } from '../../store/files.ts';
import { type GitContext, git, tryGit, unlocatedEnv } from '../../store/git.ts';
import { replaceFile } from '../../store/replace-file.ts';
import { runProgram } from '../../store/run-program.ts';
import { parseIndex } from '../archive/read-archive.ts';
import { type Bundle, contentOf, filesOf, INDEX, type Index, labelOf } from '../bundle.ts';
import { isSafePath } from '../check-paths.ts';
import { modeOf } from '../file-kinds.ts';
import { CATALOGUE, pluginFiles, pluginFolder, pluginManifests, withEntry } from './marketplace.ts';
import type { Target } from './target.ts';
import { versionTaken } from './to-store.ts';

/** Each file's next content, or null to remove it. */
type Changes = Map<string, Buffer | null>;
const LITERAL = { GIT_LITERAL_PATHSPECS: '1' };
const FROM_INPUT = ['--pathspec-from-file=-', '--pathspec-file-nul'];

/** One commit on the current branch, of the plugin's folder and its entry in the catalogue. */
export async function gitTarget(bundle: Bundle, repo: string, push: boolean): Promise<Target | Refusal> {
  const root = realPath(path.resolve(repo));
  const at: GitContext = { cwd: root, env: LITERAL };
  const answer = async (...args: string[]): Promise<string> => (await tryGit(at, args)).stdout.trim();
  const branch = exists(root, '.git') && (await answer('symbolic-ref', '-q', '--short', 'HEAD'));
  if (!branch) return refuse('usage', { id: 'publish-repo-unfit', path: repo });
  const remote = (await answer('config', `branch.${branch}.remote`)) || 'origin';
  if (push && !(await answer('remote', 'get-url', '--', remote)))
    return refuse('usage', message('publish-no-remote', { remote }));

  const { index } = bundle;
  const folder = pluginFolder(index);
  if (await isRepublished(at, index)) return versionTaken(index, path.join(repo, folder));
  if (await git(at, ['status', '--porcelain', '--untracked-files=all', '--', folder, CATALOGUE]))
    return refuse('conflict', { ...message('publish-repo-dirty', { folder, catalogue: CATALOGUE }), path: repo });
  const name =
    path
      .basename(root)
      .toLowerCase()
      .replace(/[^a-z\d]+/g, '-')
      .replace(/^-|-$/g, '') || index.name;
  const owner = index.author ?? ((await answer('config', 'user.name')) || name);
  const catalogue = withEntry(readFile(root, CATALOGUE), index, { name, owner });
  if (isRefusal(catalogue)) return catalogue;
  const changes = changesIn(root, bundle, catalogue);
  if (isRefusal(changes)) return changes;

  const unloaded = (['rules', 'protocols'] as const).filter((capability) => filesOf(bundle, capability).length);
  return {
    place: `${root} (${push ? `${branch} → ${remote}` : branch})`,
    findings: unloaded.map((part) => message('publish-plugin-lacks', { part })),
    async deliver() {
      const failure = await commit(at, changes, `Publish ${labelOf(index)}\n\nContent: ${contentOf(index)}`);
      if (failure) return failure;
      const unpushed = push && (await asUser(root, ['push', '--', remote, 'HEAD']));
      if (unpushed) return refuse('gate', message('publish-push-failed', { reason: unpushed }));
      return { data: { repository: root, commit: await answer('rev-parse', 'HEAD'), pushed: push } };
    },
  };
}

/** Whether the branch has ever had this version with other content. */
async function isRepublished(at: GitContext, index: Index): Promise<boolean> {
  const file = `${pluginFolder(index)}/${INDEX}`;
  const { stdout } = await tryGit(at, ['log', '--full-history', '--diff-filter=AM', '--format=%H', '--', file]);
  for (const commit of stdout.split('\n').filter(Boolean)) {
    const earlier = parseIndex(await git(at, ['cat-file', 'blob', `${commit}:${file}`]), file);
    if (!isRefusal(earlier) && earlier.version === index.version && contentOf(earlier) !== contentOf(index))
      return true;
  }
  return false;
}

/** Only files that the last publication wrote are replaced or removed, and none through a link. */
function changesIn(root: string, bundle: Bundle, catalogue: string): Changes | Refusal {
  const folder = pluginFolder(bundle.index);
  const taken = (file: string): Refusal =>
    refuse('conflict', { id: 'publish-file-taken', path: path.join(root, file) });
  const listed = readFile(root, `${folder}/${INDEX}`);
  if (listed === null && exists(root, folder)) return taken(folder);
  const earlier = listed === null ? null : parseIndex(listed, `${folder}/${INDEX}`);
  if (isRefusal(earlier)) return earlier;
  const ours = earlier ? [INDEX, ...Object.keys(earlier.files), ...pluginManifests(earlier).keys()] : [];
  const changes: Changes = new Map([[CATALOGUE, Buffer.from(catalogue)]]);
  for (const file of ours.filter(isSafePath))
    if (exists(root, `${folder}/${file}`)) changes.set(`${folder}/${file}`, null);
  for (const [name, bytes] of pluginFiles(bundle)) {
    const file = `${folder}/${name}`;
    if (!changes.has(file) && exists(root, file)) return taken(file);
    changes.set(file, bytes);
  }
  const linked = [...changes.keys()].find((file) => realPath(path.join(root, file)) !== path.join(root, file));
  return linked ? taken(linked) : changes;
}

/** Whatever else is staged stays staged. When git refuses, the files are put back. */
async function commit(at: GitContext, changes: Changes, text: string): Promise<Refusal | null> {
  const root = at.cwd;
  const before: Changes = new Map(
    [...changes.keys()].map((file) => [file, ifPresent(() => fs.readFileSync(path.join(root, file)))]),
  );
  const paths = [...changes.keys()].join('\0');
  write(root, changes);
  const added = await tryGit(at, ['add', '--force', ...FROM_INPUT], paths);
  const staged = await tryGit(at, ['diff', '--cached', '--name-only', '-z', '--no-renames']);
  if (added.code === 0 && !staged.stdout.split('\0').some((file) => changes.has(file))) return null;
  const reason = added.code ? added.stderr : await asUser(root, ['commit', '--only', '-m', text, ...FROM_INPUT], paths);
  if (reason === null) return null;
  await tryGit(at, ['reset', '-q', ...FROM_INPUT], paths);
  write(root, before);
  return refuse('gate', message('publish-commit-failed', { reason }));
}

function write(root: string, changes: Changes): void {
  for (const [file, bytes] of changes) {
    const absolute = path.join(root, file);
    if (bytes) replaceFile(absolute, bytes, { mode: modeOf(bytes), flush: false });
    else {
      fs.rmSync(absolute, { force: true });
      removeEmptied(draftOf(root, true), path.dirname(absolute));
    }
  }
}

/** Runs git with the repository's own hooks and settings. Gives what it said if it failed. */
async function asUser(cwd: string, args: string[], input?: string): Promise<string | null> {
  const env = unlocatedEnv();
  const { code, stdout, stderr } = await runProgram(['git', '--literal-pathspecs', ...args], { cwd, input, env });
  return code === 0 ? null : (stderr + stdout).trim() || `git ${args[0]}: ${code}`;
}
