import path from 'node:path';
import { namedHome } from '../../../store/find-root.ts';
import { glob } from '../glob.ts';
import { hasWildcard, matcher } from '../pattern.ts';
import { changeFolder } from '../programs/builtins.ts';
import { copy, move } from '../programs/copy.ts';
import type { Shell } from '../shell.ts';
import { isKnown, UNKNOWN } from '../text.ts';
import { type Argument, bind, type Parameters } from './parameters.ts';

interface Call extends Parameters {
  /** The paths that it is given, or that are piped to it, with wildcards matched. */
  paths(): string[];
  /** One value of a parameter, as a path. */
  one(name: string): string | undefined;
  piped: string[];
  shell: Shell;
}

interface Cmdlet {
  /** Its name and aliases, in lower case. */
  names: string;
  positions: string;
  /** Gives what it sends down the pipeline. */
  run(call: Call): string[];
}

/** PowerShell takes either slash on every system. A drive such as `Env:` holds no files. */
export function asPath(word: string): string {
  if (/^[a-z]{2,}:/i.test(word)) return '';
  return word.replaceAll('\\', '/').replace(/^~(?=\/|$)/, () => namedHome() ?? UNKNOWN);
}

const each = (words: string[], act: (word: string) => void): string[] => {
  for (const word of words) act(word);
  return [];
};

function filtered(words: string[], { get }: Parameters): string[] {
  const passes = (name: string, word: string): boolean | undefined =>
    get(name)?.some((pattern) => matcher(pattern, true)(path.basename(word)));
  return words.filter(
    (word) =>
      !isKnown(word) ||
      (passes('filter', word) !== false && passes('include', word) !== false && !passes('exclude', word)),
  );
}

const transfer =
  (act: typeof move) =>
  (call: Call): string[] =>
    each(filtered(call.paths(), call), (source) => {
      const { shell } = call;
      const to = call.one('destination') ?? '.';
      if (act !== move && shell.isFolder(source) && !call.has('recurse')) return;
      act(source, shell.isFolder(to) || to.endsWith('/') ? `${to}/${path.basename(source)}` : to, shell);
    });

