import { expect, test } from 'vitest';
import { pathsInPatch } from '../../../src/guard/patch.ts';
import { readCommand } from '../../../src/guard/shell/read-command.ts';
import { absolute, programName } from '../../../src/guard/shell/spelling.ts';
import { sample, written } from './sample.ts';

const BOTH = 'src/app.ts src/util.ts';

test('programs that need a network, another system or an installation are read from their arguments', () => {
  const rows = [
    ["sed -i '' 's/1/2/' src/app.ts", 'src/app.ts'],
    ["sed -i .bak -e 's/1/2/' src/app.ts", 'src/app.ts src/app.ts.bak'],
    ["ruby -pi -e 'gsub(/1/, %q(2))' src/app.ts", 'src/app.ts'],
    ['echo x | sudo -u root tee src/app.ts', 'src/app.ts'],
    ['sort src/app.ts | sponge src/app.ts', 'src/app.ts'],
    ["yq -i '.a = 1' package.json", 'package.json'],
    ["yq '.a' package.json", ''],
    ['wget -qO src/a.js https://example.invalid/a.js', 'src/a.js'],
    ['wget -P src https://example.invalid/a.js?v=1', 'src/a.js'],
    ['wget -qO- https://example.invalid/a.js', ''],
    ['npx -y prettier@3 --write src', BOTH],
    ["pnpm exec prettier -w 'src/**/*.{ts,tsx}'", BOTH],
    ['npx prettier --check .', ''],
    ['yarn eslint --fix --ext .ts src/app.ts', 'src/app.ts'],
    ['eslint --fix-dry-run src', ''],
    ['npx @biomejs/biome check --write src', BOTH],
    ['black .', ''],
    ['touch a.py; uv run ruff format --check', 'a.py'],
    ['npm install -D left-pad', 'package.json'],
    ['cd src && pnpm add left-pad', 'package.json'],
    ['npm install', ''],
    ['npm i -g left-pad', ''],
    ['npm install --dry-run left-pad', ''],
    ['npm run add x', ''],
    ['cargo add serde', 'Cargo.toml'],
    [
      'cd src && apply_patch <<E\n*** Begin Patch\n*** Update File: app.ts\n*** Move to: b.ts\n*** End Patch\nE',
      'src/app.ts src/b.ts',
    ],
    ['echo [z-a]; rm src/app.ts', 'src/app.ts'],
  ];
  expect(written(sample(), rows)).toEqual(rows);
});

test('git subcommands write what the state of the work tree makes them write', () => {
  const p = sample({ init: false });
  p.commit();
  p.write({ Makefile: 'older\n' }).commit();
  p.write({ 'package.json': '{}' }).git('stash');
  p.write({ 'src/util.ts': 'staged\n' }).git('add', '-A');
  p.write({ 'src/app.ts': 'edited\n', 'src/new.ts': '', 'extra/a.ts': '', 'node_modules/a.js': '' });
  const rows = [
    ['git checkout -- .', 'src/app.ts'],
    ['git checkout src/app.ts', 'src/app.ts'],
    ['git -C src restore app.ts util.ts', 'src/app.ts'],
    ['git restore --staged .', ''],
    ['git restore -SW src', BOTH],
    ['git checkout HEAD~1 Makefile', 'Makefile'],
    ['git restore --source=HEAD~1 README.md', ''],
    ['git reset --hard', BOTH],
    ['git reset --hard HEAD~1', `Makefile ${BOTH}`],
    ['git reset --soft HEAD~1', ''],
    ['git revert HEAD', 'Makefile'],
    ['git stash', BOTH],
    ['git stash push -u -m note -- src', 'src/app.ts src/new.ts src/util.ts'],
    ['git stash pop', 'package.json'],
    ['git clean -f', 'src/new.ts'],
    ['git clean -fdx', 'extra node_modules src/new.ts'],
    ['git clean -fdX', 'node_modules'],
    ['git checkout -b next && git pull --rebase && git merge main && git commit -am x && git push', ''],
  ];
  const before = p.contents(/^$/);
  expect(written(p, rows)).toEqual(rows);
  expect(p.contents(/^$/)).toEqual(before);
});

test('an archive on disk is read for its members', () => {
  const p = sample({ init: false });
  for (const name of ['a.tar', 'a.tgz', 'a.zip']) p.git('archive', '-o', name, 'HEAD', 'scripts');
  const rows = [
    ['tar xf a.tar', 'scripts/gen.js'],
    ['tar -xzf a.tgz -C src --strip-components=1', 'src/gen.js'],
    ['unzip -o a.zip -d src', 'src/scripts/gen.js'],
    ['tar xf a.tar other', ''],
  ];
  expect(written(p, rows)).toEqual(rows);
});

test('a removed folder is one touch, and a removed link is not followed', () => {
  const p = sample();
  expect(readCommand('rm -r scripts link; echo > Makefile', { cwd: p.root, shell: 'bash' }).touches).toEqual([
    { path: p.file('scripts'), entry: true, tree: true },
    { path: p.file('link'), entry: true },
    { path: p.file('Makefile') },
  ]);
});

test('only a command whose writes cannot be seen is undecided', () => {
  const p = sample();
  const decided = [
    'ls -la | head',
    'rg x src',
    'git log -3 && git status',
    'cat "$FILE"',
    'sed -n 1p Makefile',
    'tsc --version',
  ];
  const undecided = ['npm test', './run', 'echo > "$FILE"', '$EDITOR a', 'cd "$D" && rm a', 'sh Makefile', 'echo "a'];
  expect([...decided, ...undecided].filter((command) => p.reading(command).undecided)).toEqual(undecided);
});

test.each([
  'comet next --choose confirm',
  'cd .. && A=1 comet-harness next --choose "confirm" | cat',
  'npx --no-install comet-harness next --choose confirm',
  'pnpm exec comet next --choose confirm',
  'node /opt/dist/comet.cjs next --choose confirm',
  "bash -lc 'comet next --choose confirm'",
])('%s is a call of Comet', (command) => {
  expect(readCommand(command, { cwd: import.meta.dirname, shell: 'bash' })).toEqual({
    touches: [],
    undecided: false,
    comet: [['next', '--choose', 'confirm']],
  });
});

test.each([
  ['src\\app.ts', 'C:\\p\\src\\app.ts'],
  ['D:/q/../a.ts', 'D:\\a.ts'],
  ['/c/p/a.ts', 'C:\\p\\a.ts'],
  ['\\\\?\\C:\\p\\a.ts', 'C:\\p\\a.ts'],
  ['NUL', undefined],
  ['/dev/null', undefined],
])('on Windows, %s is %s', (word, file) => {
  expect(absolute('C:\\p', word, 'win32')).toBe(file);
});

test('a program is known by its Windows name', () => {
  expect(programName('C:\\Git\\usr\\bin\\RM.EXE')).toBe('rm');
});

test.each([
  ['*** Begin Patch\r\n*** Add File: a b.ts\r\n+*** Delete File: no\r\n*** Delete File: c.ts\r\n', ['a b.ts', 'c.ts']],
  ['--- a/x\t2020-01-01\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n', ['a/x']],
  ['--- x\n+++ x\n@@ -1,2 +1,2 @@\n--- comment\n+++ counter\n same\n', ['x']],
  ['diff --git "a/\\303\\251" "b/\\303\\251"\nold mode 100644\nnew mode 100755\n', ['a/é', 'b/é']],
  ['no patch', []],
])('the patch %j names %j', (text, paths) => {
  expect(pathsInPatch(text)).toEqual(paths);
});
