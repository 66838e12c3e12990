import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { lock } from 'proper-lockfile';
import { REPOSITORY } from '../../support/project.ts';

const CLIENTS = path.resolve(
  process.env.COMET_CLIENTS_DIR || path.join(REPOSITORY, 'node_modules/.cache/comet-clients'),
);

/** npm writes this record last, so an interrupted install does not count. */
function hasPins(modules, packages) {
  const record = path.join(modules, '.package-lock.json');
  if (!fs.existsSync(record)) return false;
  const installed = JSON.parse(fs.readFileSync(record, 'utf8')).packages;
  return Object.entries(packages).every(([name, version]) => installed[`node_modules/${name}`]?.version === version);
}

/** A launcher that runs the script under a major version of Node from conda-forge, which only the client sees. */
async function underNode(major, folder, script) {
  const prefix = `${folder}-node-${major}`;
  const launcher = path.join(prefix, 'launch');
  if (fs.existsSync(launcher)) return launcher;
  fs.rmSync(prefix, { recursive: true, force: true });
  const create = ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', `nodejs=${major}`];
  await promisify(execFile)('micromamba', create).catch((error) => {
    if (error.code !== 'ENOENT') throw error;
    throw new Error(
      `${path.basename(folder)} needs Node ${major}. Put micromamba on PATH, and this suite installs it.`,
    );
  });
  fs.writeFileSync(launcher, `#!/bin/sh\nexec '${prefix}/bin/node' '${script}' "$@"\n`, { mode: 0o755 });
  return launcher;
}

/** Gives the client's executable at its pinned version. Install scripts would run its code unisolated, so none runs. */
export async function install({ id, packages, npmFlags = [], executable, node }) {
  const folder = path.join(CLIENTS, id);
  const modules = path.join(folder, 'node_modules');
  fs.mkdirSync(folder, { recursive: true });
  const release = await lock(folder, { retries: { retries: 600, factor: 1, minTimeout: 500 } });
  try {
    if (!hasPins(modules, packages)) {
      fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ private: true, dependencies: packages }));
      const flags = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', ...npmFlags];
      await promisify(execFile)('npm', ['install', ...flags], { cwd: folder });
    }
    if (node) return await underNode(node, folder, path.join(modules, executable));
  } finally {
    await release();
  }
  return path.join(modules, executable);
}
