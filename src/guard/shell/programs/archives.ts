import fs from 'node:fs';
import path from 'node:path';
import { LIMITS } from '../limits.ts';
import { parseOptions } from '../options.ts';
import { matcher } from '../pattern.ts';
import type { Program, Shell } from '../shell.ts';
import { asLines, isKnown, linesOf, type Text, UNKNOWN } from '../text.ts';
import { copy } from './copy.ts';
import { withoutFolders } from './patches.ts';

/** An archive that the command makes holds this line and then its members' names, so that it can be unpacked later on. */
const LISTING = '!<members>';

export const listing = (names: string[]): string => asLines([LISTING, ...names]);

function pack(words: string[], shell: Shell): Text {
  return () => listing(words.flatMap((word) => shell.files(word)));
}

/** The names in a zip file's directory or a tar file's headers. */
function namesIn(bytes: Buffer): string[] {
  const names: string[] = [];
  if (bytes.toString('latin1', 0, 2) === 'PK') {
    for (
      let at = bytes.indexOf('PK\x01\x02');
      at >= 0 && at + 46 < bytes.length;
      at = bytes.indexOf('PK\x01\x02', at + 46)
    )
      names.push(bytes.toString('utf8', at + 46, at + 46 + bytes.readUInt16LE(at + 28)));
    return names;
  }
  const field = (at: number, length: number): string => bytes.toString('utf8', at, at + length).split('\0')[0] ?? '';
  for (
    let at = 0;
    field(at + 257, 5) === 'ustar';
    at += 512 * (1 + Math.ceil(Math.abs(Number.parseInt(field(at + 124, 12), 8)) / 512))
  )
    if (/^[012]?$/.test(field(at + 156, 1))) names.push(path.posix.join(field(at + 345, 155), field(at, 100)));
  return names;
}

function members(archive: string, shell: Shell): string[] {
  const file = shell.resolve(archive);
  const entry = shell.entry(archive);
  if (file && entry?.kind === 'file' && !entry.text && entry.size && entry.size <= LIMITS.file) {
    const bytes = fs.readFileSync(file);
    // The start of a compressed archive is enough: its first members show where it unpacks.
    const zlib = bytes[0] === 0x1f && process.getBuiltinModule('node:zlib');
    return namesIn(
      zlib ? zlib.gunzipSync(bytes.subarray(0, 64 * 1024), { finishFlush: zlib.constants.Z_SYNC_FLUSH }) : bytes,
    );
  }
  const [first, ...names] = linesOf(shell.text(archive)());
  return first === LISTING ? names : [];
}

function unpack(archive: string, wanted: string[], shell: Shell, place: (name: string) => string): void {
  const tests = wanted.map((pattern) => matcher(`${path.posix.normalize(pattern).replace(/\/$/, '')}/*`));
  for (const name of members(archive, shell)) {
    if (name.endsWith('/') || (tests.length && !tests.some((test) => test(`${path.posix.normalize(name)}/`)))) continue;
    shell.write(place(name));
  }
  shell.undecided();
}

const tar: Program = ([first = '', ...rest], shell) => {
  // In the old style, `tar cfz a.tgz`, the values follow the whole group of letters.
  const leading = first.startsWith('-')
    ? [first]
    : [...first].flatMap((letter) => ('fCT'.includes(letter) ? [`-${letter}`, rest.shift() ?? ''] : `-${letter}`));
  const options = parseOptions(
    [...leading, ...rest],
    '-f -C -T -X -I --file --directory --exclude --strip-components --transform',
  );
  const archive = options.value('-f --file') ?? '-';
  const folder = options.value('-C --directory') ?? '.';
  if (options.has('-x --extract --get')) {
    const strip = Number(options.value('--strip-components') ?? 0);
    if (options.has('--transform')) shell.undecided();
    else if (!options.has('-O --to-stdout'))
      unpack(archive, options.operands, shell, (name) => `${folder}/${withoutFolders(name, strip)}`);
  } else if (options.has('-c -r -u --create --append --update --delete')) {
    const inside = shell.inFolder(folder);
    if (archive === '-') shell.print(pack(options.operands, inside));
    else shell.write(archive, pack(options.operands, inside));
    if (options.has('--remove-files')) for (const word of options.operands) inside.remove(word);
  }
};

