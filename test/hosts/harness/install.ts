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

/** Gives the client's executable at its pinned version. Install scripts would run its code unisolated, so none runs. */
export async function install({ id, packages, npmFlags = [], executable }) {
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
  } finally {
    await release();
  }
  return path.join(modules, executable);
}
