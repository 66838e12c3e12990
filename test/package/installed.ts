import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { REPOSITORY } from '../support/project.ts';

/** Packs this checkout and installs the tarball twice: globally, and as the dependency of a project. */
export function setup({ provide }) {
  const prefix = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'comet package ')));
  const consumer = path.join(prefix, 'consumer');
  const npm = (cwd, ...args) => execFileSync('npm', args, { cwd, stdio: 'pipe' });
  npm(REPOSITORY, 'pack', '--pack-destination', prefix);
  const tarball = path.join(prefix, fs.readdirSync(prefix)[0]);
  npm(prefix, 'install', '--global', '--prefix', prefix, '--prefer-offline', tarball);
  fs.mkdirSync(consumer);
  fs.writeFileSync(path.join(consumer, 'package.json'), '{}');
  npm(consumer, 'install', '--prefer-offline', '--no-audit', tarball);
  provide('installed', { bin: path.join(prefix, 'bin'), consumer });
  return () => fs.rmSync(prefix, { recursive: true });
}
