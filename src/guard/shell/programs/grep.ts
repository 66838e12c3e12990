import path from 'node:path';
import { LIMITS } from '../limits.ts';
import { type Options, parseOptions } from '../options.ts';
import { matcher } from '../pattern.ts';
import type { Program, Shell } from '../shell.ts';
import { isKnown, linesOf, UNKNOWN } from '../text.ts';
import { printer } from './printers.ts';

const VALUED = '-e -f -m -A -B -C -g -t -T --regexp --glob --type --include --exclude --exclude-dir';
const UNFOLLOWED = '-f -c -o -n -x -L -A -B -C -t -T --type --count';

/** A test for a pattern that means the same to every grep, and that cannot take long to match. */
function lineTest(options: Options): ((line: string) => boolean) | undefined {
  const [pattern = '', ...more] = options.has('-e --regexp')
    ? options.values('-e --regexp')
    : options.operands.splice(0, 1);
  const fixed = options.has('-F --fixed-strings');
  if (more.length || options.has(UNFOLLOWED) || (!fixed && /[[(){|*+?]|\\[^.b]/.test(pattern))) return undefined;
  const source = fixed ? pattern.replace(/[^\w\s]/g, '\\$&') : pattern;
  const expression = new RegExp(options.has('-w') ? `\\b${source}\\b` : source, options.has('-i') ? 'i' : '');
  return (line) => expression.test(line) !== options.has('-v');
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
    const test = lineTest(options);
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

export const SEARCHERS: Record<string, Program> = { grep: search(false), rg: search(true) };
