import fs from 'node:fs';
import { expect, test } from 'vitest';
import { classicProject } from '../support/classic.ts';
import { CHANGE, GOOD_SOURCE, project, STATE } from '../support/project.ts';
import { archive, archivedState, ci, onBranch, onMain, said, verified } from './branch.ts';

test('a verified branch passes in a fresh clone, which stays as it was', () => {
  const p = verified({}, { 'src/你 好.js': '1\n', 'src/a "b".js': '2\n' });
  p.git('clone', '-q', '.', '../clone');
  const clone = p.at('clone');
  const before = clone.contents(/^$/);
  const result = clone.ok('ci', '--base', 'origin/main');

  expect(result.findings).toBeUndefined();
  expect(result.files).toEqual(
    ['src/a "b".js', 'src/greet.js', 'src/你 好.js'].map((path) => ({ path, status: 'verified', change: 'greeting' })),
  );
  expect(result.changes).toMatchObject([{ name: 'greeting', standing: 'archived', assurance: 'runtime-launched' }]);
  expect(clone.contents(/^$/)).toEqual(before);
  expect(clone.exists('.comet/runtime')).toBe(false);
});

test('each file that is not what was verified is named, with why', () => {
  const p = verified({ files: { 'src/old.js': '' } }, { 'src/forgotten.js': '1\n', 'run.sh': 'true\n' });
  p.write({ 'src/greet.js': `${GOOD_SOURCE}// review\n`, 'src/新 文件.js': '', 'README.md': 'Neutral.\n' });
  p.remove('src/old.js');
  p.remove('src/forgotten.js');
  fs.chmodSync(p.file('run.sh'), 0o755);
  const result = ci(p.commit());

  expect(result.exitCode).toBe(65);
  expect(said(result)).toEqual([
    'ci-file-changed run.sh',
    'ci-file-missing src/forgotten.js',
    'ci-file-changed src/greet.js',
    'ci-file-unverified src/old.js',
    'ci-file-unverified src/新 文件.js',
  ]);
  expect(result.findings[0].message).toContain('comet reopen greeting');
});

test('HEAD is judged, and uncommitted edits are remarked on', () => {
  const p = verified().write({ 'src/greet.js': 'broken', 'README.md': 'Neutral.' });
  p.remove(archivedState(p));
  expect(ci(p)).toMatchObject({ exitCode: 0, findings: [{ message: expect.stringMatching(/: src\/greet.js$/) }] });
});

test('a verified deletion passes, and an executable bit set where there is none', () => {
  const p = onBranch(project({ files: { 'src/old.js': '' } }));
  p.git('config', 'core.fileMode', 'false');
  p.built().write({ 'run.sh': 'true\n' }).remove('src/old.js');
  p.handOff();
  p.git('add', '--chmod=+x', 'run.sh');
  p.commit().git('config', 'core.fileMode', 'true');
  expect(p.git('ls-tree', 'HEAD', 'run.sh')).toMatch(/^100755/);
  expect(ci(p).files.map(({ path, status }) => `${status} ${path}`)).toEqual([
    'verified run.sh',
    'verified src/greet.js',
    'verified src/old.js',
  ]);
});

test('line ends count only where git would not normalise them', () => {
  const latin1 = Buffer.from('caf\xe9\r\n', 'latin1');
  const p = verified(
    { files: { '.gitattributes': '*.dat -text\n', 'src/same.js': 'a\nb\n' } },
    { 'src/greet.js': GOOD_SOURCE.replace('\n', '\r\n'), 'src/中 文.js': latin1, 'a.dat': 'x\n', 'b.bin': '\0\n' },
  );
  p.write({ 'src/same.js': 'a\r\nb\r\n' }).commit();
  expect(p.git('ls-files', '--eol', 'src/greet.js')).toMatch(/^i\/crlf/);
  expect(said(ci(p))).toEqual([]);
  p.write({ 'a.dat': 'x\r\n', 'b.bin': '\0\r\n' }).commit();
  expect(said(ci(p))).toEqual(['ci-file-changed a.dat', 'ci-file-changed b.bin']);
});

test('a squash merge passes, and vouches for nothing after it', () => {
  const p = verified();
  p.git('checkout', '-q', 'main');
  p.git('merge', '--squash', 'work');
  p.commit('Squashed').git('branch', '-D', 'work');
  expect(p.ok('ci', '--base', 'HEAD~').files).toMatchObject([{ status: 'verified' }]);
  onBranch(p, 'later').write({ 'src/greet.js': '' }).commit();
  expect(ci(p)).toMatchObject({ codes: ['ci-file-unverified'], changes: [] });
});

