import { expandBraces } from '../braces.ts';
import { glob } from '../glob.ts';
import { parseOptions } from '../options.ts';
import { hasWildcard } from '../pattern.ts';
import type { Program } from '../shell.ts';

interface Formatter {
  /** The extensions of the files that it takes from a folder. */
  takes: string;
  /** The options that make it write. Without this it writes unless told not to. */
  writes?: string;
  /** The options that keep it from writing. */
  checks?: string;
  valued?: string;
  /** With no path it takes the current folder. */
  here?: boolean;
  /** Its options are whole words after one dash. */
  words?: boolean;
}

const SCRIPTS = 'js jsx mjs cjs ts tsx mts cts vue';
const WEB = `${SCRIPTS} json jsonc css scss less html md yaml yml`;
const CONFIG =
  '--config --config-path --ignore-path --ignore-pattern --exclude --plugin --stdin-filename --stdin-filepath';
const CHECKS = '--check --diff';
const biome: Formatter = {
  takes: `${SCRIPTS} json jsonc css`,
  writes: '--write --fix --apply --apply-unsafe',
  here: true,
};
const gofmt: Formatter = { takes: 'go', writes: '-w', valued: '-r -local', words: true };
const ruffCheck: Formatter = {
  takes: 'py pyi',
  writes: '--fix --fix-only',
  checks: '--diff',
  valued: '--select --ignore',
  here: true,
};

/** By program, or by program and subcommand. */
const formatters = (): Record<string, Formatter> => ({
  prettier: { takes: WEB, writes: '-w --write', valued: '--parser --log-level' },
  eslint: { takes: SCRIPTS, writes: '--fix', valued: '-c -f --ext --rule --format --max-warnings', here: true },
  oxlint: { takes: SCRIPTS, writes: '--fix', valued: '-c', here: true },
  standard: { takes: SCRIPTS, writes: '--fix', here: true },
  stylelint: { takes: 'css scss less', writes: '--fix', valued: '-c' },
  markdownlint: { takes: 'md', writes: '-f --fix', valued: '-c' },
  'biome check': biome,
  'biome format': biome,
  'biome lint': biome,
  'deno fmt': { takes: WEB, checks: CHECKS, here: true },
  'dprint fmt': { takes: WEB, checks: CHECKS, here: true },
  black: { takes: 'py pyi', checks: `${CHECKS} -c --code`, valued: '-l -t -c --line-length' },
  isort: { takes: 'py pyi', checks: `${CHECKS} -c --check-only`, valued: '-l --profile' },
  autopep8: { takes: 'py', writes: '-i --in-place' },
  autoflake: { takes: 'py', writes: '-i --in-place' },
  yapf: { takes: 'py', writes: '-i --in-place', valued: '--style' },
  'ruff format': { takes: 'py pyi', checks: CHECKS, valued: '--line-length', here: true },
  'ruff check': ruffCheck,
  ruff: ruffCheck,
  gofmt,
  gofumpt: gofmt,
  goimports: gofmt,
  'go fmt': { takes: 'go', checks: '-n', here: true },
  rustfmt: { takes: 'rs', checks: `${CHECKS} --emit`, valued: '--edition --emit' },
  'cargo fmt': { takes: 'rs', checks: CHECKS, valued: '-p', here: true },
  'cargo fix': { takes: 'rs', valued: '-p', here: true },
  'clang-format': { takes: '', writes: '-i', checks: '-n --dry-run', valued: '-style --style', words: true },
  shfmt: { takes: 'sh bash', writes: '-w --write', valued: '-i -ln', words: true },
  rubocop: { takes: 'rb', writes: '-a -A -x --autocorrect --autocorrect-all --auto-correct', valued: '-c', here: true },
  'terraform fmt': { takes: 'tf', checks: '-check', words: true, here: true },
  'dart format': { takes: 'dart', checks: '-o --output', valued: '-o -l' },
});

/** A formatter is taken to change every file that it is given. It loads plugins and keeps caches, so it is also undecided. */
export function formatterNamed(name: string, [subcommand = '', ...rest]: string[]): Program | undefined {
  const table = formatters();
  const key = [`${name} ${subcommand}`, name].find((each) => Object.hasOwn(table, each));
  const formatter = key && table[key];
  if (!formatter) return undefined;
  const { takes, writes, checks = '', valued = '', here, words } = formatter;
  return (all, shell) => {
    shell.undecided();
    const args = key === name ? all : rest;
    const options = parseOptions(
      args.filter((arg) => arg !== '--'),
      `${CONFIG} ${valued}`,
      { words },
    );
    if ((writes && !options.has(writes)) || options.has(`${checks} --help --stdin --stdin-filename`)) return;
    const given = options.operands.length || !here ? options.operands : ['.'];
    const paths = given
      .flatMap((word) => expandBraces(word.replace(/\/\.\.\.$/, '')))
      .flatMap((word) => (hasWildcard(word) && !shell.entry(word) ? glob(word, shell, ['globstar']) : word));
    for (const word of paths) {
      const taken = (file: string): boolean =>
        !file.includes('/.', word.length) && takes.split(' ').some((extension) => file.endsWith(`.${extension}`));
      if (shell.isFolder(word)) for (const file of shell.files(word).filter(taken)) shell.edit(file);
      else if (shell.entry(word)) shell.edit(word);
    }
  };
}
