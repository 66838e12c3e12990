import path from 'node:path';
import { isAmong } from '../../names.ts';
import { type Options, parseOptions } from '../options.ts';
import type { Program, Shell } from '../shell.ts';
import { spawn } from './wrappers.ts';

const FOLDER = '--prefix -C --dir --cwd --directory --project';
const VALUED = `${FOLDER} -w --workspace --filter -F --registry --tag --loglevel --cache --omit --include`;
const HARMLESS = '--dry-run --no-save -g --global -h --help';

/** The manifest nearest above a folder, which is the one that a package manager edits. */
function nearest(manifest: string, shell: Shell): string {
  for (let folder = shell.resolve('.'); folder && folder !== path.dirname(folder); folder = path.dirname(folder))
    if (shell.entry(path.join(folder, manifest))) return path.join(folder, manifest);
  return manifest;
}

/** `npx prettier@3 …` runs prettier. */
function runPackage(args: string[], shell: Shell, folder?: string): void {
  const options = parseOptions(args, '-p --package -c --call --from --with --python --filter', { stop: true });
  const [name = '', ...rest] = options.operands;
  const call = options.value('-c --call');
  const argv = [name.replace(/(?<=.)@[^/]*$/, ''), ...rest.filter((arg, index) => index || arg !== '--')];
  spawn(call ? ['sh', '-c', call] : argv, shell, folder);
}

interface Manager {
  manifest: string;
  /** Tested on the operands, joined by spaces. V8 parses a pattern where it is made, and most calls need none. */
  edits(): RegExp;
  creates?(): RegExp;
  reads?(): RegExp;
  /** The subcommands that run another program. */
  runs?: string;
  /** Any other subcommand may be the name of an installed program. */
  runsDirectly?: boolean;
}

const npm = (): Manager => ({
  manifest: 'package.json',
  edits: () => /^(?:(?:install|i|add|uninstall|un|remove|rm|r) \S|pkg (?:set|delete|fix)|version \S|set-script )/,
  creates: () => /^init$/,
  reads: () =>
    /^(?:ls|list|view|info|show|outdated|why|explain|root|prefix|bin|whoami|search|help|pkg get|config (?:get|list)|audit$|version$|$)/,
  runs: 'exec x dlx',
});

const python = (): Manager => ({
  manifest: 'pyproject.toml',
  edits: () => /^(?:add|remove|version) \S/,
  creates: () => /^init$/,
  runs: 'run',
});

const MANAGERS: Record<string, () => Manager> = {
  npm,
  pnpm: () => ({ ...npm(), runsDirectly: true }),
  yarn: () => ({ ...npm(), reads: () => /^(?:list|info|why|outdated)\b/, runsDirectly: true }),
  bun: npm,
  uv: python,
  poetry: python,
  pdm: python,
  cargo: () => ({ manifest: 'Cargo.toml', edits: () => /^(?:add|remove|rm) \S/, creates: () => /^init$/ }),
  go: () => ({
    manifest: 'go.mod',
    edits: () => /^(?:get \S|mod edit)/,
    creates: () => /^mod init/,
    reads: () => /^(?:version|doc|help)\b/,
  }),
  bundle: () => ({ manifest: 'Gemfile', edits: () => /^(?:add|remove) \S/, runs: 'exec' }),
  composer: () => ({ manifest: 'composer.json', edits: () => /^(?:require|remove) \S/ }),
};

function editManifest({ manifest, edits, creates }: Manager, options: Options, shell: Shell): void {
  // Which manifest a workspace's name stands for is left to the audit.
  if (options.has(`${HARMLESS} -w --workspace --filter`) || options.value('--save') === 'false') return;
  const words = options.operands.join(' ');
  if (creates?.().test(words)) shell.write(manifest);
  else if (edits().test(words)) shell.write(options.has(FOLDER) ? manifest : nearest(manifest, shell));
}

export function managerNamed(name: string): Program | undefined {
  if (isAmong('npx pnpx bunx uvx', name)) return runPackage;
  const manager = Object.hasOwn(MANAGERS, name) && MANAGERS[name]?.();
  if (!manager) return undefined;
  return (args, shell) => {
    const leading = parseOptions(args, VALUED, { stop: true });
    const [subcommand = '', ...rest] = leading.operands;
    const options = parseOptions(args, VALUED);
    if (isAmong(manager.runs ?? '', subcommand)) runPackage(rest, shell, leading.value(FOLDER));
    else if (manager.runsDirectly && /^(?:comet(?:-harness)?|prettier|eslint|biome|rimraf)$/.test(subcommand))
      spawn(leading.operands, shell, leading.value(FOLDER));
    // Running a script is the usual call, and needs none of the patterns.
    else if (isAmong('run test build', subcommand)) shell.undecided();
    else if (!manager.reads?.().test(options.operands.join(' '))) {
      editManifest(manager, options, shell.inFolder(options.value(FOLDER)));
      shell.undecided();
    }
  };
}