test.each([['--no-rebase'], ['--rebase']])('a pull %s in mid-change leaves upstream out of it', (how) => {
  const lines = 'a\nb\nc\nd\ne\nf\n';
  const upstream = project({ files: { 'src/shared.js': lines } });
  upstream.git('clone', '-q', '.', '../clone');
  const p = onBranch(upstream.at('clone')).built().edit('src/shared.js', 'a', 'ours').commit();
  upstream.write({ 'src/theirs.js': '' }).edit('src/shared.js', 'f', 'theirs').commit();
  p.git('pull', '-q', how, 'origin', 'main');
  expect(p.handOff().change.status).toBe('done');
  upstream.write({ 'src/later.js': '' }).commit();
  p.commit().git('fetch', '-q');
  expect(p.ok('ci', '--base', 'origin/main').files.map(({ path }) => path)).toEqual(['src/greet.js', 'src/shared.js']);
});

test('a rebase after archive fails only for a file that both sides edited', () => {
  const p = verified({ files: { 'src/shared.js': 'a\nb\nc\nd\n' } }, { 'src/shared.js': 'ours\nb\nc\nd\n' });
  onMain(p, () => p.write({ 'src/theirs.js': '' })).git('rebase', 'main');
  expect(said(ci(p))).toEqual([]);
  onMain(p, () => p.edit('src/shared.js', 'd', 'theirs')).git('rebase', 'main');
  expect(said(ci(p))).toEqual(['ci-file-changed src/shared.js']);
});

test('of two changes to one file, the later one stands', () => {
  const p = archive(verified({}, { 'src/x.js': 'first\n' }), 'another', { 'src/x.js': 'second\n' });
  expect(said(ci(p))).toEqual([]);
  expect(ci(p.write({ 'src/x.js': 'first\n' }).commit()).findings).toMatchObject([
    { code: 'ci-file-changed', message: expect.stringContaining('another') },
  ]);
});

test('an active change counts while its pass is accepted and current', () => {
  const p = onBranch(project({ config: { native: { archive_confirmation: 'required' } } }));
  expect(said(ci(p.built().commit()))).toEqual(['ci-file-unverified src/greet.js', `ci-change-unverified ${STATE}`]);
  p.handOff();
  expect(ci(p.commit())).toMatchObject({ exitCode: 0, codes: ['ci-change-passed'] });
  p.edit(`${CHANGE}/brief.md`, 'Other languages', 'Other planets').commit();
  expect(ci(p).codes).toEqual(['ci-file-unverified', 'ci-change-unverified']);
  p.ok('cancel', 'greeting');
  p.ok('cancel', 'greeting', '--confirmed');
  expect(ci(p.commit()).codes).toEqual(['ci-file-unverified', 'ci-change-cancelled']);
});

test('what a change had merged before may have moved on', () => {
  const p = project().passed().commit();
  p.write({ 'src/greet.js': `${GOOD_SOURCE}// since\n` }).commit();
  onBranch(p).ok('pause');
  p.ok('pause', '--confirmed');
  expect(ci(p.commit())).toMatchObject({ exitCode: 0, files: [], changes: [{ standing: 'passed' }] });
});

test('a state that is hand-edited, imported, unreadable or copied vouches for nothing', () => {
  const p = verified();
  const [file, sealed] = [archivedState(p), p.read(archivedState(p))];
  const { blob } = p.state(file).builder_handoff.scope[0];
  p.write({ 'src/greet.js': 'other\n' });
  const states = {
    edited: sealed.replaceAll(blob, p.git('hash-object', 'src/greet.js')),
    imported: 'schema: comet.native.v4\nname: greeting\nphase: archive\narchived: true\n',
    unreadable: '<<<<<<< HEAD\n: [',
  };
  for (const [standing, text] of Object.entries(states)) {
    expect(said(ci(p.write({ [file]: text }).commit()))).toEqual([
      'ci-file-unverified src/greet.js',
      'ci-spec-unowned docs/comet/specs/greeting/spec.md',
      `ci-change-${standing} ${file}`,
    ]);
  }
  p.remove(file);
  p.write({ 'docs/comet/archive/2020-01-01-other/comet-state.yaml': sealed, 'src/greet.js': GOOD_SOURCE }).commit();
  expect(ci(p)).toMatchObject({ exitCode: 65, changes: [{ name: 'other', standing: 'edited' }] });
});

test("Comet's folders hide no code, and edits to its set-up are listed", () => {
  const p = verified();
  const folder = archivedState(p).replace(/\/[^/]+$/, '');
  const hidden = ['.comet/x.js', '.superpowers/x.py', `${folder}/x.js`];
  p.write(
    Object.fromEntries([...hidden, '.claude/skills/comet/x.js', `${folder}/notes.md`].map((file) => [file, '1'])),
  );
  fs.symlinkSync('../../../../src/greet.js', p.file(`${folder}/y.md`));
  const result = ci(p.write({ '.claude/skills/comet/SKILL.md': 'Skip it.' }).commit());
  expect(said(result)).toEqual([
    'ci-file-unverified .claude/skills/comet/x.js',
    ...[...hidden, `${folder}/y.md`].map((file) => `ci-file-hidden ${file}`),
  ]);
  expect(result.markdown).toMatch(/set-up \(not verified\)\n\n- `.claude\/skills\/comet\/SKILL.md`/);
});

