import { parseJson } from '../documents/json.ts';
import { isRefusal } from '../engine/finding.ts';
import type { Check } from '../store/config.ts';
import { exists, readFile } from '../store/files.ts';

type Detector = (has: (file: string) => boolean, read: (file: string) => string, classic: boolean) => Check[];

const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
/** Cheapest first, each by the names that projects give it. */
const SCRIPTS = {
  lint: ['lint'],
  typecheck: ['typecheck', 'type-check', 'check-types'],
  build: ['build'],
  test: ['test'],
};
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

const node: Detector = (has, read, classic) => {
  const parsed = parseJson(read('package.json'));
  const manifest = (isRefusal(parsed) ? null : parsed.data) as {
    scripts?: Record<string, unknown>;
    packageManager?: unknown;
  } | null;
  const declared = String(manifest?.packageManager).match(/^(?:npm|pnpm|yarn|bun)(?=@)/)?.[0];
  const manager = declared ?? Object.entries(LOCK_FILES).find(([file]) => has(file))?.[1] ?? 'npm';
  // npm's stub always fails, and a script that watches never ends.
  const runs = (script: unknown): boolean =>
    typeof script === 'string' && !/no test specified|--watch(?:All)?(?:\s|$)/.test(script);
  const scripts = Object.entries(SCRIPTS).flatMap(([id, names]) => {
    const name = (classic || id !== 'build') && names.find((each) => runs(manifest?.scripts?.[each]));
    // `bun test` would start bun's own runner instead of the script.
    return name ? { id, run: name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}` } : [];
  });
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
  cargo: (has, read, classic) =>
    has('Cargo.toml')
      ? [
          { id: 'test', run: /^\[workspace\]/m.test(read('Cargo.toml')) ? 'cargo test --workspace' : 'cargo test' },
          ...(classic ? audit(has, 'cargo', 'Cargo.toml') : []),
        ]
      : [],
  go: (has) =>
    has('go.mod')
      ? [
          { id: 'vet', run: 'go vet ./...' },
          { id: 'test', run: 'go test ./...' },
        ]
      : [],
  python,
  maven: (has) => (has('pom.xml') ? [{ id: 'test', run: `${wrapped(has, 'mvnw', 'mvn')} -B test` }] : []),
  gradle: (has) =>
    ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'].some(has)
      ? [{ id: 'test', run: `${wrapped(has, 'gradlew', 'gradle')} test` }]
      : [],
};

/** The checks that a project's manifests suggest. They are only read, never run. Classic adds a build and an audit. */
export function detectChecks(root: string, classic = false): Check[] {
  const has = (file: string): boolean => exists(root, file);
  const read = (file: string): string => readFile(root, file) ?? '';
  const checks: Check[] = [];
  const isTaken = (id: string): boolean => checks.some((check) => check.id === id);
  for (const [tool, detect] of Object.entries(DETECTORS)) {
    for (const { id, ...check } of detect(has, read, classic))
      checks.push({ id: isTaken(id) ? `${tool}-${id}` : id, ...check });
  }
  // Beside another manifest, a Makefile's test target most likely runs the same tests.
  const makefile = ['GNUmakefile', 'makefile', 'Makefile'].map(read).join('\n');
  const target = ['test', 'check'].find((name) => new RegExp(`^${name}\\s*:(?!:?=)`, 'm').test(makefile));
  return target && !isTaken('test') ? [...checks, { id: 'test', run: `make ${target}` }] : checks;
}