const zip: Program = (args, shell) => {
  const options = parseOptions(args, '-x -i -b -P');
  const [archive = '-', ...words] = options.operands;
  if (archive !== '-' && !args.includes('-sf'))
    shell.write(path.extname(archive) ? archive : `${archive}.zip`, pack(words, shell.fork()));
  if (options.has('-m --move')) for (const word of words) shell.remove(word);
};

const unzip: Program = (args, shell) => {
  const options = parseOptions(args, '-d -x -P');
  const [archive = '', ...wanted] = options.operands;
  const place = (name: string): string =>
    `${options.value('-d') ?? '.'}/${options.has('-j') ? path.basename(name) : name}`;
  if (!options.has('-l -t -p -c -v -z -Z')) unpack(archive, wanted, shell, place);
};

const compressor =
  (suffix: string, expands = false, keeps = false): Program =>
  (args, shell) => {
    const options = parseOptions(args, '-S -T -o --suffix');
    if (!options.operands.length) shell.print(shell.input);
    if (options.has('-c -l -t --stdout --to-stdout --list --test')) return;
    for (const file of options.operands.flatMap((word) => (options.has('-r --recursive') ? shell.files(word) : word))) {
      if (file === '-' || !shell.target(file) || shell.entry(file)?.kind !== 'file') continue;
      const expanded = file.replace(/\.tgz$/, '.tar.gz').replace(/\.\w+$/, '');
      const renamed =
        expands || options.has('-d --decompress') ? expanded : file + (options.value('-S --suffix') ?? suffix);
      shell.write(options.value('-o') ?? renamed, shell.text(file));
      if (!keeps && !options.has('-k --keep')) shell.remove(file);
    }
  };

const isRemote = (word: string): boolean => /^[^/\\]{2,}:/.test(word);

const synchronize =
  (valued: string, dry: string): Program =>
  (args, shell) => {
    const options = parseOptions(args, valued);
    const sources = options.operands.slice(0, -1);
    const last = options.operands.at(-1) ?? '';
    if (options.has(dry) || isRemote(last)) return;
    if (options.has('--include --filter -f --files-from --exclude-from -R --relative'))
      sources.splice(0, sources.length, UNKNOWN);
    const excluded = options.values('--exclude').map((pattern) => matcher(`*/${pattern.replace(/^\/|\/$/g, '')}/*`));
    const skips = (name: string): boolean => excluded.some((test) => test(`/${name}/`));
    for (const source of sources) {
      if (isRemote(source) || !isKnown(source)) shell.undecided();
      if (!isKnown(source)) continue;
      const isFolder = shell.isFolder(source);
      const into = isFolder ? !source.endsWith('/') : sources.length > 1 || last.endsWith('/') || shell.isFolder(last);
      const destination = into ? `${last}/${path.basename(source)}` : last;
      if (isFolder && options.has('--delete --delete-after --delete-before'))
        for (const name of shell.files(destination).map((file) => file.slice(destination.length + 1)))
          if (name && !skips(name) && !shell.entry(`${source}/${name}`)) shell.remove(`${destination}/${name}`);
      copy(source, destination, shell, { skips });
      if (options.has('--remove-source-files')) for (const file of shell.files(source)) shell.remove(file);
    }
  };

export const ARCHIVERS: Record<string, Program> = {
  tar,
  bsdtar: tar,
  zip,
  unzip,
  gzip: compressor('.gz'),
  gunzip: compressor('.gz', true),
  bzip2: compressor('.bz2'),
  bunzip2: compressor('.bz2', true),
  xz: compressor('.xz'),
  unxz: compressor('.xz', true),
  zstd: compressor('.zst', false, true),
  rsync: synchronize('-e -f --exclude --include --filter --files-from --exclude-from', '-n --dry-run --list-only'),
  scp: synchronize('-P -i -o -F', '--help'),
};
