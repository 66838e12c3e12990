import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../engine/digest.ts';
import { SCRATCH } from '../guard/neutral.ts';
import { confined, ifPresent, ifReadable, isProjectFile, listFolder } from '../store/files.ts';
import { findPaths } from '../store/find-paths.ts';
import { matcher } from '../store/globs.ts';
import { lineageOf, RUNTIME } from '../store/paths.ts';
import { fitToCommit, isMedia } from './artifact-kinds.ts';

const MOST_FILES = 20;
const FILE_BYTES = 5 * 1024 * 1024;
const TOTAL_BYTES = 20 * 1024 * 1024;
const NAME_CHARACTERS = 60;
/** Some file systems round times down to two seconds. */
const CLOCK_SLACK_MS = 2000;

interface Artifacts {
  kept: { path: string; source: string; sha256: string }[];
  /** Files that the run wrote, but which are of the wrong kind or over a limit. */
  omitted: string[];
}

/** Call it before a check runs. The result, called afterwards, copies the matching files that the run wrote. */
export function watchArtifacts(root: string, globs: readonly string[]): (destination: string) => Artifacts {
  const started = Date.now() - CLOCK_SLACK_MS;
  // Without the path and the change time, so that moving an old file does not make it new.
  const version = (stat: fs.Stats): string => `${stat.ino}:${stat.size}:${stat.mtimeMs}`;
  const before = new Set([...statsOf(root, globs).values()].map(version));

  return (destination) => {
    const folder = emptied(root, destination);
    const written = [...statsOf(root, globs)]
      .filter(([, stat]) => stat.mtimeMs >= started && !before.has(version(stat)))
      .sort(([a], [b]) => Number(isMedia(b)) - Number(isMedia(a)) || (a < b ? -1 : 1));
    const { kept, omitted }: Artifacts = { kept: [], omitted: [] };
    let room = TOTAL_BYTES;
    for (const [source, stat] of written) {
      const read = (): Buffer | null => ifReadable(() => fs.readFileSync(path.join(root, source)));
      const fit =
        stat.isFile() && stat.size <= FILE_BYTES && kept.length < MOST_FILES && fitToCommit(root, source, read);
      if (!fit || fit.bytes.length > Math.min(room, FILE_BYTES)) {
        omitted.push(source);
        continue;
      }
      fs.mkdirSync(folder, { recursive: true });
      const name = freeName(folder, fit.name);
      fs.writeFileSync(path.join(folder, name), fit.bytes, { flag: 'wx' });
      room -= fit.bytes.length;
      kept.push({ path: path.posix.join(destination, name), source, sha256: sha256(fit.bytes) });
    }
    return { kept, omitted: omitted.sort() };
  };
}

/** Folders inside it stay: they can be other checks' destinations. */
function emptied(root: string, destination: string): string {
  confined(root, destination);
  // A link here would have another folder's files removed.
  const named = path.resolve(root, destination);
  if (ifPresent(() => fs.lstatSync(named))?.isSymbolicLink()) fs.unlinkSync(named);
  const folder = confined(root, destination);
  for (const entry of listFolder(folder, '.')) if (!entry.isDirectory()) fs.unlinkSync(path.join(folder, entry.name));
  return folder;
}

/** A name that any system can check out, and that needs no escaping in a Markdown link. */
function freeName(folder: string, wanted: string): string {
  const { name, ext } = path.posix.parse(wanted);
  const plain = [...name.replace(/[^\p{L}\p{N}_.-]+/gu, '-').replace(/^[.-]+/, '')].slice(-NAME_CHARACTERS).join('');
  const stem = plain.replace(/^(?=(?:con|prn|aux|nul|com\d|lpt\d)?(?:\.|$))/i, '_');
  const taken = fs.readdirSync(folder).map((each) => each.toLowerCase());
  for (let count = 1; ; count++) {
    const candidate = `${stem}${count > 1 ? `-${count}` : ''}${ext}`;
    if (!taken.includes(candidate.toLowerCase())) return candidate;
  }
}

/** What matches and is no folder, by path. No link is followed. A glob that begins with `!` leaves files out. */
function statsOf(root: string, globs: readonly string[]): Map<string, fs.Stats> {
  const isLeftOut = matcher([RUNTIME, ...SCRATCH, ...globs.flatMap((glob) => (glob[0] === '!' ? glob.slice(1) : []))]);
  const isSkipped = (file: string): boolean => isLeftOut(file) || /(?:^|\/)(?:\.git|node_modules)$/.test(file);
  const statOf = (file: string): fs.Stats | null => ifReadable(() => fs.lstatSync(path.join(root, file)));
  const isReached = (file: string): boolean =>
    isProjectFile(file) &&
    !isLeftOut(file) &&
    !lineageOf(path.posix.dirname(file)).some((each) => statOf(each)?.isSymbolicLink());
  const found = globs
    .flatMap((glob) => (glob[0] === '!' ? [] : findPaths(root, glob, { withContents: true, isSkipped })))
    .filter(isReached);
  return new Map(
    found.flatMap((file) => {
      const stat = statOf(file);
      return stat && !stat.isDirectory() ? [[file, stat]] : [];
    }),
  );
}
