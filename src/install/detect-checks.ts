import type { Check } from '../store/config.ts';
import { exists, readFile } from '../store/files.ts';
import { cargoChecks } from './workspaces/cargo.ts';
import { goChecks } from './workspaces/go.ts';
import { LOCK_FILES, readJson, scriptChecks } from './workspaces/node.ts';

type Detector = (
  has: (file: string) => boolean,
  read: (file: string) => string,
  classic: boolean,
  root: string,
) => Check[];

const QUICK = ['lint', 'typecheck', 'vet'];
const ID_CHARACTERS = 64;
const AUDITS: Record<string, { run: string; locks: string[] }> = {
  npm: { run: 'npm audit --audit-level=high', locks: ['package-lock.json', 'npm-shrinkwrap.json'] },
  pnpm: { run: 'pnpm audit --audit-level=high', locks: ['pnpm-lock.yaml'] },
  yarn: { run: 'yarn audit', locks: ['yarn.lock'] },
  berry: { run: 'yarn npm audit --severity high', locks: ['yarn.lock'] },
  cargo: { run: 'cargo audit', locks: ['Cargo.lock'] },
};

/** An audit reads the lock file. It needs the network, so it is optional, and runs only when dependencies change. */
function audit(has: (file: string) => boolean, tool: string, manifest: string): Check[] {
  const { run = '', locks = [] } = AUDITS[tool] ?? {};
  const lock = locks.find(has);
  return lock ? [{ id: 'audit', run, optional: true, inputs: [manifest, lock] }] : [];
}

const node: Detector = (has, read, classic, root) => {
  const manifest = readJson(root, 'package.json');
  const declared = String(manifest?.packageManager).match(/^(?:npm|pnpm|yarn|bun)(?=@)/)?.[0];
  const manager = declared ?? Object.entries(LOCK_FILES).find(([file]) => has(file))?.[1] ?? 'npm';
  const scripts = scriptChecks(root, manager, classic);
  const auditor = manager === 'yarn' && read('yarn.lock').includes('__metadata:') ? 'berry' : manager;
  return classic ? [...scripts, ...audit(has, auditor, 'package.json')] : scripts;
};

const python: Detector = (has, read) => {
  const manifests = [
    'pyproject.toml',
    'setup.cfg',
    'setup.py',
    'tox.ini',
    'pytest.ini',
    'requirements.txt',
    'requirements-dev.txt',
    'Pipfile',
  ].filter(has);
  if (!manifests.length) return [];
  const runner = has('uv.lock') ? 'uv run ' : has('poetry.lock') ? 'poetry run ' : has('Pipfile') ? 'pipenv run ' : '';
  const interpreter = runner || process.platform === 'win32' ? `${runner}python` : 'python3';
  const usesPytest =
    has('pytest.ini') ||
    has('conftest.py') ||
    has('tests/conftest.py') ||
    manifests.some((file) => read(file).includes('pytest'));
  if (usesPytest) return [{ id: 'test', run: `${interpreter} -m pytest` }];
  const folder = ['tests', 'test'].find(has);
  return folder ? [{ id: 'test', run: `${interpreter} -m unittest discover -s ${folder}` }] : [];
};

const wrapped = (has: (file: string) => boolean, wrapper: string, program: string): string =>
  has(wrapper) ? (process.platform === 'win32' ? wrapper : `./${wrapper}`) : program;

const DETECTORS: Record<string, Detector> = {
  node,
  cargo: (has, _read, classic, root) =>
    has('Cargo.toml') ? [...cargoChecks(root), ...(classic ? audit(has, 'cargo', 'Cargo.toml') : [])] : [],
  go: (_has, _read, _classic, root) => goChecks(root),
  python,
  maven: (has) => (has('pom.xml') ? [{ id: 'test', run: `${wrapped(has, 'mvnw', 'mvn')} -B test` }] : []),
  gradle: (has) =>
    ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'].some(has)
      ? [{ id: 'test', run: `${wrapped(has, 'gradlew', 'gradle')} test --continue` }]
      : [],
};

/** The checks that a project's manifests suggest. They are only read, never run. Classic adds a build and an audit. */
export function detectChecks(root: string, classic = false): Check[] {
  const has = (file: string): boolean => exists(root, file);
  const read = (file: string): string => readFile(root, file) ?? '';
  const found = Object.entries(DETECTORS).flatMap(([tool, detect]) =>
    detect(has, read, classic, root).map((check) => ({ tool, check, kind: check.id.split(':')[0] ?? '' })),
  );
  const hasTests = (): boolean => found.some(({ kind }) => kind === 'test');
  // Beside another manifest, a Makefile's test target most likely runs the same tests.
  const makefile = ['GNUmakefile', 'makefile', 'Makefile'].map(read).join('\n');
  const target = ['test', 'check'].find((name) => new RegExp(`^${name}\\s*:(?!:?=)`, 'm').test(makefile));
  if (target && !hasTests()) found.push({ tool: 'make', check: { id: 'test', run: `make ${target}` }, kind: 'test' });

  const isTested = hasTests();
  const owners = new Map<string, string>();
  return found.map(({ tool, check, kind }) => ({
    ...check,
    id: claimId(owners, tool, check.id),
    ...(isTested && QUICK.includes(kind) && { quick: true }),
  }));
}

/** A valid id that no other check has. Ids name log files, so they differ by more than case. */
function claimId(owners: Map<string, string>, tool: string, wanted: string): string {
  const valid = [...wanted.replace(/[^\p{L}\p{N}_.:@/-]+/gu, '-')].slice(0, ID_CHARACTERS).join('');
  const stem = (owners.get(valid.toLowerCase()) ?? tool) === tool ? valid : `${tool}-${valid}`;
  let id = stem;
  for (let count = 2; owners.has(id.toLowerCase()); count++) id = `${stem}-${count}`;
  owners.set(id.toLowerCase(), tool);
  return id;
}
