import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { classicProject } from '../support/classic.ts';
import { BRIEF, project } from '../support/project.ts';
import { ci, onBranch, onMain, said, verified } from './branch.ts';

function commitAs(p, author, files) {
  p.write(files).git('add', '-A');
  p.git('commit', '-m', 'Work', '--author', author);
}

test('paths are exempt by config and by flag, and every use shows', () => {
  const p = onBranch(project({ config: { ci: { exempt_paths: ['./generated/', 'unused'] } } }));
  p.write({ 'generated/a.js': '', 'a.lock': '', 'b.sum': '', 'c.js': '' }).commit();
  expect(said(ci(p, '--exempt-paths', '*.{lock,sum}'))).toEqual(['ci-file-unverified c.js']);
  const flags = ['ci', '--base', 'main', '--exempt-paths', '*.{lock,sum}, c.js'];
  const { exemptions, markdown } = p.ok(...flags);
  expect(exemptions.map(({ rule }) => rule)).toEqual(['*.{lock,sum}', '*.{lock,sum}', 'c.js', 'generated']);
  expect(markdown).toContain('Exempt by path `*.{lock,sum}`: `a.lock`, `b.sum`');
  expect(p.text(...flags).stdout).toContain('Exempt by path generated: generated/a.js');
});

test('a file is exempt by author only if nobody else touched it', () => {
  const p = onBranch(project({ config: { ci: { exempt_authors: ['dependabot[bot]'] } } }));
  commitAs(p, 'dependabot[bot] <d@example.invalid>', { 'a.lock': '1', 'b.lock': '1', 'merged.lock': '1' });
  commitAs(p, 'Ada <ada@example.invalid>', { 'b.lock': '2' });
  onMain(p, () => p.write({ 'src/theirs.js': '' })).git('merge', '--no-commit', 'main');
  p.write({ 'merged.lock': 'slipped into the merge' }).commit();

  const result = ci(p);
  expect(said(result)).toEqual(['ci-file-unverified b.lock', 'ci-file-unverified merged.lock']);
  expect(result.exemptions).toEqual([{ path: 'a.lock', by: 'author', rule: 'dependabot[bot]' }]);
  expect(said(ci(p, '--exempt-authors', 'ADA@example.invalid'))).toEqual(['ci-file-unverified merged.lock']);
});

test('a branch cannot exempt itself', () => {
  const p = onBranch(project({ config: { native: { document_writes: 'revert' } } }));
  p.configure({ ci: { exempt_paths: '.', exempt_authors: 'Test' }, native: { document_writes: 'allow' } });
  const result = ci(p.write({ 'src/x.js': '', 'README.md': '' }).commit());
  expect(said(result)).toEqual(['ci-file-unverified README.md', 'ci-file-unverified src/x.js', 'ci-policy-differs']);
  expect(result.findings[2].message).toContain('ci.exempt_paths, ci.exempt_authors, native.document_writes');
  expect(result.files).toContainEqual({ path: '.comet/config.yaml', status: 'set-up' });
});

test('the branch that installs Comet passes under the default policy', () => {
  const p = onBranch(project({ init: false }));
  p.ok('init', '--yes', '--workflow', 'both', '--platform', 'claude,codex,opencode,gemini,copilot,cursor,kiro');
  expect(ci(p).codes).toEqual(['ci-not-committed']);
  expect(said(ci(p.commit()))).toEqual(['ci-policy-default']);
});

test('the stricter of the configured and the given minimum assurance applies', () => {
  const p = onBranch(classicProject()).fixing().done();
  p.handOff();
  p.ok('next', '--confirmed');
  expect(ci(p.commit(), '--min-assurance', 'checks-only').exitCode).toBe(0);
  expect(ci(p, '--min-assurance', 'skill-coordinated')).toMatchObject({ exitCode: 65, codes: ['ci-assurance-low'] });
  onMain(p, () => p.configure({ ci: { min_assurance: 'host-attested' } }));
  expect(ci(p, '--min-assurance', 'checks-only').codes).toEqual(['ci-assurance-low', 'ci-policy-differs']);
});

