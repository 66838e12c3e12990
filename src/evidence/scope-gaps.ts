import type { Structure } from '../documents/structure.ts';
import { abridge, type Message, message } from '../engine/finding.ts';
import { exists } from '../store/files.ts';
import { tryGit } from '../store/git.ts';
import { lineageOf } from '../store/paths.ts';
import type { Repository } from './repository.ts';
import type { Snapshot } from './snapshot.ts';

const MOST_NAMED = 40;

/** Each reason to think that the change altered something that the snapshot does not show. */
export async function scopeGaps(
  { base, changes, unseen, repository }: Snapshot,
  structure?: Structure,
): Promise<Message[]> {
  // A path under which git sees a change is not ignored, and that is the usual case.
  const seen = new Set(changes.flatMap(({ path }) => lineageOf(path)));
  const ignored = await ignoredAmong(repository, structure?.planned.filter((path) => !seen.has(path)) ?? []);
  return [
    ...(base.isGuess ? [message('scope-base-missing', { base: base.id.slice(0, 12) })] : []),
    ...(unseen.length ? [message('scope-unseen', { paths: abridge(unseen, MOST_NAMED) })] : []),
    ...(ignored.length ? [message('scope-ignored', { paths: abridge(ignored, MOST_NAMED) })] : []),
  ];
}

async function ignoredAmong(repository: Repository, planned: string[]): Promise<string[]> {
  const { cwd, prefix } = repository;
  const present = planned.filter((file) => !file.split('/').includes('..') && exists(cwd, prefix + file));
  if (!present.length) return [];
  // Not check-ignore, which gives up at the first path inside a submodule.
  const query = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory', '--'];
  const { stdout } = await tryGit(repository, [...query, ...present.map((file) => `:(literal)${prefix}${file}`)]);
  const listed = stdout.split('\0').filter(Boolean);
  // A planned folder may well hold ignored files, such as caches. Only a path that is itself ignored counts.
  return present.filter((file) => listed.some((entry) => `${prefix}${file}/`.startsWith(entry.replace(/\/?$/, '/'))));
}
