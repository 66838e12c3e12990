import path from 'node:path';
import { LIMITS } from '../limits.ts';
import { type Options, parseOptions } from '../options.ts';
import { matcher, withClasses } from '../pattern.ts';
import type { Program, Shell } from '../shell.ts';
import { isKnown, linesOf, UNKNOWN } from '../text.ts';
import { printer } from './printers.ts';

const VALUED = '-e -f -m -A -B -C -g -t -T --regexp --glob --type --include --exclude --exclude-dir';
const UNFOLLOWED = '-f -c -o -n -x -L -A -B -C -t -T --type --count';

/** Minified code has lines on which a pattern with repetition could take very long. */
const MAX_LINE = 400;

/** A test of one line; nothing for a search that is not followed, or whose pattern could take very long to match. */
function lineTest(options: Options, extended: boolean): ((line: string) => boolean) | undefined {
  const patterns = options.has('-e --regexp') ? options.values('-e --regexp') : options.operands.splice(0, 1);
  const sources = patterns.map((pattern) => {
    if (options.has('-F --fixed-strings')) return pattern.replace(/[^\w\s]/g, '\\$&');
    const source = withClasses(pattern).replace(/\\[<>]/g, '\\b');
    // A basic expression gives these characters their meaning with a backslash, and not without.
    return extended || options.has('-E -P')
      ? source
      : source.replace(/\\?[(){}|+?]/g, (sign) => sign[1] ?? `\\${sign}`);
  });
  const source = sources.join('|');
  const repeats = source.replace(/\\./g, '_').match(/\)?[*+{]/g) ?? [];
  if (options.has(UNFOLLOWED) || repeats.length > 2 || repeats.join().includes(')')) return undefined;
  const expression = new RegExp(options.has('-w') ? `\\b(?:${source})\\b` : source, options.has('-i') ? 'i' : '');
  return (line) => expression.test(repeats.length ? line.slice(0, MAX_LINE) : line) !== options.has('-v');
}

function searched(options: Options, shell: Shell, recursive: boolean): string[] {
  const globs = options.values('-g --glob');
  const included = [...options.values('--include'), ...globs.filter((glob) => glob[0] !== '!')].map((glob) =>
    matcher(glob),
  );
  const excluded = [...options.values('--exclude --exclude-dir'), ...globs.filter((glob) => glob[0] === '!')].map(
    (glob) => matcher(`*/${glob.replace(/^!/, '')}/*`),
  );
  return (options.operands.length ? options.operands : ['.'])
    .flatMap((word) => (recursive ? shell.files(word) : word))
    .filter((file) => !included.length || included.some((test) => test(path.basename(file)) || test(file)))
    .filter((file) => !excluded.some((test) => test(`/${file}/`)));
}

/** grep as a source of file names: `grep -rl old src | xargs sed -i …`, or as a filter on a list of them. */
const search = (isRipgrep: boolean): Program =>
  printer((args, shell) => {
    const options = parseOptions(args, VALUED);
    const test = lineTest(options, isRipgrep);
    if (!test) return [UNKNOWN];
    if (!options.has('-l --files-with-matches')) {
      const input = options.operands.length || options.has('-r -R -q') ? UNKNOWN : shell.input();
      return isKnown(input) ? linesOf(input).filter(test) : [UNKNOWN];
    }
    let read = 0;
    return searched(options, shell, isRipgrep || options.has('-r -R --recursive')).flatMap((file) => {
      if (isRipgrep && file.includes('/.')) return [];
      const text = read > LIMITS.file ? UNKNOWN : shell.text(file)();
      read += text.length;
      return text === UNKNOWN ? UNKNOWN : linesOf(text).some(test) ? file : [];
    });
  });

/** `grep -q line file || echo line >> file` writes only if the line is missing. */
const grep: Program = (args, shell) => {
  const options = parseOptions(args, VALUED);
  if (!options.has('-q --quiet')) {
    search(false)(args, shell);
    return;
  }
  const test = !shell.disk.undecided && args.every(isKnown) && lineTest(options, false);
  const text = test && options.operands.length === 1 ? shell.text(options.operands.join())() : UNKNOWN;
  if (test && isKnown(text)) shell.status = linesOf(text).some(test);
};

export const SEARCHERS: Record<string, Program> = { grep, rg: search(true) };
