import os from 'node:os';
import { message } from '../../engine/finding.ts';
import { runProgram } from '../../store/run-program.ts';
import { compareVersions } from '../compare-versions.ts';
import { readOwned } from '../owned.ts';
import { type Check, fail, inScope, pass, warn } from './result.ts';

const OLDEST_NODE = '20.19.0';

export const node: Check = () => {
  const version = process.versions.node;
  const isOld = compareVersions(version, OLDEST_NODE) < 0;
  return [
    isOld ? fail(message('node-old', { version, oldest: OLDEST_NODE })) : pass(message('doctor-version', { version })),
  ];
};

/** Asked from outside the project, since Windows looks for a program in the current folder first. */
export const git: Check = async () => {
  const { stdout } = await runProgram(['git', '--version'], { cwd: os.tmpdir() });
  const version = stdout.match(/\d\S*/)?.[0];
  return [version ? pass(message('doctor-version', { version })) : fail(message('git-missing'))];
};

export const comet: Check = ({ root, scope }) => {
  const installed = readOwned(root).version;
  const params = { version: COMET_VERSION, installed: installed ?? '' };
  const order = compareVersions(installed ?? COMET_VERSION, COMET_VERSION);
  if (order === 0) return [pass(message('doctor-version', params))];
  return [
    order < 0
      ? warn(message('installed-by-older', params), { remedy: inScope(scope, 'update') })
      : warn(message('installed-by-newer', params)),
  ];
};
