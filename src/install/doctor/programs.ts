import fs from 'node:fs';
import path from 'node:path';
import { message } from '../../engine/finding.ts';
import { exists, ifReadable, readRuntime, realPath } from '../../store/files.ts';
import { hookCommand, hostPath, PROGRAM } from '../hook-command.ts';
import { type Check, fail, pass, type Result, warn } from './result.ts';

const ENDINGS = process.platform === 'win32' ? ['.exe', '.cmd', '.ps1', ''] : [''];
/** More than a package manager's shim takes. */
const SHIM_BYTES = 16_384;

/** Agents call `comet` and hooks call `comet-harness`. Neither is run to find out whose it is. */
export const programs: Check = ({ root, scope }) => {
  if (hookCommand(root, scope).isPinned) return [pass(message('doctor-pinned'))];
  const [comet, harness] = [firstOnPath('comet'), firstOnPath(PROGRAM)];
  const found: Result[] = [];
  if (comet && !isOurs(comet, harness)) found.push(fail({ id: 'path-shadowed', path: comet }));
  if (!harness) return [...found, warn(message('not-on-path'))];
  if (!comet) found.push(warn({ id: 'path-lacks-comet', path: harness }));
  const version = packageOf(harness)?.version ?? COMET_VERSION;
  if (version !== COMET_VERSION)
    found.push(warn({ ...message('path-other-version', { version, running: COMET_VERSION }), path: harness }));
  return found.length ? found : [pass(message('doctor-path', { folder: path.dirname(harness) }))];
};

function firstOnPath(name: string): string | undefined {
  const files = hostPath().flatMap((folder) => ENDINGS.map((ending) => path.resolve(folder, name + ending)));
  return files.find((file) =>
    ifReadable(() => fs.statSync(file).isFile() && (fs.accessSync(file, fs.constants.X_OK) ?? true)),
  );
}

/** The package that a link leads into, if it is a copy of this one. */
function packageOf(program: string): { version?: string } | null {
  const folder = path.dirname(realPath(program));
  return exists(folder, 'in-process.cjs') ? readRuntime(folder, '../package.json') : null;
}

/** A link into this package, a version manager's one shim for both names, or a script that names the package. */
function isOurs(comet: string, harness: string | undefined): boolean {
  if (packageOf(comet) || (harness && realPath(harness) === realPath(comet))) return true;
  return Boolean(
    ifReadable(() => fs.statSync(comet).size < SHIM_BYTES && fs.readFileSync(comet, 'utf8').includes(PROGRAM)),
  );
}
