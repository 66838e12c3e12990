import fs from 'node:fs';
import path from 'node:path';
import { exists, ifPresent, ifReadable, listFolder, readRuntime, realPath, relativeTo } from '../store/files.ts';
import { copyFile, copyLink, destinationOf, link, type Twins } from './copy-paths.ts';

const SETTINGS = /(?:^|\/)\.env[.\w-]*$/;
export const VIRTUAL_ENVIRONMENT = /(?:^|\/)\.?venv$/;
/** A folder of packages, or an entry of one that git tracks in part. */
const PACKAGES = /(?:^|\/)(?:node_modules|vendor)(?:\/[^/]+)?$/;
/** Every other hidden folder among packages is some tool's cache, which a check would write to. */
const CACHE = /(?:^|\/)(?:node_modules\/\.(?!(?:bin|pnpm|bun|deno|store|prisma)(?:\/|$))|__pycache__$)/;
/** Folders that hold packages or their commands, and are no package themselves. */
const SHELF = /(?:^|\/)(?:vendor|node_modules(?:\/(?:@[^/]+|\.bin|\.pnpm|\.bun))?)$/;
/** In pnpm's store, a package lies beside links to what it needs, in a folder such as `@scope+name@1.0.0`. */
const STORED = /node_modules\/\.(?:pnpm|bun)\/(@?[^/@]+)[^/]*$/;

interface Loan extends Twins {
  breathe: () => Promise<void>;
  /** The packages that are links to the original's. */
  linked: string[];
  /** The names under which the project's own code is installed. */
  own: Set<string>;
}

/** Whether an ignored path is something that checks need, as opposed to something that they make. */
export const isInstalled = (file: string): boolean =>
  [SETTINGS, VIRTUAL_ENVIRONMENT, PACKAGES].some((kind) => kind.test(file));

/** Makes ignored paths of the original usable in the copy, with no way through them to the original's own code. */
export async function lendInstalled(twins: Twins, entries: string[], breathe: Loan['breathe']): Promise<void> {
  const loan: Loan = { ...twins, breathe, linked: [], own: new Set() };
  for (const entry of entries) {
    const [from, to] = [path.join(twins.original, entry), path.join(twins.copy, entry)];
    // A folder that only the reverted files made is not there, and one that has become a link may lead anywhere.
    const parent = path.dirname(to);
    if (!exists(parent, '.') || realPath(parent) !== parent || ifPresent(() => fs.lstatSync(to))) continue;
    const stat = ifReadable(() => fs.statSync(from));
    if (stat?.isFile()) copyFile(twins, entry);
    else if (stat && PACKAGES.test(entry)) await mirror(loan, entry);
    else if (stat?.isDirectory()) link(to, from);
  }
  if (loan.own.size) await copyDependants(loan);
}

async function mirror(loan: Loan, entry: string): Promise<void> {
  await loan.breathe();
  const [from, to] = [path.join(loan.original, entry), path.join(loan.copy, entry)];
  const stat = ifReadable(() => fs.lstatSync(from));
  if (stat?.isFile()) return copyLauncher(loan, entry);
  if (!stat || CACHE.test(entry)) return;
  if (SHELF.test(entry) || (stat.isDirectory() && isComposerShelf(loan, entry))) {
    fs.mkdirSync(to, { recursive: true });
    for (const name of ifReadable(() => fs.readdirSync(from)) ?? []) await mirror(loan, `${entry}/${name}`);
  } else if (stat.isSymbolicLink()) {
    const real = destinationOf(from);
    const inside = relativeTo(loan.original, real);
    if (inside !== null && !inside.includes('node_modules/')) loan.own.add(nameOf(entry));
    link(to, inside === null || CACHE.test(inside) ? real : path.join(loan.copy, inside), real);
  } else {
    link(to, from);
    loan.linked.push(entry);
  }
}

/** Composer's loader finds the project from its own real path, so its files have to be copies. */
function isComposerShelf({ original }: Twins, entry: string): boolean {
  return /(?:^|\/)vendor\/[^/]+$/.test(entry) && exists(original, `${path.posix.dirname(entry)}/autoload.php`);
}

/** pnpm's launchers are scripts with the project's path written into them. */
function copyLauncher(twins: Twins, entry: string): void {
  copyFile(twins, entry);
  if (path.posix.basename(path.posix.dirname(entry)) !== '.bin') return;
  const file = path.join(twins.copy, entry);
  const script = ifReadable(() => fs.readFileSync(file, 'utf8')) ?? '';
  const [from, to] = [twins.original + path.sep, twins.copy + path.sep];
  if (script.includes(from) && !script.includes('\0')) fs.writeFileSync(file, script.split(from).join(to));
}

/** Node resolves imports from a package's real path, so a linked plugin of a workspace package would load the original. */
async function copyDependants(loan: Loan): Promise<void> {
  const needs = new Map<string, string[]>();
  for (const entry of loan.linked) {
    await loan.breathe();
    needs.set(entry, needsOf(path.join(loan.original, entry), STORED.test(entry)));
  }
  // A set's loop also visits what is added on the way.
  for (const name of loan.own) {
    for (const [entry, names] of needs) {
      if (!names.includes(name)) continue;
      needs.delete(entry);
      loan.own.add(nameOf(entry));
      fs.unlinkSync(path.join(loan.copy, entry));
      await copyFolder(loan, entry);
    }
  }
}

const nameOf = (entry: string): string =>
  STORED.exec(entry)?.[1]?.replace('+', '/') ?? entry.replace(/^.*node_modules\//, '');

function needsOf(folder: string, isStored: boolean): string[] {
  if (isStored) {
    return listFolder(folder, 'node_modules').flatMap(({ name }) =>
      name[0] === '@' ? listFolder(folder, `node_modules/${name}`).map((each) => `${name}/${each.name}`) : name,
    );
  }
  const manifest = ifReadable(() => readRuntime<Record<string, object | null>>(folder, 'package.json'));
  return Object.keys({ ...manifest?.dependencies, ...manifest?.peerDependencies, ...manifest?.optionalDependencies });
}

async function copyFolder(loan: Loan, folder: string): Promise<void> {
  for (const entry of listFolder(loan.original, folder)) {
    await loan.breathe();
    const file = `${folder}/${entry.name}`;
    if (entry.isDirectory()) await copyFolder(loan, file);
    else if (entry.isSymbolicLink()) copyLink(loan, file);
    else if (entry.isFile()) copyLauncher(loan, file);
  }
}
