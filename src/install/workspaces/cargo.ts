import { parse, TomlError } from 'smol-toml';
import type { Check } from '../../store/config.ts';
import { readFile } from '../../store/files.ts';
import { memberFolders, type Package, resolved, stringsOf, tableOf } from './package.ts';
import { packageChecks } from './package-checks.ts';

/** Without the option, Cargo stops at the first failed target, and an old failure would hide a new one. */
const CARGO_TEST = 'cargo test --no-fail-fast';
const DEPENDENCIES = /^(?:(?:dev|build)[-_])?dependencies$/;

/** One check for each crate of a workspace. They share a build folder, so none is parallel. */
export function cargoChecks(root: string): Check[] {
  if (!/^\s*\[workspace[\].]/m.test(readFile(root, 'Cargo.toml') ?? '')) return [{ id: 'test', run: CARGO_TEST }];
  const manifest = manifestIn(root, '.');
  const { members, exclude, dependencies } = tableOf(manifest.workspace);
  const folders = new Set([
    ...(manifest.package ? ['.'] : []),
    ...memberFolders(root, stringsOf(members), 'Cargo.toml'),
  ]);
  const crates: Package[] = [];
  // A path dependency is a member too.
  for (const folder of folders) {
    const crate = readCrate(root, folder, tableOf(dependencies));
    crates.push(crate);
    for (const needed of crate.needs) folders.add(needed);
  }
  if (crates.length < 2 || crates.some(({ name }) => !/^\w[\w-]*$/.test(name)))
    return [{ id: 'test', run: `${CARGO_TEST} --workspace` }];

  const patches = Object.values(tableOf(manifest.patch)).flatMap((source) => Object.values(tableOf(source)));
  const excluded = stringsOf(exclude).flatMap((folder) => resolved('.', folder));
  const isMember = (folder: string): boolean =>
    stringsOf(members).includes(folder) || !excluded.some((each) => `${folder}/`.startsWith(`${each}/`));
  const patched = patches.flatMap((patch) => pathOf('.', patch));
  return packageChecks(root, crates, { rootNeeds: patched, lockFile: 'Cargo.lock' }, ({ name, folder }) =>
    isMember(folder) ? [{ id: 'test', run: `${CARGO_TEST} -p ${name}` }] : [],
  );
}

function readCrate(root: string, folder: string, inherited: Record<string, unknown>): Package {
  const manifest = manifestIn(root, folder);
  const needs = [manifest, ...Object.values(tableOf(manifest.target))]
    .flatMap((scope) => Object.entries(tableOf(scope)))
    .flatMap(([key, table]) => (DEPENDENCIES.test(key) ? Object.entries(tableOf(table)) : []))
    .flatMap(([name, source]) => (tableOf(source).workspace ? pathOf('.', inherited[name]) : pathOf(folder, source)));
  return { name: stringsOf(tableOf(manifest.package).name)[0] ?? '', folder, needs };
}

const pathOf = (folder: string, source: unknown): string[] =>
  stringsOf(tableOf(source).path).flatMap((relative) => resolved(folder, relative));

function manifestIn(root: string, folder: string): Record<string, unknown> {
  try {
    return parse(readFile(root, `${folder}/Cargo.toml`)?.trimStart() ?? '');
  } catch (error) {
    if (error instanceof TomlError) return {};
    throw error;
  }
}