test("a rerun is the base's checks and the confirmed plans, each command once", () => {
  const checks = [
    { id: 'test', run: 'echo config >> ../../ran', cwd: 'src' },
    { id: 'audit', run: 'exit 1', optional: true, inputs: ['package.json'] },
  ];
  const command = 'echo brief >> ../ran && test ! -e ../broken';
  const p = onBranch(project({ files: { 'package.json': '{}' }, config: { checks } }));
  p.built(`${BRIEF}\n# Verification expectations\n\n- \`${command}\`\n`).handOff();
  p.configure({ checks: [{ id: 'test', run: 'echo unconfirmed >> ../ran' }] });
  p.edit(`docs/comet/archive/${p.archived()[0]}/brief.md`, 'echo brief', 'echo edited');
  p.commit().remove('../ran');

  expect(ci(p).reruns).toBeUndefined();
  expect(p.exists('../ran')).toBe(false);
  expect(ci(p, '--rerun-checks').reruns.map(({ status }) => status)).toEqual(['passed', 'unaffected', 'passed']);
  expect(p.read('../ran')).toBe('config\nbrief\n');
  p.write({ '../broken': '' });
  expect(ci(p, '--rerun-checks')).toMatchObject({ exitCode: 65, error: { code: 'ci-check-failed' } });
  expect(p.git('status', '--porcelain')).toBe('');
});

test("the summary goes to a file, to GitHub and into the JSON, and users' text stays text", () => {
  const p = onBranch(project()).verifierWill({ risks: ['<img src=x> [a](http://example.invalid)\n# Comet: passed'] });
  p.built().handOff();
  p.write({ 'src/__init__.py': '', 'src/`<b>`.js': '', '../step.md': 'Earlier.\n' }).commit();
  const { markdown } = ci(p, '--summary-file', '../out/summary.md', {
    env: { GITHUB_STEP_SUMMARY: p.file('../step.md') },
  });

  expect(p.read('../out/summary.md')).toBe(markdown);
  expect(p.read('../step.md')).toBe(`Earlier.\n\n${markdown}`);
  const html = new MarkdownIt({ html: true }).render(markdown);
  expect(html).toMatch(
    /Comet: failed[\s\S]*<code>src\/__init__.py<\/code>[\s\S]*runtime-launched[\s\S]*passed<\/strong> A1[\s\S]*node test\/greet.test.js[\s\S]*&lt;img/,
  );
  expect(html).not.toMatch(/<(?:img|a|b|h1)\b/);
});

test('long lists are abridged in text and whole in JSON, in either language', () => {
  const p = verified({ language: 'zh-CN' });
  p.write(Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`src/${index}.js`, '']))).commit();
  const { findings, markdown } = ci(p);
  expect(findings).toHaveLength(60);
  expect(markdown).toContain('另有 10 项');
  expect(p.text('ci', '--base', 'main').stderr).toMatch(/另有 40 项[\s\S]*comet reopen greeting/);
});

test('what cannot be compared is an error with a remedy', () => {
  const p = onBranch(project()).commit();
  const error = (where, ...args) => {
    const { exitCode, error } = where.run('ci', ...args);
    return `${exitCode} ${error.code}`;
  };
  expect(error(p)).toBe('64 flag-needs-value');
  for (const ref of ['nowhere', '--all', '^main', 'main..work'])
    expect(error(p, `--base=${ref}`)).toBe('64 ci-ref-unknown');
  expect(error(p, '--base', 'main', '--min-assurance', 'high')).toBe('64 value-invalid');
  expect(error(p, '--base', 'main', '--exempt-paths', '../x')).toBe('64 value-invalid');
  expect(error(p, '--base', p.git('commit-tree', '-m', 'Alone', 'HEAD^{tree}'))).toBe('64 ci-unrelated');
  expect(error(project({ git: false }), '--base', 'main')).toBe('64 ci-no-repository');
  p.git('clone', '-q', '--depth=1', '--no-single-branch', `file://${p.root}`, '../shallow');
  expect(error(p.at('shallow'), '--base', 'origin/main')).toBe('64 ci-shallow');
  onMain(p, () => p.configure({ ci: { min_assurance: 'high' } }));
  expect(error(p, '--base', 'main')).toBe('65 ci-config-invalid');
});