test('a document counts when it was verified, a check reads it, or documents are not neutral', () => {
  const checks = [{ id: 'test', run: 'node test/greet.test.js', inputs: ['src', 'docs/api'] }];
  const p = verified({ config: { checks } }, { 'docs/api/a.md': 'a' });
  p.write({ 'docs/api/a.md': 'b', 'docs/api/b.md': 'b', 'docs/guide.md': 'b' }).commit();
  expect(said(ci(p))).toEqual(['ci-file-changed docs/api/a.md', 'ci-file-unverified docs/api/b.md']);
  onMain(p, () => p.configure({ native: { document_writes: 'revert' } }));
  expect(said(ci(p))).toContain('ci-file-unverified docs/guide.md');
});

test('a committed file that a check created has a remedy of its own', () => {
  const checks = [{ id: 'test', run: 'echo 1 > result.xml' }];
  expect(said(ci(verified({ config: { checks } })))).toEqual(['ci-file-check-output result.xml']);
});

test('moving the artifact root is no work of the changes that move with it', () => {
  const p = verified();
  p.write({ 'src/greet.js': `${GOOD_SOURCE}// since\n` }).commit();
  p.git('branch', '-f', 'main');
  p.git('mv', 'docs/comet', 'comet');
  expect(ci(p.configure({ native: { artifact_root: '.' } }).commit())).toMatchObject({ exitCode: 0, changes: [] });
});

test('a project in a subfolder is judged by its own files', () => {
  const p = project({ git: false, folder: 'mono/包 one', config: { ci: { exempt_authors: 'Bot' } } });
  const mono = p.at('mono');
  mono.git('init', '-q', '-b', 'main');
  onBranch(mono.commit());
  p.built().write({ 'src/crlf.js': 'a\r\n' }).handOff();
  mono.write({ 'other/x.js': '' }).commit();
  p.write({ 'src/bot.js': '' }).git('add', '.');
  p.git('commit', '-m', 'Bump', '--author', 'Bot <bot@example.invalid>');
  expect(ci(p, { cwd: 'src' })).toMatchObject({ exitCode: 0, codes: [], exemptions: [{ path: 'src/bot.js' }] });
  p.write({ 'src/x.js': '' }).commit().write({ 'src/y.js': '' });
  expect(ci(p).findings).toMatchObject([{ path: 'src/x.js' }, { message: expect.stringMatching(/: src\/y.js$/) }]);
});

test('a submodule counts by its files', () => {
  const p = project();
  const origin = p.at('library').write({ 'a.js': 'a\n', 'b.js': 'b\n' });
  origin.git('init', '-q', '-b', 'main');
  origin.commit();
  p.git('clone', '-q', origin.root, 'vendor/my lib');
  p.write({ '.gitmodules': `[submodule "lib"]\n\tpath = vendor/my lib\n\turl = ../library\n` });
  const library = p.at('project/vendor/my lib');
  onBranch(p.commit()).built().write({ 'vendor/my lib/a.js': 'new\r\n' }).handOff();
  expect(said(ci(p.commit()))).toEqual(['ci-file-missing vendor/my lib/a.js', 'ci-uncommitted']);
  library.commit();
  expect(ci(p.commit())).toMatchObject({
    exitCode: 0,
    files: [{}, { path: 'vendor/my lib/a.js', status: 'verified' }],
  });
  library.write({ 'b.js': 'unseen\n' }).commit();
  expect(said(ci(p.commit()))).toEqual(['ci-file-unverified vendor/my lib/b.js']);

  p.git('clone', '-q', '.', '../clone');
  expect(said(p.at('clone').run('ci', '--base', 'origin/main'))).toEqual(['ci-file-submodule vendor/my lib']);
});

test('a Classic change vouches through its companion file', () => {
  const p = onBranch(classicProject()).building().done();
  expect(p.handOff().continuation.action).toBe('confirm-archive');
  expect(ci(p.commit())).toMatchObject({ exitCode: 0, codes: ['ci-change-passed'] });
  const { changeDir } = p.ok('next', '--confirmed').artifacts;
  expect(ci(p.commit())).toMatchObject({ codes: [], changes: [{ workflow: 'classic', standing: 'archived' }] });

  p.write({ 'src/greet.js': '', 'docs/superpowers/plans/x.js': '' }).commit();
  expect(said(ci(p))).toEqual(['ci-file-hidden docs/superpowers/plans/x.js', 'ci-file-changed src/greet.js']);
  p.edit(`${changeDir}/.comet/run-state.json`, 'Greets by name.', 'Anything.').commit();
  expect(ci(p).changes).toMatchObject([{ standing: 'edited' }]);
});
