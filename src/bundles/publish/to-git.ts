import fs from 'node:fs';
import path from 'node:path';
import { textHash } from '../../engine/digest.ts';
import { isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import { removeEmptied } from '../../install/apply-drafts.ts';
import { draftOf } from '../../install/draft.ts';
import { exists, ifPresent, readFile, realPath } from '../../store/files.ts';
import { type GitContext, git, tryGit, unlocatedEnv } from '../../store/git.ts';
import { textAt, uncommittedFiles } from '../../store/refs.ts';
import { replaceFile, STAGED } from '../../store/replace-file.ts';
import { ruleOutFullDisk } from '../../store/room.ts';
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
  const name =
    path
      .basename(root)
      .toLowerCase()
      .replace(/[^a-z\d]+/g, '-')
      .replace(/^-|-$/g, '') || index.name;
  const owner = index.author ?? ((await answer('config', 'user.name')) || name);
  const within = [folder, CATALOGUE].map((place) => `:(literal)${place}`);
  const uncommitted = new Set((await uncommittedFiles(root, { within })).map((file) => file.path));
  const before = async (file: string) => (uncommitted.has(file) ? textAt(root, 'HEAD', file) : readFile(root, file));
  const catalogue = withEntry(await before(CATALOGUE), index, { name, owner });
  const listed = await before(`${folder}/${INDEX}`);
  const changes = isRefusal(catalogue) ? catalogue : await changesIn(root, bundle, catalogue, listed);
  if ([...uncommitted].some((file) => isRefusal(changes) || !isWritten(root, file, changes)))
    return refuse('conflict', { ...message('publish-repo-dirty', { folder, catalogue: CATALOGUE }), path: repo });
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

/** Whether a file is as this publication leaves it, or on its way there. One that was cut short is so taken up again. */
function isWritten(root: string, file: string, changes: Changes): boolean {
  if (file.endsWith(STAGED) && changes.has(file.slice(0, -STAGED.length))) return true;
  const bytes = changes.get(file);
  const stat = ifPresent(() => fs.lstatSync(path.join(root, file)));
  if (!bytes || !stat?.isFile()) return bytes === null && !stat;
  return textHash(fs.readFileSync(path.join(root, file), 'latin1')) === textHash(bytes.toString('latin1'));
}

/** Only files that the last publication wrote are replaced or removed, and none through a link. `listed` is its index. */
async function changesIn(
  root: string,
  bundle: Bundle,
  catalogue: string,
  listed: string | null,
): Promise<Changes | Refusal> {
  const folder = pluginFolder(bundle.index);
  const taken = (file: string): Refusal =>
    refuse('conflict', { id: 'publish-file-taken', path: path.join(root, file) });
  const earlier = listed === null ? null : parseIndex(listed, `${folder}/${INDEX}`);
  if (isRefusal(earlier)) return earlier;
  const ours = earlier ? [INDEX, ...Object.keys(earlier.files), ...pluginManifests(earlier).keys()] : [];
  const listing = async (...how: string[]): Promise<Set<string>> =>
    new Set(
      (await tryGit({ cwd: root, env: LITERAL }, [...how, '-z', '--', folder])).stdout.split('\0').filter(Boolean),
    );
  const committed = await listing('ls-tree', '-r', '--name-only', 'HEAD');
  const old = new Set(ours.filter(isSafePath).map((name) => `${folder}/${name}`));
  const changes: Changes = new Map([[CATALOGUE, Buffer.from(catalogue)]]);
  for (const file of old) if (committed.has(file) || exists(root, file)) changes.set(file, null);
  for (const [name, bytes] of pluginFiles(bundle)) changes.set(`${folder}/${name}`, bytes);

  const isForeign = (file: string): boolean => committed.has(file) || !isWritten(root, file, changes);
  if (!earlier && [...(await listing('ls-files', '--cached', '--others'))].some(isForeign)) return taken(folder);
  const isTaken = (file: string): boolean =>
    realPath(path.join(root, file)) !== path.join(root, file) ||
    (file !== CATALOGUE && !old.has(file) && exists(root, file) && isForeign(file));
  const clash = [...changes.keys()].find(isTaken);
  return clash ? taken(clash) : changes;
}

/** Whatever else is staged stays staged. When git refuses, the files are put back. */
async function commit(at: GitContext, changes: Changes, text: string): Promise<Refusal | null> {
  const root = at.cwd;
  const before: Changes = new Map(
    [...changes.keys()].map((file) => [file, ifPresent(() => fs.readFileSync(path.join(root, file)))]),
  );
  const paths = [...changes.keys()].join('\0');
  write(root, changes);
  // Unlike `git add`, this takes a file whose removal is staged already.
  const added = await tryGit(at, ['update-index', '--add', '--remove', '-z', '--stdin'], `${paths}\0`);
  const staged = await tryGit(at, ['diff', '--cached', '--name-only', '-z', '--no-renames']);
  if (added.code === 0 && !staged.stdout.split('\0').some((file) => changes.has(file))) return null;
  const reason = added.code ? added.stderr : await asUser(root, ['commit', '--only', '-m', text, ...FROM_INPUT], paths);
  if (reason === null) return null;
  await tryGit(at, ['reset', '-q', ...FROM_INPUT], paths);
  write(root, before);
  ruleOutFullDisk(root);
  return refuse('gate', message('publish-commit-failed', { reason }));
}

function write(root: string, changes: Changes): void {
  for (const [file, bytes] of changes) {
    const absolute = path.join(root, file);
    if (bytes) replaceFile(absolute, bytes, { mode: modeOf(bytes), flush: false, isAlone: true });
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
