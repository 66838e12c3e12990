import fs from 'node:fs';
import path from 'node:path';
import type { Check } from '../store/config.ts';
import { exists, ifPresent, listFolder, readFile } from '../store/files.ts';
import { findPaths } from '../store/find-paths.ts';

/** Where a check leaves its reports. */
export interface ReportFiles {
  origin: 'setting' | 'pytest' | 'jvm' | 'none';
  env: Record<string, string>;
  /** The absolute paths that are there now. */
  list(): string[];
}

const PYTEST_SETTINGS = ['pytest.ini', '.pytest.ini', 'pytest.toml', 'pyproject.toml', 'setup.cfg', 'tox.ini'];
const MODULE_DEPTH = 4;
const NO_MODULES = ['src', 'target', 'build'];

export function reportFiles(root: string, check: Check, scratch: string): ReportFiles {
  const cwd = path.join(root, check.cwd ?? '.');
  const { report, run } = check;
  const inModules = (reports: string): ReportFiles => {
    const list = (): string[] => modulesOf(cwd).flatMap((module) => filesMatching(module, reports));
    return { origin: 'jvm', env: {}, list };
  };
  if (report?.length)
    return {
      origin: 'setting',
      env: {},
      list: () => [...new Set(report.flatMap((glob) => filesMatching(root, glob)))],
    };
  if (/\bmvn[wd]?\b/.test(run)) return inModules('target/surefire-reports/TEST-*.xml');
  if (/\bgradlew?\b/.test(run) && !stopsAtFirstProject(cwd, run)) return inModules('build/test-results/*/TEST-*.xml');

  const { PYTEST_ADDOPTS = '' } = process.env;
  const settings = [cwd, root].flatMap((folder) => PYTEST_SETTINGS.map((file) => readFile(folder, file) ?? ''));
  const mayRunPytest = [run, ...settings].some((text) => /py\.?test/.test(text)) || exists(cwd, 'conftest.py');
  // A second request would take the report away from whoever made the first.
  const isAsked = [run, PYTEST_ADDOPTS, ...settings].some((text) => /junit-?xml/.test(text));
  if (!mayRunPytest || isAsked) return { origin: 'none', env: {}, list: () => [] };
  const file = path.join(scratch, 'pytest.xml');
  // Otherwise one module that cannot be imported keeps every test from running.
  const options = `--continue-on-collection-errors "--junitxml=${file.replace(/["\\]/g, '\\$&')}"`;
  return {
    origin: 'pytest',
    env: { PYTEST_ADDOPTS: `${PYTEST_ADDOPTS} ${options}`.trim() },
    list: () => (exists(file, '.') ? [file] : []),
  };
}

function stopsAtFirstProject(cwd: string, run: string): boolean {
  const settings = ['settings.gradle', 'settings.gradle.kts'].map((file) => readFile(cwd, file)).join('\n');
  return /^\s*include/m.test(settings) && !run.includes('--continue');
}

/** The folder and those a few levels below it, without sources and outputs. */
function modulesOf(folder: string, depth = MODULE_DEPTH): string[] {
  const below = (depth ? listFolder(folder, '.') : []).filter(
    (entry) => entry.isDirectory() && !/^(?:\.|node_modules$)/.test(entry.name) && !NO_MODULES.includes(entry.name),
  );
  return [folder, ...below.flatMap(({ name }) => modulesOf(path.join(folder, name), depth - 1))];
}

/** A folder stands for the reports in it. */
function filesMatching(root: string, glob: string): string[] {
  return findPaths(root, glob).flatMap((found) => {
    const absolute = path.join(root, found);
    const stat = ifPresent(() => fs.statSync(absolute));
    return stat?.isDirectory() ? filesMatching(absolute, '**/*.{xml,tap}') : stat?.isFile() ? absolute : [];
  });
}