const CMDLETS: Cmdlet[] = [
  {
    names: 'set-content sc add-content ac clear-content clc export-csv epcsv export-clixml',
    positions: 'path value',
    run: ({ paths, shell }) => each(paths(), (file) => shell.write(file)),
  },
  {
    names: 'out-file tee-object tee',
    positions: 'filepath',
    run: ({ has, paths, piped, shell }) => (has('variable') ? piped : each(paths(), (file) => shell.write(file))),
  },
  {
    names: 'new-item ni',
    positions: 'path',
    run: ({ has, one, paths, shell }) =>
      each(has('name') && !has('path') ? ['.'] : paths(), (word) => {
        const file = has('name') ? `${word}/${one('name')}` : word;
        if (/^d/i.test(one('itemtype') ?? '')) shell.makeFolder(file);
        else if (has('force') || !shell.entry(file)) shell.write(file);
      }),
  },
  { names: 'mkdir md', positions: 'path', run: ({ paths, shell }) => each(paths(), (word) => shell.makeFolder(word)) },
  {
    names: 'remove-item ri rm rmdir rd del erase',
    positions: 'path',
    run(call) {
      const { has, paths, shell } = call;
      const words =
        has('recurse') && (has('include') || has('filter')) ? paths().flatMap((word) => shell.files(word)) : paths();
      return each(filtered(words, call), (word) => shell.remove(word));
    },
  },
  { names: 'copy-item cpi cp copy', positions: 'path destination', run: transfer(copy) },
  { names: 'move-item mi mv move', positions: 'path destination', run: transfer(move) },
  {
    names: 'rename-item rni ren',
    positions: 'path newname',
    run: ({ one, paths, shell }) =>
      each(paths(), (word) => move(word, `${path.dirname(word)}/${path.basename(one('newname') ?? UNKNOWN)}`, shell)),
  },
  {
    names: 'invoke-webrequest iwr invoke-restmethod irm',
    positions: 'uri',
    run({ one, shell }) {
      shell.write(one('outfile') ?? '');
      return [UNKNOWN];
    },
  },
  {
    names: 'compress-archive',
    positions: 'path destinationpath',
    run: ({ one, shell }) => each([one('destinationpath') ?? UNKNOWN], (file) => shell.write(file)),
  },
  {
    names: 'set-location sl cd chdir',
    positions: 'path',
    run: ({ paths, shell }) => each(paths(), (word) => changeFolder(word, shell)),
  },
  {
    names: 'push-location pushd',
    positions: 'path',
    run: ({ paths, shell }) => each(paths(), (word) => shell.run(['pushd', word])),
  },
  { names: 'pop-location popd', positions: '', run: ({ shell }) => each(['popd'], (name) => shell.run([name])) },
  { names: 'get-location gl pwd', positions: '', run: ({ shell }) => [shell.cwd] },
  { names: 'get-item gi resolve-path rvpa convert-path', positions: 'path', run: ({ paths }) => paths() },
  { names: 'write-output echo write', positions: 'value', run: ({ get, piped }) => get('value') ?? piped },
  {
    names: 'join-path',
    positions: 'path childpath more',
    run: ({ one }) => [['path', 'childpath', 'more'].flatMap((name) => one(name) ?? []).join('/')],
  },
  {
    names: 'test-path',
    positions: 'path',
    run({ one, shell }) {
      shell.run(['test', '-e', one('path') ?? one('literalpath') ?? UNKNOWN]);
      if (hasWildcard(one('path') ?? '')) shell.status = undefined;
      return [UNKNOWN];
    },
  },
  {
    names: 'get-childitem gci ls dir',
    positions: 'path filter',
    run(call) {
      const { has, paths, shell } = call;
      const found = (has('path') || has('literalpath') ? paths() : ['.']).flatMap((word) => {
        if (has('recurse') || !shell.isFolder(word)) return shell.files(word);
        return glob('*', shell.inFolder(word)).map((name) => `${word}/${name}`);
      });
      if (has('directory') || has('name')) return [UNKNOWN];
      return filtered(found, call)
        .filter((word) => !has('file') || !shell.isFolder(word))
        .map((word) => shell.resolve(word, false) ?? UNKNOWN);
    },
  },
];

const READ_ONLY =
  /^(?:(?:get|select|where|sort|measure|format|convertto|convertfrom|compare|group|test|split|write)-\w+|out-(?:null|string|host)|start-sleep|set-strictmode|gc|gcm|type|sls|select|where|\?|sort|measure|ft|fl|cls|param)$/;

/** Acts out a cmdlet and gives its output; nothing if the name is no cmdlet's. */
export function runCmdlet(written: string, args: Argument[], piped: string[], shell: Shell): string[] | undefined {
  const name = written.toLowerCase();
  const cmdlet = CMDLETS.find(({ names }) => names.split(' ').includes(name));
  if (!cmdlet) return READ_ONLY.test(name) ? [UNKNOWN] : undefined;
  const parameters = bind(args, cmdlet.positions.split(' ').filter(Boolean));
  const { get, has } = parameters;
  const paths = (): string[] =>
    get('literalpath')?.map(asPath) ??
    (get('path') ?? get('filepath'))
      ?.map(asPath)
      .flatMap((word) => (/[*?]/.test(word) && isKnown(word) ? glob(word, shell, ['nocaseglob']) : word)) ??
    (/content|file|tee|export/.test(cmdlet.names) ? [UNKNOWN] : piped);
  const one = (parameter: string): string | undefined => get(parameter)?.map(asPath)[0];
  return has('whatif') ? [] : cmdlet.run({ ...parameters, paths, one, piped, shell });
}
