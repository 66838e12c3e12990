import path from 'node:path';
import { type Options, parseOptions } from '../options.ts';
import type { Program } from '../shell.ts';

/** A program that writes only the files that its arguments name. */
interface Writer {
  /** The options that name a file to write. */
  to?: string;
  /** The other options that take a value. */
  valued?: string;
  /** The files to write that no option names outright. */
  also?(options: Options): string[];
  /** Its options are whole words after one dash. */
  words?: boolean;
  /** It may write more than that. */
  open?: boolean;
}

const operands = (options: Options): string[] => options.operands;
const second = (options: Options): string[] => options.operands.slice(1, 2);
const lastName = (url: string): string => path.posix.basename(url.replace(/[?#].*/, ''));
const compiler: Writer = { to: '-o', words: true, open: true };

const writers = (): Record<string, Writer> => ({
  sort: { to: '-o --output', valued: '-k -t -S -T' },
  shuf: { to: '-o --output', valued: '-i -n' },
  uniq: { valued: '-f -s -w', also: second },
  xxd: { valued: '-c -g -l -s -o -n', words: true, also: second },
  iconv: { to: '-o --output', valued: '-f -t' },
  base64: { to: '-o --output', valued: '-w -b' },
  tree: { to: '-o', valued: '-L -I -P' },
  sponge: { also: operands },
  script: { valued: '-c', also: (options) => options.operands.slice(0, 1), open: true },
  shred: { valued: '-n -s', also: operands },
  truncate: { valued: '-s -r --size --reference', also: operands },
  fallocate: { valued: '-l -o --length --offset', also: operands },
  split: {
    valued: '-a -b -C -l -n -t --lines --bytes --number --suffix-length --additional-suffix',
    also: (options) => [
      (options.operands[1] ?? 'x') +
        (options.has('-d --numeric-suffixes') ? '0' : 'a').repeat(Number(options.value('-a --suffix-length') ?? 2)) +
        (options.value('--additional-suffix') ?? ''),
    ],
    open: true,
  },
  csplit: { valued: '-f -b -n --prefix', also: (options) => [`${options.value('-f --prefix') ?? 'xx'}00`], open: true },
  curl: {
    to: '-D -c --dump-header --cookie-jar --trace --trace-ascii --stderr',
    valued:
      '-o --output --output-dir -A -b -C -d -e -E -F -H -K -m -r -T -u -w -x -X --header --data --request --max-time --retry --connect-timeout',
    also(options) {
      const folder = options.value('--output-dir');
      const remote = options.has('-O --remote-name --remote-name-all') ? options.operands.map(lastName) : [];
      return [...options.values('-o --output'), ...remote].map((file) => (folder ? `${folder}/${file}` : file));
    },
  },
  wget: {
    to: '-O -o -a --output-document --output-file',
    valued: '-P -T -t -U -e -i -w --directory-prefix --header --timeout --tries',
    also: (options) =>
      options.has('-O --output-document --spider')
        ? []
        : options.operands.map((url) => `${options.value('-P --directory-prefix') ?? '.'}/${lastName(url)}`),
  },
  openssl: { to: '-out -keyout', words: true, open: true },
  pandoc: { to: '-o --output', valued: '-f -t', open: true },
  esbuild: { to: '--outfile', open: true },
  cc: compiler,
  gcc: compiler,
  'g++': compiler,
  clang: compiler,
});

/** The table's row for a program, as a program. */
export function writerNamed(name: string): Program | undefined {
  const table = writers();
  if (!Object.hasOwn(table, name)) return undefined;
  const { to = '', valued = '', also, words, open } = table[name] ?? {};
  return (args, shell) => {
    const options = parseOptions(args, `${to} ${valued}`, { words });
    for (const file of [...options.values(to), ...(also?.(options) ?? [])]) if (file !== '-') shell.write(file);
    if (open) shell.undecided();
    // A list of names is the same list in any order.
    if (name === 'sort' && args.every((arg) => /^-[urz]+$/.test(arg))) shell.print(shell.input);
  };
}
