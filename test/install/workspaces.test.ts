import { expect, test } from 'vitest';
import { detectChecks } from '../../src/install/detect-checks.ts';
import { parseConfig } from '../../src/store/config.ts';
import { matcher } from '../../src/store/globs.ts';
import { project } from '../support/project.ts';

const json = JSON.stringify;
const TEST = { test: 'node --test' };
const member = (name, needs = [], scripts = TEST) =>
  json({
    name: `@shop/${name}`,
    scripts,
    dependencies: Object.fromEntries(needs.map((each) => [`@shop/${each}`, '*'])),
  });
const members = (graph, scripts = TEST) =>
  Object.fromEntries(
    Object.entries(graph).map(([name, needs]) => [`packages/${name}/package.json`, member(name, needs, scripts)]),
  );
const rootWith = (scripts, more = {}) => ({ 'package.json': json({ workspaces: ['packages/*'], scripts, ...more }) });

/** What is proposed, as the config's schema reads it. */
function proposed(files, classic = false) {
  const checks = detectChecks(project({ init: false, git: false, files }).root, classic);
  expect(parseConfig(json({ checks })).value.checks).toEqual(checks);
  return checks;
}
const ids = (checks) => checks.map(({ id }) => id);
const runFor = (checks, file) => ids(checks.filter(({ inputs }) => !inputs || matcher(inputs)(file))).sort();

const TEN = {
  web: ['ui', 'api'],
  admin: ['ui'],
  api: ['db', 'money'],
  ui: ['core'],
  db: ['core'],
  money: ['core'],
  core: [],
  cli: ['money'],
  mail: [],
  search: [],
};

test('in a workspace of ten, a file runs the checks of its package and of those that depend on it', () => {
  const shared = [
    'tsconfig.json',
    'scripts/(old)/x.js',
    '[id].js',
    '~notes',
    'packages/base.json',
    'docs/site/conf.py',
  ];
  const p = project({
    init: false,
    files: {
      ...rootWith({ test: 'npm test --workspaces --if-present' }),
      ...members(TEN),
      ...Object.fromEntries([...shared, 'docs/guide.md', 'build/out.js'].map((file) => [file, ''])),
    },
  });
  p.ok('init', '--yes');
  const text = p.read('.comet/config.yaml');
  const { checks } = parseConfig(text).value;

  expect(text).toContain(
    '  - id: test:cli\n    run: npm test\n    cwd: packages/cli\n    parallel: true\n    inputs: [',
  );
  expect(runFor(checks, 'packages/web/a.js')).toEqual(['test:web']);
  expect(runFor(checks, 'packages/money/a.js')).toEqual(['test:api', 'test:cli', 'test:money', 'test:web']);
  expect(runFor(checks, 'packages/core/a.js')).toHaveLength(8);
  for (const file of [...shared, 'package.json', 'package-lock.json', '.gitignore', 'src/new.js'])
    expect(runFor(checks, file), file).toHaveLength(10);
  for (const file of ['README.md', 'docs/guide.md', 'build/out.js']) expect(runFor(checks, file), file).toEqual([]);
});

const SPLIT = ['test:a', 'test:b'];
test.each([
  ['pnpm -r --if-present run test', {}, SPLIT],
  ['yarn workspaces foreach -Apt run test', {}, SPLIT],
  ["bun run --filter '*' test", {}, SPLIT],
  ['lerna run test --stream', {}, SPLIT],
  ['turbo run test', { 'turbo.json': json({ tasks: { test: {} } }) }, SPLIT],
  ['turbo run test', { 'turbo.json': json({ tasks: { test: { dependsOn: ['^build'] } } }) }, ['test']],
  ['npm test -ws && node e2e.js', {}, ['test']],
  ['pnpm -r test -- --coverage', {}, ['test']],
  ['npm test -ws', { 'packages/c/package.json': '{' }, ['test']],
  ['node e2e.js', {}, ['test', ...SPLIT]],
])('with the root script `%s` and %j the checks are %j', (script, more, expected) => {
  expect(ids(proposed({ ...rootWith({ test: script }), ...members({ a: [], b: [] }), ...more }))).toEqual(expected);
});

test('pnpm: exclusions, aliases, links and what the root depends on', () => {
  const checks = proposed({
    'package.json': json({ devDependencies: { '@shop/rules': 'workspace:*' } }),
    'pnpm-lock.yaml': '',
    'pnpm-workspace.yaml': "\ufeffpackages:\r\n  - './packages/**'\r\n  - '!**/fixtures/**'\r\n  - '../outside/*'\r\n",
    ...members({ a: [], b: [], rules: [] }),
    'packages/a/fixtures/x/package.json': member('x'),
    'packages/a/node_modules/y/package.json': member('y'),
    'packages/deep/c/package.json': json({
      scripts: TEST,
      dependencies: { x: 'workspace:@shop/a@*', y: 'link:../../b' },
    }),
  });
  expect(checks.map(({ run }) => run)).toEqual(Array(4).fill('pnpm test'));
  expect(runFor(checks, 'packages/a/x.js')).toEqual(['test:a', 'test:c']);
  expect(runFor(checks, 'packages/b/x.js')).toEqual(['test:b', 'test:c']);
  expect(runFor(checks, 'packages/rules/x.js')).toHaveLength(4);
});

test('cycles, odd names and bad manifests give valid checks, and a package without checks is shared', () => {
  const checks = proposed({
    'package.json': json({ workspaces: { packages: ['packages/*', 7, ''] } }),
    ...members({ a: ['b'], b: ['a'] }),
    'packages/twin/package.json': json({ name: '@other/A', scripts: TEST, dependencies: 'none' }),
    'packages/odd (1)/package.json': json({ name: `$(x) ${'long'.repeat(40)}`, scripts: TEST }),
    'packages/broken/package.json': '{',
    'packages/null/package.json': 'null',
  });
  expect(new Set(ids(checks).map((id) => id.toLowerCase())).size).toBe(4);
  expect(runFor(checks, 'packages/a/x.js')).toHaveLength(2);
  expect(runFor(checks, 'packages/odd (1)/x.js')).toHaveLength(1);
  for (const folder of ['broken', 'null']) expect(runFor(checks, `packages/${folder}/x.js`)).toHaveLength(4);
});

test('static checks are quick beside tests, and builds run one by one, dependencies first', () => {
  const scripts = { ...TEST, build: 'tsc', lint: 'eslint .', typecheck: 'tsc -b' };
  const checks = proposed({ ...rootWith({}), ...members({ a: ['b'], b: [] }, scripts) }, true);
  expect(ids(checks.filter(({ quick }) => quick))).toEqual(['lint:b', 'lint:a', 'typecheck:b', 'typecheck:a']);
  expect(ids(checks.filter(({ parallel }) => !parallel))).toEqual(['typecheck:b', 'typecheck:a', 'build:b', 'build:a']);
  expect(proposed({ 'package.json': json({ scripts: { lint: 'a', test: 'b' } }) })[0].quick).toBe(true);
  expect(proposed({ 'package.json': json({ scripts: { lint: 'a' } }) })).toEqual([{ id: 'lint', run: 'npm run lint' }]);
});

test('the inputs of 400 packages in a chain stay short and complete', () => {
  const chain = Array.from({ length: 400 }, (_, index) => [`p${index}`, index ? [`p${index - 1}`] : []]);
  const checks = proposed({ ...rootWith({}), ...members(Object.fromEntries(chain)) });
  expect(Math.max(...checks.map(({ inputs }) => inputs.length))).toBeLessThan(40);
  expect(runFor(checks, 'packages/p0/x.js')).toHaveLength(400);
});

const crate = (name, rest = '') => `[package]\nname = "${name}"\n${rest}`;
const CRATES = {
  'Cargo.toml':
    '[workspace]\nmembers = ["crates/*"]\nexclude = ["crates/old"]\n[workspace.dependencies]\nbase = { path = "base" }\n',
  'base/Cargo.toml': crate('base'),
  'crates/a/Cargo.toml': crate('a', '[dependencies]\nbase.workspace = true\nserde = "1"\n'),
  'crates/b/Cargo.toml': crate('b', '[target."cfg(unix)".dev-dependencies]\na = { path = "../a" }\n'),
  'crates/c/Cargo.toml': `\ufeff${crate('c')}`,
  'crates/old/Cargo.toml': crate('old'),
  Makefile: 'test:\n',
};

test('Cargo: a check for each crate, along its path dependencies', () => {
  const checks = proposed(CRATES);
  expect(checks[0]).toEqual({ id: 'test:c', run: 'cargo test --no-fail-fast -p c', inputs: expect.any(Array) });
  expect(runFor(checks, 'base/src/lib.rs')).toEqual(['test:a', 'test:b', 'test:base']);
  expect(runFor(checks, 'crates/b/src/lib.rs')).toEqual(['test:b']);
  expect(runFor(checks, 'Cargo.lock')).toHaveLength(4);
  expect(checks).toHaveLength(4);
});

test.each(['[package', crate('c; ls')])('Cargo: with the manifest %j the workspace is tested whole', (text) => {
  expect(proposed({ ...CRATES, 'crates/c/Cargo.toml': text })).toEqual([
    { id: 'test', run: 'cargo test --no-fail-fast --workspace' },
  ]);
});

test('go.work: each module is checked in its folder', () => {
  const checks = proposed({
    'go.work': 'go 1.22\nuse (\n\t./a // first\n)\nuse "./b"\n',
    'a/go.mod': '',
    'b/go.mod': '',
  });
  expect(ids(checks)).toEqual(['vet:a', 'vet:b', 'test:a', 'test:b']);
  expect(checks[0]).toEqual({ id: 'vet:a', run: 'go vet ./...', cwd: 'a', parallel: true, quick: true });
});
